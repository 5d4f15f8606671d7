"""The specialties of Faith to which allies sacrifice action points (pp. 145-147)."""

from msgspec import Struct

from tephra_desk.core.modifiers import Modifier
from tephra_desk.rulesets.tephra import abilities, damage, deeds, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.conditions import could_hold
from tephra_desk.rulesets.tephra.crafts import operating
from tephra_desk.rulesets.tephra.handlers.shamanism_swarms import voice_is_taken
from tephra_desk.rulesets.tephra.influences import abilities_of, flagged, status_name
from tephra_desk.rulesets.tephra.numbers import max_hp
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

_RANGE = 25
_PRAYER_BY_TIER = (2, 3, 4, 5)


class _Offering(Struct):
    """What has been sacrificed to a smite."""

    by_giver: dict[int, int] = {}
    spent_on_options: int = 0

    @property
    def total(self) -> int:
        return sum(self.by_giver.values())

    @property
    def left(self) -> int:
        return self.total - self.spent_on_options


def grief_and_hope(use: Use, who: int) -> None:
    given = sum(_call_for_sacrifices(use).values())
    if not use.scene[who].dead:
        damage.heal(use.scene, who, (3 + 2 * given) * use.tier())


def infallible_faith(use: Use, _who: int) -> None:
    given = sum(_call_for_sacrifices(use).values())
    use.moment.extra.append(Modifier(use.rule.name, 2 + 3 * given))


def prayer(use: Use, who: int) -> None:
    scene, given = use.scene, sum(_call_for_sacrifices(use).values())
    rolls = [Use(scene, who, use.rule, use.effect, use.moment) for _ in range(1 + given)]
    gained = sum(roll.value(_PRAYER_BY_TIER) for roll in rolls)
    beyond_healing = gained - (max_hp(use.me).value - use.me.hp)
    if beyond_healing > 0:
        deeds.add_status(use, AddStatus(add="prayer", amount=beyond_healing), who)
    damage.heal(scene, who, gained)


def smite(use: Use, _who: int) -> None:
    offering = use.attack.memory[_Offering] = _Offering(_call_for_sacrifices(use))
    if "Zealous Smite" in abilities_of(use.me):
        _buy_options(use, offering)


def smite_power(case: Case) -> int:
    return _offering(case).left


def sacrificed(case: Case) -> int:
    return _offering(case).total


def target_is_down(case: Case) -> bool:
    target = case.role("target")
    return target is not None and (not target.in_play or bool(flagged(target, "cannot-act")))


def give_back(use: Use, _who: int) -> None:
    for giver, given in _offering(use.case()).by_giver.items():
        points.give(use.scene, giver, given)
        use.say(giver, f"gets {given} AP back")


def _offering(case: Case) -> _Offering:
    found: _Offering = attack_of(case).memory.get(_Offering, _Offering())
    return found


def _call_for_sacrifices(use: Use) -> dict[int, int]:
    """Asks each who could give, takes the points, and returns them by giver."""
    scene, given = use.scene, {}
    for who in scene.everyone():
        offered = _ask(use, scene[who], _most_from(use, scene[who]))
        if offered and _gets_the_call(use, scene[who]) and points.pay(scene, who, offered, "react"):
            use.say(who, f"sacrifices {offered} AP")
            given[who] = offered
    return given


def _most_from(use: Use, giver: Combatant) -> int:
    scene, known = use.scene, abilities_of(use.me)
    if giver.allegiance != use.me.allegiance or points.why_not(scene.fight, giver, 1, "react"):
        return 0
    if giver.id == use.owner:
        return giver.ap if "Self-Sacrifice" in known else 0
    if operating.is_driven(giver) or (scene.distance(use.owner, giver.id) or 0) > _RANGE:
        return 0
    return min(2 if "Devoted Peers" in known else 1, giver.ap)


def _ask(use: Use, giver: Combatant, most: int) -> int:
    scene, name = use.scene, use.rule.name
    if most > 1:
        title = f"AP that {giver.name} sacrifices to {name}"
        return int(scene.picks(giver.id, "sacrifice", title, [str(n) for n in range(most + 1)]))
    title = f"{giver.name} sacrifices 1 AP to {name}"
    return most and int(scene.decides(giver.id, "sacrifice", title, "", default=False))


def _gets_the_call(use: Use, giver: Combatant) -> bool:
    if not use.is_within(giver.id, _RANGE):
        return False
    if giver.id == use.owner or "Silent Devotion" in abilities_of(use.me):
        return True
    unheard = voice_is_taken(use.me) or "deafened" in map(status_name, giver.effects)
    return not unheard or use.scene.fact(giver.id, "knows of the call unheard", default=False)


def _buy_options(use: Use, offering: _Offering) -> None:
    scene, attack = use.scene, use.attack
    for name, option in abilities.usable(use.me, "attack-option").items():
        bought = Use(scene, use.owner, option, Effect(""), use.moment)
        if not (0 < option.cost <= offering.left and _could_be_added(bought)):
            continue
        title = f"Add {name}, for {option.cost} of the sacrificed AP"
        if scene.decides(use.owner, name, title, "", default=False, hint=option.summary):
            offering.spent_on_options += option.cost
            attack.uses.append(bought)
            if option.per_turn:
                scene.count(use.owner, name)
            use.say(use.owner, f"puts {option.cost} sacrificed AP into {name}")
            bought.run("attacking")


def _could_be_added(bought: Use) -> bool:
    """The attack is already paid for, so an option that changes its price is out."""
    option = bought.ability
    used_up = option.per_turn and bought.me.tallies.get(option.name, 0) >= bought.value(
        option.per_turn
    )
    return (
        not used_up
        and all(use.rule is not option for use in bought.attack.uses)
        and not any("attack-cost" in verb.bears_on for verb in option.effects)
        and could_hold(option.when, bought.case())
    )
