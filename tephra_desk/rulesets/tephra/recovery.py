"""Breathers, days of rest and downtime (pp. 10, 17, 273)."""

from msgspec.structs import replace

from tephra_desk.core.report import Figure, Verdict
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.tephra import clocks, damage, effects, gear
from tephra_desk.rulesets.tephra.commands import Breather, Rest
from tephra_desk.rulesets.tephra.crafts.articles import articles
from tephra_desk.rulesets.tephra.crafts.downtime import pass_downtime, repairer_of
from tephra_desk.rulesets.tephra.crafts.repairs import note_damage
from tephra_desk.rulesets.tephra.crafts.twins import rebuild_destroyed
from tephra_desk.rulesets.tephra.describe import effect_title, missed, points_left
from tephra_desk.rulesets.tephra.influences import flagged, has_flag
from tephra_desk.rulesets.tephra.numbers import max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Carried, Combatant, Fight
from tephra_desk.rulesets.tephra.terms import Until


def in_danger(fight: Fight) -> list[Combatant]:
    """The living who are dying, bleeding or burning."""
    return [each for each in fight.combatants if not each.dead and flagged(each, "urgent")]


def breather(scene: Scene, command: Breather) -> None:
    _make_safe(scene, settle=command.settle)
    scene.narrate("calls a breather.")
    _recover(scene, days=0, ends=("breather",))


def rest(scene: Scene, command: Rest) -> None:
    _make_safe(scene, settle=command.settle)
    kind = "downtime" if command.downtime else "rest"
    scene.narrate(f"calls {counted(command.days, 'day')} of {kind}.")
    if command.downtime:
        rebuild_destroyed(scene)
    _recover(scene, command.days, ("breather", "downtime") if command.downtime else ("breather",))


def _make_safe(scene: Scene, *, settle: bool) -> None:
    for each in in_danger(scene.fight):
        if _is_left_alone(scene, each):
            names = listed(effect_title(i.effect).lower() for i in flagged(each, "dying"))
            effects.die(scene, each.id, f"is left alone, and dies: {names}.")
    endangered = in_danger(scene.fight)
    if endangered and not settle:
        troubles = (
            f"{each.name} ({listed(i.rule.name.lower() for i in flagged(each, 'urgent'))})"
            for each in endangered
        )
        scene.forbid(f"First see to {listed(troubles)}.")
    for each in endangered:
        urgent = [influence.effect for influence in flagged(each, "urgent")]
        names = listed(effect_title(effect).lower() for effect in urgent)
        countdowns = [effect for effect in urgent if has_flag(effect, "dying")]
        first_aid_will_do = all(map(points_left, countdowns))
        if countdowns and not _survives(scene, each, names, likely=first_aid_will_do or not settle):
            effects.die(scene, each.id, f"dies: {names}.")
        else:
            effects.lose(scene, each.id, urgent)
            scene.say(each.id, f"is seen to: {names}.", "result")


def _is_left_alone(scene: Scene, one: Combatant) -> bool:
    if one.allegiance != "foe" or not flagged(one, "dying"):
        return False
    title = f"{one.name} is left to die"
    return scene.decides(
        one.id, "left alone", title, "", default=True, kind="fact", unwritten=False
    )


def _survives(scene: Scene, one: Combatant, troubles: str, *, likely: bool) -> bool:
    row, title = f"settle/{one.id}", f"{one.name} is saved"
    saved = scene.decides(one.id, "survives", title, "", default=likely, kind="fact")
    note = "" if saved or likely else "First aid is not enough."
    scene.ask.tell(Figure(row, one.name, capital(troubles), note))
    scene.ask.tell(Verdict(row, "Survives", "good") if saved else Verdict(row, "Dies", "bad"))
    return saved


def _recover(scene: Scene, days: int, ends: tuple[Until, ...]) -> None:
    for who in scene.everyone():
        before = scene[who]
        if before.dead:
            continue
        ended = [e for e in before.effects if e.turns is not None or e.until in ends]
        effects.lose(scene, who, ended)
        scene.change(who, looks=0)
        effects.leave_stances(scene, who, before.stances)
        ended = missed(scene[who], ended)
        note_damage(scene, who)
        rested = scene[who]
        # What went with a status, such as a patch, has been told of, and is no recovery.
        before = replace(before, wounds=min(before.wounds, rested.wounds))
        whole, repaired = max_wounds(rested).value, listed(_mended_by_a_rest(rested))
        wants_work = "downtime" in ends and rested.wounds + days < whole
        repairer = repairer_of(scene.fight, rested) if wants_work else None
        scene.change(
            who,
            hp=max_hp(rested).value,
            wounds=whole if repairer else min(rested.wounds + days, whole),
            weapons=tuple(_tended(rested, each) for each in rested.weapons),
            deflector=_tended(rested, rested.deflector),
        )
        clocks.refresh(scene, who)
        scene.announce("breather", who, amount=days)
        rid_of = listed(effect_title(effect).lower() for effect in ended)
        changes = [damage.pool_change(before, scene[who]), rid_of and f"rid of {rid_of}"]
        changes.append(repaired and f"{repaired} repaired")
        if any(changes):
            deed = f"is repaired by {repairer.name}" if repairer else "recovers"
            scene.say(who, f"{deed}: {'; '.join(filter(None, changes))}.", "result")
        if "downtime" in ends:
            pass_downtime(scene, who)


def _mended_by_a_rest(owner: Combatant) -> list[str]:
    """Damage that lasts is on the stat block by now."""
    sound = {slot for slot, each in articles(owner.sheet).items() if each.condition == "intact"}
    return [
        item.label
        for item in gear.items(owner)
        if item.carried.sundered and item.carried.place != "broken" and item.slot in sound
    ]


def _tended(owner: Combatant, carried: Carried) -> Carried:
    """Picked up, reloaded and repaired (p. 14). What was destroyed stays destroyed."""
    if carried.place == "dropped":
        carried = replace(carried, place="held", hand=gear.working_hand(owner, carried))
    return replace(carried, fired=0, sundered=0)
