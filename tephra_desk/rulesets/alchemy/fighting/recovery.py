"""A breather, an hour's rest and a night's sleep. None of them mends a ship."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.alchemy.commands import Breather, Rest
from tephra_desk.rulesets.alchemy.fighting import clocks, dice, effects, harm, numbers, paying
from tephra_desk.rulesets.alchemy.fighting.influences import flagged
from tephra_desk.rulesets.alchemy.fighting.repertoire import is_mended
from tephra_desk.rulesets.alchemy.fighting.scene import Scene
from tephra_desk.rulesets.alchemy.formulas import Sum
from tephra_desk.rulesets.alchemy.state import DYING

BREATHER_HEALTH, SLEEP_HEALTH = 5, 10  # Before Constitution and level.
BREATHER_ROUNDS, HOUR_ROUNDS = 20, 240


def breather(scene: Scene, _command: Breather) -> None:
    for who in _resting(scene, "calls a breather.", BREATHER_ROUNDS):
        _mend(scene, who, BREATHER_HEALTH, 1)


def rest(scene: Scene, command: Rest) -> None:
    hours = command.hours or 24 * command.days
    time = counted(command.hours, "hour") if command.hours else counted(command.days, "night")
    for who in _resting(scene, f"calls a rest of {time}.", hours * HOUR_ROUNDS):
        one = scene[who]
        missing = numbers.max_mana(one).value - one.mana
        if not command.hours:
            _mend(scene, who, SLEEP_HEALTH, command.days)
            _new_day(scene, who)
        if missing > 0:
            will = Modifier("Willpower", hours * one.sheet.willpower)
            hourly = Sum(hours, number=will.value, reasons=(will,))
            back = dice.roll_sum(scene, who, "mana", hourly) if command.hours else missing
            harm.restore_mana(scene, who, back)


def _resting(scene: Scene, words: str, rounds: int) -> list[int]:
    living = [each for each in scene.fight.combatants if not each.dead]
    if not living:
        raise RefusedError("Nobody is here to rest.")
    if scene.fight.running:
        scene.forbid("End the fight first.")
    if dying := [each.name for each in living if each.has(DYING) and each.with_party]:
        scene.forbid(f"Heal {listed(dying)} first: the dying cannot rest.")
    scene.narrate(words)
    for one in living:
        if one.has(DYING) and not one.with_party:
            harm.die(scene, one.id)
        elif not one.has(DYING):
            _pass_time(scene, one.id, rounds)
    return [one.id for one in living if not one.has(DYING)]


def _pass_time(scene: Scene, who: int, rounds: int) -> None:
    clocks.end_encounter(scene, who)
    effects.cure(scene, who, "Prone")
    over = (e for e in scene[who].effects if e.rounds is not None and e.rounds <= rounds)
    effects.lose(scene, who, over)
    left = (replace(e, rounds=e.rounds - rounds) if e.rounds else e for e in scene[who].effects)
    scene.change(who, effects=tuple(left))


def _mend(scene: Scene, who: int, base: int, times: int) -> None:
    one = scene[who]
    if one.is_ship or one.hp >= numbers.max_health(one).value:
        return
    if why := flagged(one, "no-rest-healing"):
        instead = " It takes first aid, with Mend Gear." * is_mended(one)
        scene.say(who, f"regains no Health by resting: {why}.{instead}", "result")
    else:
        harm.heal(
            scene, who, times * max(base + one.sheet.constitution + (one.sheet.level or 1), 1)
        )


def _new_day(scene: Scene, who: int) -> None:
    """A blessing that was begun lasts only its day."""
    for tally in scene[who].used:
        if tally.startswith(paying.BLESSED):
            paying.spend_blessing(scene, who, tally.removeprefix(paying.BLESSED))
    effects.lose(scene, who, (each for each in scene[who].effects if each.until == "day"))
    scene.change(who, used={})
