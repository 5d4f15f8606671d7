"""The fields that anybody has, person or ship."""

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy.editing.draft import SheetDraft
from tephra_desk.gui.alchemy.editing.form import Form, Slot
from tephra_desk.gui.alchemy.editing.line import entries, spelled
from tephra_desk.gui.widgets.boxes import row
from tephra_desk.rulesets.alchemy.terms import HIGHEST_SCORE, LOWEST_SCORE, Ability
from tephra_desk.table.profile import LONGEST_TACTICS
from tephra_desk.table.terms import MOST_MONEY

SCORES = (LOWEST_SCORE, HIGHEST_SCORE)
LONGEST_LINE = 20_000
_ROLES = {
    ("adventurer", False): "Adventurer",
    ("adversary", False): "Adversary",
    ("villain", False): "Villain",
    ("adversary", True): "Ally",
    ("villain", True): "Major ally",
}


def identity(form: Form, draft: SheetDraft, example: str) -> QLayout:
    role = Slot(
        lambda: (draft.value.role, draft.value.ally and draft.value.role != "adventurer"),
        lambda picked: draft.take(replace(draft.value, role=picked[0], ally=picked[1])),
    )
    return row(
        form.text("Name", "name", "All that is needed"),
        form.choice("Role", role, _ROLES),
        form.text("Description", "description", f"such as {example}"),
        gap=8,
    )


def scores(form: Form, abilities: Iterable[Ability]) -> list[QLayout]:
    return [form.number(capital(ability), ability, 0, SCORES) for ability in abilities]


def habits(form: Form) -> QLayout:
    tactics = form.text("Tactics", "tactics", "a line on how they fight", longest=LONGEST_TACTICS)
    return row(tactics, word_list(form, "Tags", "tags", "undead, docks"), gap=8)


def belongings(form: Form) -> QLayout:
    return row(
        form.number("Experience", "experience"),
        form.number("Silver", "money", 0, (0, MOST_MONEY)),
        word_list(form, "Other gear", "gear", "rope, lantern"),
        gap=8,
    )


def word_list(form: Form, caption: str, at: str | Slot, example: str) -> QLayout:
    slot = form.slot(at)
    line = Slot(lambda: ", ".join(slot.get()), lambda text: slot.put(entries(text)))
    return form.text(caption, line, f"such as {example}", longest=LONGEST_LINE, live=False)


def name_list(
    form: Form,
    caption: str,
    at: str | Slot,
    example: str,
    what: str,
    known: Callable[[], Collection[str]],
) -> QLayout:
    """Names from the book, each of which may be cut short."""
    slot = form.slot(at)
    names = Slot(slot.get, lambda typed: slot.put(tuple(spelled(t, known(), what) for t in typed)))
    return word_list(form, caption, names, example)
