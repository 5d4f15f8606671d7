"""What a line would do, in words. No die is thrown for it."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Awaited, AwaitingDiceError, Entry, Interview
from tephra_desk.core.questions import Choice, Roll
from tephra_desk.core.report import LogLine
from tephra_desk.core.wording import capital, few
from tephra_desk.exchange.tephra.one_line.lines import Line
from tephra_desk.exchange.tephra.one_line.matching import LineError
from tephra_desk.prep.campaign import CampaignOf
from tephra_desk.rulesets.tephra import commands, gear
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.state import Fight

_MOST_TOLD = 6
_GO_WITHOUT_SAYING = ("bleeds out", "shows")


class Preview(Struct, frozen=True):
    sentences: tuple[str, ...]
    ruling: str = ""  # What the book says against it, which the narrator may overrule.
    settled: bool = False  # It wants no further die and no choice.


def preview(line: Line, desk: CampaignOf[Fight, HouseRules]) -> Preview:
    """Runs the rules as far as the typed dice reach. Raises what cannot be overruled."""
    _check_strike(line, desk.fight)
    interview = line.enter_dice(Interview(Random(0), lambda _question: False))
    ruling, finished = "", False
    try:
        desk.preview(line.command, interview)
        finished = True
    except AwaitingDiceError:
        pass
    except RefusedError as refusal:
        if not refusal.can_override:
            raise
        ruling = str(refusal)
    entries = interview.entries
    _check_faces(line, entries)
    told = [_sentence(e) for e in entries if isinstance(e, LogLine) and e.kind != "heading"]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [f"And {len(told) - _MOST_TOLD + 1} more lines of the log."]
    sentences = [
        *_intent(line.command, desk.fight),
        *map(str, line.called),
        *told,
        *_wanted(entries),
    ]
    return Preview(tuple(sentences), ruling, finished and not open_choices(entries))


def open_choices(entries: list[Entry]) -> list[Choice]:
    """All but what is taken for granted, and what is offered too often to stop for."""
    return [
        each
        for each in entries
        if isinstance(each, Choice) and not each.question.purpose.endswith(("heroics", "shows"))
        if not (each.question.kind == "reaction" and each.chosen)
        if not (each.question.purpose in _GO_WITHOUT_SAYING and each.chosen)
    ]


def _check_strike(line: Line, fight: Fight) -> None:
    command = line.command
    if isinstance(command, commands.Attack) and command.who:
        arm = gear.find_arm(fight.named(command.who), command.weapon)
        if arm.rolls_once and any(each.purpose == "strike" for each in line.called):
            raise LineError(f"A {arm.kind.family} has no strike roll: type only the accuracy.")


def _check_faces(line: Line, entries: list[Entry]) -> None:
    asked = (each.question for each in entries if isinstance(each, Roll | Awaited))
    stopping = {
        question.roller for question in asked if not question.again and not question.face_only
    }
    for each in line.called:
        if len(each.faces) > 1 and each.roller in stopping:
            raise LineError(f"{each.roller}'s {each.faces[0]} does not roll again.")


def _sentence(line: LogLine) -> str:
    return capital(line.text) if line.kind == "narrator" else str(line)


def _intent(command: commands.Command, fight: Fight) -> Iterator[str]:
    """For those whose log lines wait on dice."""
    match command:
        case commands.Attack(who=str(who)):
            weapon = "unarmed" if command.weapon == gear.UNARMED else f"with {command.weapon}"
            details = (
                f"{who} attacks {command.target} {weapon}",
                "out of turn" * (fight.running and fight.named(who).turn != "now"),
                f"called to the {command.at}" * bool(command.at),
                *command.options,
                "thrown" * command.thrown,
                f"at {command.distance} feet" * (command.distance is not None),
                "non-lethal" * command.nonlethal,
                f"and {command.target} deflects" * command.deflect,
            )
            yield f"{', '.join(filter(None, details))}."
        case commands.Damage():
            details = (
                f"{command.amount} damage to {few(command.target, _MOST_TOLD)}",
                f"to the {command.at}" * bool(command.at),
                f"from a tier {command.blast} blast" * bool(command.blast),
                "straight to wounds" * command.wounds,
                "less soak" if command.soak else "with no soak",
            )
            yield f"{', '.join(filter(None, details))}."
        case commands.Check():
            yield f"{command.who} rolls {command.attribute}."
        case commands.Add():
            source = "" if command.origin else f", with {command.sheet.hp} hit points"
            yield f"Add {command.count} × {command.sheet.name}{source}."
        case commands.Status(source=str(source)):
            yield f"Caused by {source}."


def _wanted(entries: list[Entry]) -> Iterator[str]:
    rolls = (each.question for each in entries if isinstance(each, Awaited))
    if names := tuple(dict.fromkeys(f"{each.roller}'s {each.purpose}" for each in rolls)):
        yield f"Next to be rolled: {few(names, _MOST_TOLD)}."
    if choices := tuple(each.question.title for each in open_choices(entries)):
        yield f"The card will ask: {few(choices, _MOST_TOLD)}."
