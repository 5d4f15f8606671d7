"""Stunt points: earning them on doubles, offering what they can buy, and doing it."""

from collections.abc import Sequence
from dataclasses import replace

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.core.questions import Price, Roll
from tephra_desk.core.report import Figure
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.alchemy.fighting import aiming, deeds, dice, numbers, paying, triggers
from tephra_desk.rulesets.alchemy.fighting.influences import holds, influences, own_powers
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST, Moment, Scene
from tephra_desk.rulesets.alchemy.fighting.usage import Usage, begin, with_numbers
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.terms import StuntTable
from tephra_desk.rulesets.alchemy.vocabulary import NO_LIMIT, Power

ROW = "stunts"
CALLED_POINTS = "stunt-points"
_CALLED = tuple(map(str, range(dice.SIDES + 1)))


def buy(
    scene: Scene, who: int, roll: Roll, tables: Sequence[StuntTable], moment: Moment
) -> list[Usage]:
    moment = replace(moment, roll=roll, table=tables[0])
    begun = (
        begin(scene, who, stunt, with_numbers(moment, sp=sp, extra=sp - stunt.sp), stunt.mana)
        for stunt, sp in offer(scene, who, roll, tables, moment)
    )
    return [_aimed(each) for each in begun if each]


def _aimed(stunt: Usage) -> Usage:
    """Who moves is asked as it is bought, above the damage dice, where it cannot be missed."""
    if not aiming.moves_either(stunt.power):
        return stunt
    return replace(stunt, targets=aiming.found(stunt.scene, stunt.who, stunt.power, stunt.moment))


def offer(
    scene: Scene, who: int, roll: Roll, tables: Sequence[StuntTable], moment: Moment
) -> list[tuple[Power, int]]:
    """The dearest are offered first, so taking one withdraws those that no longer fit."""
    moment = replace(moment, roll=roll, table=tables[0])
    if not _may_stunt(scene, scene[who]):
        return []
    given = _given(scene, who, moment)
    points = left = max(_earned(scene, who, roll, moment) + total(given), 0)
    if not points:
        return []
    bought = []
    for stunt, discount in _on_offer(scene[who], tables, moment):
        prices = {max(cost + discount, min(cost, 1)): cost for cost in stunt.costs}
        price = Price(roll.question.key, points, min(prices))
        if (paid := _offered(scene, who, stunt, price, list(prices), left)) is not None:
            left -= paid
            bought.append((stunt, prices[paid]))
    scene.ask.tell(Figure(roll.question.row, "Stunt points", str(points), f"{left} left"))
    names = f": {listed(stunt.name for stunt, _ in bought)}" * bool(bought)
    why = f" ({', '.join(map(str, given))})" * bool(given)
    scene.say(who, f"earns {counted(points, 'stunt point')}{why}{names}.", "result")
    return bought


def perform(bought: Sequence[Usage], moment: Moment) -> None:
    """Further attacks and spells come last, after any reloading."""
    for stunt in sorted(
        bought, key=lambda each: bool(each.extras("attack") + each.extras("spell"))
    ):
        scene, who = stunt.scene, stunt.who
        targets = stunt.targets or aiming.found(scene, who, stunt.power, moment)
        suffered = replace(moment.facing(who), stunt=stunt.power.name)
        open_to_it = [
            target
            for target in targets
            if target == who or not triggers.cancels(scene.fire("stunted", target, suffered))
        ]
        deeds.carry_out(stunt.during(moment), open_to_it)


def more_targets(bought: Sequence[Usage], struck: Sequence[int], reach: int = 0) -> list[int]:
    """Those whom a stunt takes in besides, within the `reach` of any weapon."""
    more: list[int] = []
    for stunt in bought:
        scene, who = stunt.scene, stunt.who
        for _ in range(stunt.extras("target") if struck else 0):
            near = aiming.besides(scene, who, (*struck, *more), stunt.power.range, reach)
            if not near:
                scene.say(who, f"has nobody else in reach for {stunt.power.name}.", "result")
                break
            more.append(aiming.pick(scene, who, stunt.power.name, near))
    return more


def _may_stunt(scene: Scene, one: Combatant) -> bool:
    return one.sheet.role != "adversary" or one.is_played or scene.house_rules.adversaries_stunt


def _given(scene: Scene, who: int, moment: Moment) -> list[Modifier]:
    """By what lies on the one who was hit."""
    if not moment.attacking or moment.other is None:
        return []
    hit, theirs = scene[moment.other], moment.facing(who)
    return numbers.changes(hit, 0, influences(hit, ["stunt-points-against"], theirs), theirs)


def _earned(scene: Scene, who: int, roll: Roll, moment: Moment) -> int:
    one = scene[who]
    if roll.faces:
        points = roll.faces[-1] * dice.has_doubles(roll)
    elif points := int(scene.picks(who, CALLED_POINTS, f"{one.name}: stunt points", _CALLED)):
        scene.stunt_dice[roll.question.key] = points
    return points and max(numbers.adjusted(one, points, moment, "stunt-points"), 0)


def _on_offer(
    one: Combatant, tables: Sequence[StuntTable], moment: Moment
) -> list[tuple[Power, int]]:
    """Each with the best of its discounts."""
    common = (stunt for table in tables for stunt in kit_of(one.sheet).content.stunts_of(table))
    own = (p for p in own_powers(one, moment) if p.use == "stunt" and p.table in tables)
    found = []
    for stunt in (*common, *own):
        if not paying.lack(one, stunt, stunt.mana) and holds(stunt.when, one, moment):
            priced = replace(moment, stunt=stunt.name, table=stunt.table)
            cuts = (
                numbers.amount(each.verb.by, one, AT_REST, each.name)
                for each in influences(one, ["stunt-cost"], priced)
            )
            found.append((stunt, min(cuts, default=0)))
    return sorted(found, key=lambda each: (len(each[0].costs) > 1, -each[0].sp - each[1]))


def _offered(
    scene: Scene, who: int, stunt: Power, price: Price, prices: list[int], left: int
) -> int | None:
    name, hint = stunt.name, stunt.summary
    if price.least > left:
        return None
    if len(stunt.costs) > 1:
        amounts = ("0", *(str(each) for each in prices if 0 < each <= left))
        upward = "+" if stunt.most == NO_LIMIT else f"–{prices[-1]}" * (len(prices) > 1)
        title = f"{name} · {price.least}{upward} SP"
        return int(scene.offers(who, name, title, hint, amounts, price=price)) or None
    title = f"{name} · {price.least} SP"
    taken = scene.decides(
        who, name, title, ROW, default=False, kind="reaction", hint=hint, price=price
    )
    return price.least if taken else None
