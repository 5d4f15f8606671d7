"""The blanks for what must hold."""

from collections.abc import Callable
from functools import partial

from tephra_desk.gui.tephra.homebrew import menus
from tephra_desk.gui.tephra.homebrew.draft import Draft, Path
from tephra_desk.gui.tephra.homebrew.line import Choice, Choices, Line, choices_of
from tephra_desk.rulesets.tephra.reference.condition_words import (
    COMPARISON,
    SIGNS,
    condition_words,
)
from tephra_desk.rulesets.tephra.reference.words import quantity_words

_OR = " | "


def conditions(line: Line, path: Path) -> None:
    draft = line.draft
    for place, text in enumerate(draft[path]):
        for branch in range(len(text.split(_OR))):
            joint = "or" if branch else "and" if place else "only if"
            name = f"Condition {place + 1}{f', choice {branch + 1}' * bool(branch)}"
            line.words(joint)
            _one(line, _Branch(draft, (*path, place), branch), name)
    adding = partial(_offered, draft, partial(draft.append, path))
    line.menu("Add a condition", "And if…" if draft[path] else "Only if…", adding, "bare")


class _Branch:
    """One of a condition's alternatives."""

    def __init__(self, draft: Draft, path: Path, place: int) -> None:
        self.draft, self._path, self._place = draft, path, place

    @property
    def text(self) -> str:
        found: str = self.draft[self._path].split(_OR)[self._place]
        return found

    def become(self, *texts: str) -> None:
        every = self.draft[self._path].split(_OR)
        every[self._place : self._place + 1] = texts
        if every:
            self.draft[self._path] = _OR.join(every)
        else:
            self.draft.remove(self._path)

    def choices(self) -> Choices:
        text = self.text
        opposite = text.removeprefix("not ") if text.startswith("not ") else f"not {text}"
        return {
            "The opposite": Choice(partial(self.become, opposite), text.startswith("not ")),
            "Or else": _offered(self.draft, partial(self.become, text)),
            "Take this condition away": Choice(self.become),
        }


def _one(line: Line, branch: _Branch, name: str) -> None:
    plain = branch.text.removeprefix("not ")
    denial = "not " * (plain != branch.text)
    first, _, rest = plain.partition(" ")
    found = COMPARISON.fullmatch(plain)
    if first in ("if", "usually"):
        ticked = "ticked" if first == "if" else "left ticked"
        line.menu(name, f"this is {denial}{ticked}:", branch.choices)
        line.text_box(
            f"{name}, the fact",
            rest,
            "such as: the target is undead",
            lambda typed: branch.become(f"{denial}{first} {_as_mere_words(typed)}"),
        )
    elif found and found[3].lstrip("-").isdigit() and not denial:
        _comparison(line, branch, name)
    else:
        line.menu(name, condition_words(branch.text), branch.choices)


def _comparison(line: Line, branch: _Branch, name: str) -> None:
    def parts() -> list[str]:
        return branch.text.rsplit(" ", 2)

    def change(place: int, value: object) -> None:
        branch.become(" ".join(str(value) if at == place else p for at, p in enumerate(parts())))

    quantities = menus.quantities(of_a_status=False)
    quantity, sign, bound = parts()
    line.menu(
        name,
        quantity_words(quantity),
        lambda: {**choices_of(quantities, partial(change, 0)), **branch.choices()},
    )
    line.menu(f"{name}, sign", SIGNS[sign], partial(choices_of, SIGNS, partial(change, 1)))
    line.number_box(f"{name}, number", int(bound), lambda n: change(2, n or 0), signed=True)


def _offered(draft: Draft, take: Callable[[str], object]) -> Choices:
    return choices_of(menus.conditions(draft.others), take)


def _as_mere_words(typed: str) -> str:
    return typed.replace("|", "/")
