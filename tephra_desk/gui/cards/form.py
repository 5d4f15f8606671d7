"""What a card asks. Each call declares a field and returns what it holds now."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.interview import Entry
from tephra_desk.core.wording import few, listed
from tephra_desk.gui.session import Order, SessionOf
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Combatant, Fight

T = TypeVar("T")
C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)
H = TypeVar("H", bound=HouseRules)
ACTOR, TARGET, MORE, AIMED_AT = "Who", "Target", "More", "Location"
AMOUNT, AREA = "Amount", "area"  # What the window hands to any game's damage card.
MOST_NAMES = 2  # In a heading.
Submenu = str | tuple[str, ...]  # Several lie one within another.


class IncompleteError(Exception):
    """The card cannot make a command yet; the message says what to do."""


class Option(Struct, frozen=True):
    label: str
    chosen: bool
    choose: Callable[[], object]
    key: str = ""
    hint: str = ""
    under: Submenu = ""  # In a menu, what holds it. The outermost one's key is its initial.


class Field(Struct, kw_only=True):
    name: str
    label: str
    key: str = ""
    hint: str = ""
    tucked_away: bool = False  # Behind "More" until it is wanted.


class Switch(Field, kw_only=True):
    on: bool


class Text(Field, kw_only=True):
    text: str
    placeholder: str = ""
    first: bool = False  # The cursor starts here.


class Number(Text, kw_only=True):
    signed: bool = False


class Menu(Field, kw_only=True):
    options: list[Option]
    own_keys: bool = False
    wanted: bool = False  # Still to be chosen.


class Options(Field, kw_only=True):
    """A choice with every option in view. Up and Down move through it."""

    options: list[Option]
    small: bool = False


class FormOf(Struct, Generic[C, F, H]):
    session: SessionOf[C, F, H]
    values: dict[str, Any] = {}
    heading: list[str | Menu] = []
    fields: list[Field] = []
    note: str = ""
    payer: C | None = None
    follow: Callable[[Sequence[Entry]], None] | None = None  # Told what the rules came to.
    alternative: tuple[str, dict[str, Any]] | None = None  # Shift+Enter: a label, and what it sets.
    _revealed: set[str] = set()

    @property
    def fight(self) -> F:
        return self.session.fight

    def fill(self, card: "Card") -> Order:
        self.heading, self.fields, self.note = [], [], ""
        self.payer = self.alternative = self.follow = None
        try:
            return card(self)
        finally:
            if self.values.get(MORE) or any(each.tucked_away for each in self.fields):
                self.switch(MORE, "O")

    def all_fields(self) -> list[Field]:
        return [*(part for part in self.heading if isinstance(part, Menu)), *self.fields]

    def leave_digits_to_the_dice(self) -> None:
        """Numbered options then show the arrows that reach them."""
        for field in self.fields:
            if isinstance(field, Options) and any(option.key for option in field.options):
                at = next((place for place, each in enumerate(field.options) if each.chosen), -1)
                keys = {at - 1: "↑", at + 1: "↓"}
                field.options = [
                    replace(option, key=keys.get(place, ""))
                    for place, option in enumerate(field.options)
                ]

    def reveal(self, hidden: Field) -> None:
        self._revealed.add(hidden.name)

    def title(self, words: str) -> None:
        self.heading.append(words)

    def need(self, value: T | None, advice: str) -> T:
        if value is None:
            raise IncompleteError(advice)
        return value

    def switch(
        self, name: str, key: str = "", *, default: bool = False, rare: bool = False, hint: str = ""
    ) -> bool:
        on: bool = self.values.get(name, default)
        tucked = self._tucked(name, rare and on == default)
        self.fields.append(
            Switch(name=name, label=name, key=key, on=on, hint=hint, tucked_away=tucked)
        )
        return on

    def text(
        self, name: str, placeholder: str = "", default: str = "", *, first: bool = False
    ) -> str:
        typed: str = self.values.get(name, default)
        self.fields.append(
            Text(name=name, label=name, text=typed, placeholder=placeholder, first=first)
        )
        return typed.strip()

    def number(
        self,
        name: str,
        key: str = "",
        default: int | None = None,
        *,
        signed: bool = False,
        first: bool = False,
        rare: bool = False,
        filled: int = 0,
    ) -> int | None:
        """An empty box means the default, shown in grey. What is `filled` in can be erased."""
        typed: str = self.values.get(name, str(filled or ""))
        self.fields.append(
            Number(
                name=name,
                label=name,
                key=key,
                text=typed,
                placeholder="" if default is None else str(default),
                signed=signed,
                first=first,
                tucked_away=self._tucked(name, rare and name not in self.values),
            )
        )
        return int(typed) if typed.strip("+-") else default

    def pick(
        self,
        name: str,
        key: str,
        labels: Mapping[T, str],
        default: T,
        *,
        rare: bool = False,
        under: Mapping[T, Submenu] | None = None,
        keys: Mapping[T, str] | None = None,
    ) -> T:
        value = self._value(name, labels, default)
        options = [
            Option(
                label,
                each == value,
                self._setter(name, each),
                (keys or {}).get(each, ""),
                under=(under or {}).get(each, ""),
            )
            for each, label in labels.items()
        ]
        tucked = self._tucked(name, rare and value == default)
        self.fields.append(
            Menu(
                name=name,
                label=labels[value],
                key=key,
                options=options,
                hint=name,
                tucked_away=tucked,
                own_keys=keys is not None,
            )
        )
        return value

    def pick_many(
        self, name: str, key: str, every: Sequence[str], default: Sequence[str]
    ) -> list[str]:
        chosen = [each for each in self.values.get(name, default) if each in every]
        options = [
            Option(each, each in chosen, self._setter(name, _toggled(chosen, each)))
            for each in every
        ]
        label = f"{name}: {len(chosen)}" if chosen else name
        self.fields.append(
            Menu(name=name, label=label, key=key, options=options, hint=listed(chosen))
        )
        return chosen

    def options(
        self,
        name: str,
        labels: Mapping[T, str],
        default: T,
        *,
        hints: Mapping[T, str] | None = None,
        numbered: bool = True,
    ) -> T:
        value = self._value(name, labels, default)
        options = [
            Option(
                label,
                each == value,
                self._setter(name, each),
                str(place % 10) if numbered and place <= 10 and len(labels) > 1 else "",
                (hints or {}).get(each, ""),
            )
            for place, (each, label) in enumerate(labels.items(), 1)
        ]
        self.fields.append(Options(name=name, label=name, options=options, small=not numbered))
        return value

    def actor(self, default: C | None = None) -> C:
        """Fixed as the card opens, so that selecting a target does not change who acts."""
        suggested = default or self.session.actor()
        who = self.session.roster.get(self.values.setdefault(ACTOR, suggested and suggested.id))
        options = [
            Option(each.name, each == who, self._setter(ACTOR, each.id), each.letter)
            for each in self.fight.combatants
            if not each.dead
        ]
        self._heading_menu(ACTOR, "B", who.name if who else "Who?", options, wanted=who is None)
        self.payer = who
        return self.need(who, "Choose who acts.")

    def target(
        self,
        besides: C | None = None,
        fallback: int | None = None,
        fits: Callable[[Any], bool] = lambda _one: True,
    ) -> C | None:
        """Whoever is selected and fits, unless that is the one who acts."""
        selected = filter(fits, self.session.selection)
        others = [each for each in selected if besides is None or each.id != besides.id]
        if others:
            self.values[TARGET] = others[0].id
        target = self.session.roster.get(self.values.get(TARGET, fallback))
        if target and besides and target.id == besides.id:
            target = None
        options = [
            Option(each.name, each == target, partial(self.session.select, [each.id]), each.letter)
            for each in self.fight.combatants
            if each != besides and fits(each)
        ]
        self._heading_menu(
            TARGET, "T", target.name if target else "whom?", options, wanted=not target
        )
        return target

    def targets(self, besides: Sequence[C] = ()) -> list[C]:
        chosen = [each for each in self.session.selection if each not in besides]
        options = [
            Option(each.name, each in chosen, partial(self.session.toggle, [each.id]), each.letter)
            for each in self.fight.combatants
            if each not in besides
        ]
        names = few((each.name for each in chosen), MOST_NAMES)
        self._heading_menu(TARGET, "T", names or "whom?", options, wanted=not chosen)
        return chosen

    def need_target(self, target: C | None) -> C:
        return self.need(target, "Choose a target: click a row, or press Shift and its letter.")

    def names(self, targets: Sequence[C]) -> tuple[str, ...]:
        self.need_target(next(iter(targets), None))
        return tuple(each.name for each in targets)

    def _heading_menu(
        self, name: str, key: str, label: str, options: list[Option], *, wanted: bool
    ) -> None:
        self.heading.append(
            Menu(name=name, label=label, key=key, options=options, own_keys=True, wanted=wanted)
        )

    def _value(self, name: str, labels: Mapping[T, str], default: T) -> T:
        value: T = self.values.get(name, default)
        return value if value in labels else default

    def _setter(self, name: str, value: object) -> Callable[[], None]:
        return partial(self.values.__setitem__, name, value)

    def _tucked(self, name: str, unwanted: bool) -> bool:
        return unwanted and not self.values.get(MORE) and name not in self._revealed


Form = FormOf[Combatant, Fight, HouseRules]  # Of any game.
AnyForm = FormOf[Any, Any, Any]
Card = Callable[[AnyForm], Order]


def titled(words: Sequence[T]) -> dict[T, str]:
    return {word: str(word).capitalize() for word in words}


def _toggled(chosen: list[str], one: str) -> list[str]:
    return [each for each in chosen if each != one] if one in chosen else [*chosen, one]
