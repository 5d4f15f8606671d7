"""The fields of anything that acts in a fight: how it is used, on whom, and what it does."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QLayout

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy.editing.draft import without
from tephra_desk.gui.alchemy.editing.form import Form, Slot, low, named, packed, put_cursor
from tephra_desk.gui.alchemy.editing.profile import name_list, word_list
from tephra_desk.gui.widgets.boxes import column, row
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.alchemy import formulas
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.terms import ABILITIES, ELEMENTS
from tephra_desk.rulesets.alchemy.vocabulary import (
    Change,
    Check,
    Condition,
    Damage,
    Effect,
    Modify,
    Power,
    Stat,
    Stunt,
)

LONGEST_SUMMARY = 2000
_LONGEST_FORMULA = 80
_USES = {
    "passive": "Passive",
    "reaction": "Reaction",
    "option": "Part of an attack",
    "free": "Free action",
    "minor": "Minor action",
    "major": "Major action",
}
_TRIGGERS = {
    "": "No trigger",
    "turn-start": "Their turn starts",
    "hit": "They hit",
    "killed": "They fell another",
    "failed": "They fail a test",
    "was-hit": "They are hit",
    "hurt": "They are hurt",
    "felled": "They reach 0 Health",
}
_TARGETS = {
    "self": "The user",
    "other": "The other party",
    "chosen": "Anybody chosen",
    "allies": "All allies",
    "foes": "All foes",
    "everyone": "Everyone",
}
_LASTS: dict[object, str] = {
    "": "No duration",
    "once": "One roll",
    "turn-start": "Until next turn",
    1: "1 round",
    2: "2 rounds",
    3: "3 rounds",
    4: "A minute",
    "willpower": "Willpower rounds",
    "encounter": "The encounter",
    "day": "The day",
    "ended": "Until removed",
}


def power_fields(form: Form, path: str, content: Book) -> QLayout:
    """`path` is empty, or ends with a dot."""
    effects = f"{path}effects"

    def add(effect: Effect) -> None:
        if form.settle():
            form.draft.set(effects, (*form.draft.get(effects), effect))
            put_cursor(listed, "Damage", "Heals", "Modifier", "Condition")

    def add_modifier() -> None:
        # Without a duration it would count only for the roll that brought it.
        at_hand = form.draft.get(f"{path}use") in ("passive", "option", "stunt")
        add(Modify(stats=("attack",), by=1, lasts="" if at_hand else "encounter"))

    def rows(inner: Form) -> QLayout:
        places = range(len(inner.draft.get(effects)))
        return column(*(_effect(inner, effects, place, content) for place in places))

    listed = form.part(lambda: [type(each) for each in form.draft.get(effects)], rows)
    return column(
        _usage(form, path),
        row(
            *_resistance(form, f"{path}resist", content),
            word_list(form, "Only when", f"{path}when", "melee, if at sea"),
            gap=8,
        ),
        listed,
        packed(
            form.button("Add damage", partial(add, Damage(amount="1d6"))),
            form.button("Add healing", partial(add, Change(pool="health", by="1d6"))),
            form.button("Add a modifier", add_modifier),
            form.button(
                "Add a condition", partial(add, Condition(add=next(iter(content.conditions))))
            ),
        ),
    )


def check_timing(power: Power) -> None:
    """Refuses a power that would never happen."""
    deeds = any(isinstance(effect, Damage | Change | Condition) for effect in power.effects)
    if not power.on and (power.use == "reaction" or (power.use == "passive" and deeds)):
        raise BadInputError("Say when it happens: choose a trigger under When, or another Use.")


def formula(form: Form, caption: str, path: str, example: str = "2d6+willpower") -> QLayout:
    def put(text: str) -> None:
        read = formulas.read(text or 0)
        plain = not (read.dice or read.terms)
        form.draft.set(path, read.number if plain else text.lower().replace(" ", ""))

    slot = Slot(lambda: form.draft.get(path) or "", put)
    return form.text(caption, slot, example, longest=_LONGEST_FORMULA)


def _usage(form: Form, path: str) -> QLayout:
    power: Power = form.draft.get(path)
    paying = (
        [form.number("SP", f"{path}sp")]
        if isinstance(power, Stunt)
        else [
            form.choice("Use", f"{path}use", _USES),
            form.choice("When", f"{path}on", _TRIGGERS),
            form.number("Mana", f"{path}mana"),
        ]
    )

    def widen(radius: int) -> None:
        """Those who are chosen one by one are in no area."""
        form.draft.set(f"{path}area", radius)
        if radius and form.draft.get(f"{path}target") == "chosen":
            form.draft.set(f"{path}target", "everyone")

    return packed(
        *paying,
        form.choice("Affects", f"{path}target", _TARGETS),
        form.number("Range", f"{path}range"),
        form.number("Radius", Slot(lambda: form.draft.get(f"{path}area"), widen)),
    )


def _resistance(form: Form, path: str, content: Book) -> list[QLayout]:
    draft = form.draft

    def put(using: tuple[str, ...]) -> None:
        if using and draft.get(path):
            draft.set(f"{path}.using", using)
        else:
            draft.set(path, Check(using) if using else None)

    def put_tn(tn: int | None) -> None:
        if draft.get(path):
            draft.set(f"{path}.tn", "spellpower" if tn is None else tn)
        elif tn is not None:
            raise BadInputError("first name what resists it")

    def tn() -> int | None:
        check = draft.get(path)
        return check.tn if check and isinstance(check.tn, int) else None

    using = Slot(lambda: check.using if (check := draft.get(path)) else (), put)
    known = (*ABILITIES, *content.all_focuses)
    return [
        name_list(form, "Resisted with", using, "Stamina", "ability or focus", lambda: known),
        form.number("TN, if not Spellpower", Slot(tn, put_tn), None),
    ]


def _effect(form: Form, effects: str, place: int, content: Book) -> QLayout:
    path, draft = f"{effects}.{place}", form.draft
    effect: Effect = draft.get(path)
    match effect:
        case Damage():
            fields = [
                formula(form, "Damage", f"{path}.amount"),
                form.choice("Element", f"{path}.element", named(ELEMENTS, "None")),
                low(form.switch("Penetrating", f"{path}.penetrating")),
            ]
        case Change():
            fields = [
                formula(form, "Drains" if effect.lose else "Heals", f"{path}.by"),
                form.choice("Pool", f"{path}.pool", named(("health", "mana", "spare-health"))),
            ]
        case Modify():
            stats: dict[object, str] = {
                (stat,): label for stat, label in named(get_args(Stat)).items()
            }
            stats.setdefault(effect.stats, capital(", ".join(effect.stats).replace("-", " ")))
            fields = [
                formula(form, "Modifier", f"{path}.by", "2, -1 or 1d6"),
                form.choice("To", f"{path}.stats", stats),
            ]
        case Condition():
            fields = [form.choice("Condition", f"{path}.add", named(content.conditions))]
        case _:
            fields = [low(Label(f"{type(effect).__name__}, kept as it is", tone="dim"))]
    remove = form.button(
        "Remove", lambda: draft.set(effects, without(draft.get(effects), place)), "usual"
    )
    return row(
        *fields,
        form.choice("On", f"{path}.to", {"target": "Those affected", "self": "The user"}),
        form.choice("Lasts", f"{path}.lasts", _LASTS),
        low(remove),
        gap=8,
    )
