"""A line from the bar, carried out through the ordinary cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.interview import AwaitingDiceError, Interview
from tephra_desk.core.wording import listed, singular
from tephra_desk.exchange.tephra.one_line.lines import Arrival, Line
from tephra_desk.exchange.tephra.one_line.matching import (
    AmbiguousError,
    Fit,
    LineError,
    atoms,
    closest,
    fit,
    folded,
)
from tephra_desk.exchange.tephra.one_line.parser import completions, read_line
from tephra_desk.exchange.tephra.one_line.preview import open_choices, preview
from tephra_desk.gui.cards import adding
from tephra_desk.gui.cards.form import ACTOR, AIMED_AT, AMOUNT, Card, IncompleteError
from tephra_desk.gui.cards.held_up import held_up
from tephra_desk.gui.declaring import FIELD, LIVE, PLAY, ROSTERS, Where
from tephra_desk.gui.tephra.cards import attacks, harm, rolls
from tephra_desk.gui.tephra.typed import Form, Session
from tephra_desk.prep import party
from tephra_desk.rulesets.tephra import abilities, commands
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.state import Combatant, Fight

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

_LONGEST_NICKNAME = 3
_ONLY_IN: dict[type[Command], Where] = {
    commands.Attack: PLAY,
    commands.Check: LIVE,
    commands.SetCover: FIELD,
}


@dataclass
class _Filling:
    card: Card
    values: dict[str, Any] = field(default_factory=dict)
    targets: list[Combatant] = field(default_factory=list)


class _AimedForm(Form):
    """Has the line's targets in place of the selection, which a preview leaves alone."""

    named: list[Combatant] = []

    def target(
        self, besides: Combatant | None = None, fallback: int | None = None, fits: object = None
    ) -> Combatant | None:
        return self.named[0]

    def targets(self, besides: Sequence[Combatant] = ()) -> list[Combatant]:
        return self.named


class TypedLine:
    """The card makes the command, so that a line has the same defaults as the keys."""

    def __init__(self, session: Session, read: Line | Arrival) -> None:
        self._session = session
        if isinstance(read, Arrival):
            self._filling = _arrival(session, read)
            self._line = Line(self._command())
        else:
            where = _ONLY_IN.get(type(read.command), ROSTERS)
            if session.workspace not in where:
                raise LineError(f"That is done in {listed(map(str.capitalize, where), 'or')}.")
            self._filling = _filling(read.command, session.fight)
            self._line = Line(self._command(), read.called)
            _check_options(read.command, self._line.command)
        self.preview = preview(self._line, session.desk)

    def carry_out(self, window: "Window") -> bool:
        """Does it, or opens its card. False if it could not be saved."""
        window.action.finish_walk()
        session, command, draft = self._session, self._line.command, window.action.draft
        if draft and (draft.is_begun or draft.walk) and not self.preview.settled:
            raise LineError(draft.unfinished)
        interview = self._line.enter_dice(window.action.interview())
        if not self._is_settled_by(interview):
            self._open_card(window, interview)
            return True
        interview.entries = []
        if not session.apply(command, interview):
            return False
        if isinstance(command, commands.Attack):
            session.last_targets[self._filling.values[ACTOR]] = self._filling.targets[0].id
        return True

    def _command(self) -> Command:
        filling = self._filling
        form = _AimedForm(self._session, dict(filling.values), named=filling.targets)
        try:
            made = form.fill(filling.card)
        except IncompleteError as advice:
            raise LineError(str(advice)) from advice
        assert isinstance(made, Command)
        return made

    def _is_settled_by(self, interview: Interview) -> bool:
        """The desk throws its dice here, and the interview keeps them whatever follows."""
        try:
            self._session.desk.preview(self._line.command, interview)
        except (AwaitingDiceError, RefusedError, BadInputError):
            return False
        return not open_choices(interview.entries)

    def _open_card(self, window: "Window", interview: Interview) -> None:
        filling = self._filling
        if window.action.draft:
            window.action.card.close_card()
        if filling.targets:
            self._session.select([each.id for each in filling.targets], to_act=False)
        window.attend_to("Action")
        window.action.open(filling.card, filling.values, interview, touched=True)


