"""Tests outside attacks and spells: plain, opposed and advanced."""

from dataclasses import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.questions import Roll
from tephra_desk.rulesets.alchemy.book import must_know
from tephra_desk.rulesets.alchemy.commands import AbilityTest, Advanced, Opposed, Peaceful
from tephra_desk.rulesets.alchemy.fighting import dice, rolling, stunts
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.state import Task
from tephra_desk.rulesets.alchemy.terms import ABILITIES


def plain(scene: Scene, command: AbilityTest) -> None:
    who = scene.actor(command.who)
    roll, moment = _attempt(scene, who, command.using, command.tn)
    if roll.total >= (command.tn or 0):
        _stunt(scene, who, roll, command.stunts, moment)


def advanced(scene: Scene, command: Advanced) -> None:
    who = scene.actor(command.who)
    roll, moment = _attempt(scene, who, command.using, command.tn)
    goal = command.goal or command.using
    others = {name: task for name, task in scene[who].tasks.items() if name != goal}
    scene.change(who, tasks=others | {goal: Task(command.using, command.tn, command.threshold)})
    if roll.total < command.tn:
        return
    scene.count(who, "progress", goal, dice.stunt_die(scene, who, roll))
    done = scene[who].progress[goal]
    if done >= command.threshold:
        scene.count(who, "progress", goal, -done)
        scene.change(who, tasks=others)
        scene.say(who, f"completes {goal}: {done} of {command.threshold}.", "result")
    else:
        scene.say(who, f"is at {done} of {command.threshold} in {goal}.", "result")
    _stunt(scene, who, roll, command.stunts, moment)


def opposed(scene: Scene, command: Opposed) -> None:
    who, other = scene.actor(command.who), scene.living(scene.find(command.target))
    if who == other:
        raise RefusedError("An opposed test takes two.")
    using = _known(scene, who, command.using)
    against = _known(scene, other, command.against or command.using)
    mine, moment = rolling.prepared(scene, who, "test", using, Moment(scene, other))
    theirs, _ = rolling.prepared(scene, other, "opposed", against, Moment(scene, who))
    roll, answer = scene.throw([mine, theirs])
    won = rolling.beats(scene, (who, roll), (other, answer))
    outcome = f"{'beats' if won else 'loses to'} {command.target}"
    scene.say(
        who, f"{outcome} at {rolling.name_of(moment.testing)}: {roll.total} to {answer.total}."
    )
    if won:
        _stunt(scene, who, roll, command.stunts, moment)


def _attempt(scene: Scene, who: int, using: str, tn: int | None) -> tuple[Roll, Moment]:
    asked, moment = rolling.prepared(scene, who, "test", _known(scene, who, using), Moment(scene))
    name = rolling.name_of(moment.testing)
    if tn is None:
        roll = dice.throw(scene, asked)
        scene.say(who, f"rolls {roll.total} on {name}.")
    else:
        roll = rolling.against(scene, who, asked, tn, moment)
        outcome = "passes" if roll.total >= tn else "fails"
        scene.say(who, f"{outcome} {name}: {roll.total} against TN {tn}.")
    return roll, moment


def _known(scene: Scene, who: int, using: str) -> list[str]:
    name = using.lower() if using.lower() in ABILITIES else using
    must_know([*ABILITIES, *kit_of(scene[who].sheet).content.all_focuses], name, "ability or focus")
    return [name]


def _stunt(scene: Scene, who: int, roll: Roll, table: Peaceful, moment: Moment) -> None:
    if table:
        moment = replace(moment, roll=roll)
        stunts.perform(stunts.buy(scene, who, roll, [table], moment), moment)
