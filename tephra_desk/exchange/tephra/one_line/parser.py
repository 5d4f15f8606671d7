"""Reading a whole line, and completing its last word."""

import re
from collections.abc import Iterable
from contextlib import suppress

from tephra_desk.exchange.tephra.one_line.attacks import attack
from tephra_desk.exchange.tephra.one_line.deeds import deed
from tephra_desk.exchange.tephra.one_line.lines import Arrival, Line
from tephra_desk.exchange.tephra.one_line.matching import AmbiguousError, LineError, folded
from tephra_desk.exchange.tephra.one_line.people import Group, People, nobody, only
from tephra_desk.exchange.tephra.one_line.words import Words
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.table.terms import LONGEST_NAME, MOST_COMBATANTS

LONGEST_LINE = 300
_ARRIVAL = re.compile(r"\s*(?:\+?(?P<count>[0-9]+)\s+|\+\s*)(?P<name>[^\W\d_].*?)\s*")
_SIGNS_OF_A_COMMAND = re.compile(r">|\s[-+]\w")


def read_line(text: str, fight: Fight, actor: Combatant | None) -> Line | Arrival | None:
    """None for words that are no command, and a `LineError` for one that cannot be read."""
    if len(text) > LONGEST_LINE:
        raise LineError(f"A line holds {LONGEST_LINE} characters at most.")
    return _Reader(Words(text), fight, actor).line()


def completions(
    text: str, fight: Fight, actor: Combatant | None, kinds: Iterable[str] = ()
) -> list[str]:
    """The line with its last word made whole, in each way. `kinds` are what can be added."""
    if len(text) > LONGEST_LINE:
        return []
    words = Words(text, completing=True)
    with suppress(LineError):
        if isinstance(arrival := _Reader(words, fight, actor).line(), Arrival):
            name = Words(arrival.name, completing=True)
            name.offer(kinds)
            head = text[: text.rindex(arrival.name)]
            return [head + each for each in name.completions]
    return list(dict.fromkeys(words.completions))


class _Reader:
    def __init__(self, words: Words, fight: Fight, actor: Combatant | None) -> None:
        self._words, self._fight, self._actor = words, fight, actor
        self._people = People(fight)

    def line(self) -> Line | Arrival | None:
        words = self._words
        try:
            line = self._from_names([], loosely=False)
        except AmbiguousError:
            if not words.left and words.place == 1:  # One word may as well be a rule's.
                return None
            raise
        if line or words.place:
            return line
        if words.takes(">"):
            if self._actor is None:
                raise LineError("Nobody is acting: type the attacker's name before the >.")
            return self._attack(self._actor)
        if line := self._from_description():
            return line
        if _SIGNS_OF_A_COMMAND.search(folded(words.line)):
            raise nobody(words)
        return _arrival(words.line)

    def _from_description(self) -> Line | None:
        """Words that only describe somebody may as well be a search, or a newcomer."""
        try:
            return self._from_names([])
        except LineError:
            if _SIGNS_OF_A_COMMAND.search(folded(self._words.line)):
                raise
            return None
        finally:
            self._words.place = 0

    def _from_names(self, before: Group, *, loosely: bool = True) -> Line | None:
        """The longest name that leaves a command wins; failing that, the longest's complaint."""
        words, complaint = self._words, None
        for named in self._people.readings(words, before, loosely=loosely):
            group = before + [each for each in named if each not in before]
            if words.takes(","):
                return self._from_names(group)
            if not (words.left or before or words.line[-1].isspace() or complaint):
                return None
            try:
                if words.takes(">"):
                    return self._attack(only(group, "Each attacks alone"))
                return deed(words, group, self._fight)
            except LineError as error:
                complaint = complaint or error
        if complaint or before:
            raise complaint or nobody(words)
        return None

    def _attack(self, who: Combatant) -> Line:
        words, why = self._words, "An attack has one target"
        target = next(self._people.readings(words, []), None)
        if target is None:
            raise nobody(words) if words.left else LineError(f"Whom does {who.name} attack?")
        if words.next == ",":
            raise LineError(f"{why}: name just one.")
        return attack(words, self._fight, who, only(target, why))


def _arrival(text: str) -> Arrival | None:
    found = _ARRIVAL.fullmatch(text)
    if found is None:
        return None
    count = int(found["count"] or 1)
    if not 1 <= count <= MOST_COMBATANTS:
        raise LineError(f"Add from 1 to {MOST_COMBATANTS} at a time.")
    if len(found["name"]) > LONGEST_NAME:
        raise LineError(f"A name has {LONGEST_NAME} characters at most.")
    return Arrival(count, found["name"])