def understand(session: Session, text: str) -> TypedLine | None:
    """None for words that are no command; raises the reason why a command cannot be done."""
    fight = session.fight if session.workspace in ROSTERS else Fight()
    try:
        read = read_line(text, fight, session.actor() if fight.combatants else None)
    except AmbiguousError:
        raise
    except LineError:
        _check_for_absentees(session, text)
        raise
    if read is None:
        _check_for_absentees(session, text)
    if read is None or session.workspace not in ROSTERS:
        return None
    return TypedLine(session, read)


def _check_for_absentees(session: Session, text: str) -> None:
    """A command for a member of the party who is elsewhere is no search."""
    if not (session.is_open and session.desk.playing):
        return
    desk = session.desk
    for member in party.missing_from(desk.documents, desk.fight_id, desk.fight):
        one = desk.game.rules.scene_type.fresh(1, member.sheet.name, member.sheet)
        try:
            is_named = isinstance(read_line(text, Fight(combatants=(one,)), None), Line)
        except LineError:
            is_named = " " in text.strip() and folded(text).split()[0] in atoms(one.name)
        if is_named:
            raise LineError(f"{one.name} is not in this fight. Press + to bring them in.")


def completed(session: Session, text: str) -> list[str]:
    if session.workspace not in ROSTERS:
        return []
    return completions(text, session.fight, session.actor(), adding.known_kinds(session))


def _arrival(session: Session, arrival: Arrival) -> _Filling:
    known, name = adding.known_kinds(session), arrival.name
    kinds = _meant(name, known, arrival.count)
    if arrival.count > 1 or not kinds:
        kinds = _meant(singular(name), known, arrival.count) or kinds
    if not kinds and len(alike := adding.kinds_described_as(name, known)) == 1:
        kinds = alike
    if session.workspace == "party":  # There a name is a new adventurer's unless it is whole.
        kinds = [kind for kind in kinds if kind.casefold() == name.casefold()]
    if len(kinds) > 1:
        raise AmbiguousError(name, kinds)
    values = adding.filled_in(known, arrival.count, name, next(iter(kinds), None))
    return _Filling(adding.add, values)


def _meant(name: str, known: adding.Known, count: int) -> list[str]:
    """Any name may be somebody new, so Bob is not short for Boiler Brute, nor Ash for Ashland."""
    typed = atoms(name)
    is_short = len(name) <= _LONGEST_NICKNAME

    def is_meant(kind: str) -> bool:
        words = atoms(kind)
        if fit(name, kind) is not Fit.SHORTENED:
            return True
        if is_short:
            return words[0].startswith(typed[0]) and not (count == 1 and name.istitle())
        return all(any(word.startswith(part) for word in words) for part in typed)

    return list(filter(is_meant, closest(name, known)))


def _filling(command: Command, fight: Fight) -> _Filling:
    match command:
        case commands.Attack(who=str(who)):
            values = _attack_values(command, fight, fight.named(who))
            return _Filling(attacks.attack, values, [fight.named(command.target)])
        case commands.Damage():
            values = {
                AMOUNT: str(command.amount),
                harm.BLAST: command.blast,
                AIMED_AT: command.at,
                "Roll soak first": command.soak,
                "Straight to wounds": command.wounds,
                "Non-lethal": command.nonlethal,
            }
            return _Filling(harm.damage, values, list(map(fight.named, command.target)))
        case commands.Check(who=str(who)):
            return _Filling(rolls.check, {ACTOR: fight.named(who).id, "Roll": command.attribute})
    return _Filling(held_up(command))


def _attack_values(command: commands.Attack, fight: Fight, who: Combatant) -> dict[str, Any]:
    options = abilities.attack_options(fight, who)
    typed: dict[str, Any] = {
        "Weapon": command.weapon,
        AIMED_AT: command.at,
        "Deflects": command.deflect,
        "Thrown": command.thrown,
        "Non-lethal": command.nonlethal,
        "Feet": None if command.distance is None else str(command.distance),
    }
    typed |= {f"{name} · +{options[name].cost} AP": True for name in command.options}
    return {ACTOR: who.id} | {name: value for name, value in typed.items() if value}


def _check_options(typed: Command, made: Command) -> None:
    """The card leaves out what does not suit the weapon; a line must not lose it silently."""
    if isinstance(typed, commands.Attack) and isinstance(made, commands.Attack):
        lost = [name for name in typed.options if name not in made.options]
        lost += ["Throwing"] * (typed.thrown and not made.thrown)
        if lost:
            raise LineError(f"{lost[0]} does not go with this weapon: {made.weapon}.")
