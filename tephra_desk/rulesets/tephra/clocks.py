"""What ticks as a turn ends or begins, and nowhere else."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.tephra import damage, dice, effects, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.describe import effect_title, missed
from tephra_desk.rulesets.tephra.influences import (
    flagged,
    group_of,
    has_flag,
    holds,
    hooks_of,
    rule_of,
    status_name,
)
from tephra_desk.rulesets.tephra.numbers import full_pool, harm_taken, label_of
from tephra_desk.rulesets.tephra.reacting import is_ongoing
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import Resource
from tephra_desk.table.board.survey import areas_of

FIRST_DROWNING_TIER = 2


def end_of_turn(scene: Scene, who: int) -> None:
    """Ongoing damage and healing, hazards, death countdowns, durations, and the refresh."""
    for tick in (_ongoing, _hold_breath, _count_down, refresh):
        if not scene[who].dead:
            tick(scene, who)


def refresh(scene: Scene, who: int) -> None:
    scene.change(who, ap=full_pool(scene[who], scene.moment(who)).value, guided=False, tallies={})
    scene.announce("refresh", who)


def start_of_turn(scene: Scene, who: int) -> None:
    if scene.fight.hazards:
        from tephra_desk.rulesets.tephra.crafts import hazard_clocks  # Most fights have none.

        hazard_clocks.start_of_turn(scene, who)
        if not scene[who].in_play:
            return
    scene.announce("turn-start", who)
    for effect in [effect for effect in scene[who].effects if rule_of(effect).upkeep]:
        rule = rule_of(effect)
        if effect not in scene[who].effects:
            continue
        if points.why_not(scene.fight, scene[who], rule.upkeep) or _is_too_busy(scene[who], effect):
            scene.say(who, f"cannot keep up {rule.name}.", "result")
            effects.lose(scene, who, [effect])
        else:
            points.deduct(scene, who, rule.upkeep)
            scene.say(who, f"keeps up {rule.name} ({rule.upkeep} AP).", "result")
            scene.use(who, rule, effect, scene.moment(who, against=effect.source)).run("upkeep")
            points.count_as_spent(scene, who, rule.upkeep, about=("upkeep",))


def _is_too_busy(one: Combatant, kept_up: Effect) -> bool:
    """Focused Flying leaves room for Ace's own maneuvers alone (p. 128)."""
    return one.is_in("Focused Flying") and group_of(one, kept_up) != "ace"


def _ongoing(scene: Scene, who: int) -> None:
    if scene.fight.hazards:
        from tephra_desk.rulesets.tephra.crafts import hazard_clocks

        _hurt_and_heal(scene, who, hazard_clocks.breathe(scene, who))
        hazard_clocks.end_of_turn(scene, who)
    else:
        _hurt_and_heal(scene, who, ())
    scene.announce("turn-end", who)
    survey, spot = scene.survey, scene[who].spot
    for area in areas_of(scene.fight).values():
        if survey and spot and area.of in ("gas", "fire") and survey.reaches(area, spot):
            scene.say(who, f"ends the turn in the {area.label or area.of}.", "alarm")


def _hurt_and_heal(scene: Scene, who: int, gases: Sequence[tuple[str, Blow]]) -> None:
    """The damage is one blow, which is dealt by whoever released the first gas in it."""
    sums: Counter[str] = Counter()
    causes, about, source = [], ["ongoing"], None
    for name, share in gases:
        sums["damage"] += share.amount
        causes.append(f"{share.amount} from {name}")
        about += share.about
        source = source or share.source
    for hook in hooks_of(scene[who]).own.get("on turn-end", ()):
        verb, effect = hook.verb, hook.effect
        moment = (
            scene.moment(who, about=(status_name(effect), *getattr(verb, "about", ())))
            if is_ongoing(hook)
            else None
        )
        if (
            moment
            and isinstance(verb, Resource)
            and holds(verb, case := Case(scene[who], hook.rule, effect, moment))
        ):
            amount = whole = value_of(verb.by, case)
            why = ""
            if verb.change == "damage":
                amount, why = harm_taken(scene[who], whole, moment)
            sums[verb.change] += max(amount, 0)
            if verb.change != "healing" and (amount > 0 or why):
                instead = f" instead of {whole}{why}" if why else ""
                causes.append(f"{amount} from {label_of(hook.rule, effect)}{instead}")
    if causes:
        scene.say(who, f"takes {listed(causes)}.", "result")
        brings_effects = scene.house_rules.ongoing_damage_brings_effects
        blow = Blow(
            sums["damage"],
            sums["wound-damage"],
            brings_effects=brings_effects,
            source=source,
            about=tuple(about),
        )
        damage.strike(scene, who, blow)
    if sums["healing"] and not scene[who].dead:
        damage.heal(scene, who, sums["healing"])


def _hold_breath(scene: Scene, who: int) -> None:
    """Each turn without air needs a higher tier of brute (p. 22)."""
    breathless = flagged(scene[who], "breathless")
    if not breathless or find_status(scene[who], "drowned"):
        return
    drowning, row = breathless[0].effect, scene.key(who, "breath-row")
    needed = FIRST_DROWNING_TIER + drowning.paid
    title = f"{scene[who].name}'s brute, for air: tier {needed}"
    brute = dice.roll(scene, dice.question(scene, who, "brute", row, title=title)).total
    working = f"brute {plain(brute)} against tier {needed}"
    if tier_of(brute) >= needed:
        scene.ask.tell(Verdict(row, "Holds on", "good"))
        scene.say(who, f"holds on without air: {working}.", "result")
        effects.amend(scene, who, drowning, paid=drowning.paid + 1)
        return
    scene.ask.tell(Verdict(row, "Passes out", "bad"))
    scene.say(who, f"passes out for lack of air: {working}.", "alarm")
    for status in ("unconscious", "drowned"):
        effects.gain(scene, who, effects.new_effect(status, Effect("")))


def _count_down(scene: Scene, who: int) -> None:
    if not scene[who].effects:
        return
    ticked = tuple(_ticked(effect) for effect in scene[who].effects)
    scene.change(who, effects=ticked)
    countdowns = {e.turns: e for e in ticked if e.turns is not None and has_flag(e, "dying")}
    if countdowns:
        left = min(countdowns)
        cause = effect_title(countdowns[left]).lower()
        if left == 0:
            effects.die(scene, who, f"dies: {cause}.")
        else:
            scene.say(who, f"dies in {counted(left, 'turn')}: {cause}.", "alarm")
    ended = [effect for effect in scene[who].effects if effect.turns == 0]
    effects.lose(scene, who, ended)
    ended = missed(scene[who], ended)
    if ended and not scene[who].dead:
        scene.say(who, f"is rid of: {listed(effect_title(e).lower() for e in ended)}.", "result")


def _ticked(effect: Effect) -> Effect:
    if effect.turns is None or not effect.counting:
        return replace(effect, counting=False)
    return replace(effect, turns=effect.turns - 1, counting=False)
