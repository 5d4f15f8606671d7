"""Checks that an entry, shipped or home-made, names only what exists."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.alchemy import formulas
from tephra_desk.rulesets.alchemy.book import Book, must_know
from tephra_desk.rulesets.alchemy.circumstances import ATTACK_ACTIONS, WORDS, circumstance
from tephra_desk.rulesets.alchemy.goods import Weapon
from tephra_desk.rulesets.alchemy.peoples import ANY_ARCANA_FOCUS, Talent
from tephra_desk.rulesets.alchemy.terms import (
    ABILITIES,
    ELEMENTS,
    GRADES,
    STUNT_TABLES,
    WEIGHTS,
    Described,
)
from tephra_desk.rulesets.alchemy.vocabulary import (
    CHOSEN,
    ENDINGS,
    Condition,
    Cure,
    Damage,
    Effect,
    Modify,
    Power,
    Spell,
)

_EFFECT_FORMULAS = ("by", "amount", "yards", "count")


@contextmanager
def about(place: str) -> Iterator[None]:
    """Says where a mistake is."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{place}: {error}") from error


def powers_in(entry: Described) -> tuple[Power, ...]:
    """The entry itself, if it is a power, or those written inside it."""
    if isinstance(entry, Power):
        return (entry,)
    if isinstance(entry, Talent):
        return (*entry.novice, *entry.journeyman, *entry.master)
    return tuple(each for each in getattr(entry, "powers", ()) if isinstance(each, Power))


def check_wording(power: Power) -> None:
    """Of a power that travels in a fight, away from the homebrew that it may name."""
    for text in (*power.when, *(text for effect in power.effects for text in effect.when)):
        circumstance(text)
    for effect in power.effects:
        for name in _EFFECT_FORMULAS:
            formulas.read(getattr(effect, name, 0))


def proofread(entry: Described, content: Book) -> None:
    """Raises `BadInputError` at the first mistake."""
    for power in powers_in(entry):
        _power(power, content)
    if isinstance(entry, Spell):
        must_know(content.arcana, entry.arcana, "arcana")
    elif isinstance(entry, Weapon):
        _weapon(entry, content)
    elif isinstance(entry, Talent):
        _talent(entry, content)


def check_name(kind: str, name: str, content: Book) -> None:
    """`kind` is one that follows a circumstance's word, or that a power lets its owner choose."""
    if kind not in ("tag", "fact"):
        must_know(_names(kind, content), name, kind)


def _names(kind: str, content: Book) -> Collection[str]:
    simple: dict[str, Collection[str]] = {
        "weight": WEIGHTS,
        "armor": content.armor,
        "shield": content.shields,
        "talent": content.talents,
        "power": content.all_powers,
        "weapon": content.weapons,
        "group": content.weapon_groups,
        "weapon group": content.weapon_groups,
        "quality": content.qualities,
        "action": ATTACK_ACTIONS,
        "arcana": content.arcana,
        "ability": ABILITIES,
        "focus": content.all_focuses,
        "stunt": [stunt.name for stunt in content.stunts.values()],
        "stunt table": STUNT_TABLES,
        "face": list("123456"),
        "element": ELEMENTS,
        "condition": content.conditions,
    }
    return dict.fromkeys(name for part in kind.split(" or ") for name in simple[part])


def _power(power: Power, content: Book) -> None:
    if power.use == "reaction" and not power.on:
        raise BadInputError("a reaction needs a trigger, in `on`")
    _when(power.when, content, open_choice=False)
    formulas.read(power.uses)
    formulas.read(power.targets)
    if power.weapon:
        must_know(content.weapons, power.weapon, "weapon")
    for check in filter(None, (power.test, power.resist)):
        formulas.read(check.tn)
        for name in filter(None, (*check.using, check.versus)):
            if name != ANY_ARCANA_FOCUS:
                check_name("ability or focus", name, content)
    for effect in power.effects:
        _effect(effect, content, open_choice=bool(power.choose))


def _effect(effect: Effect, content: Book, *, open_choice: bool) -> None:
    _when(effect.when, content, open_choice=open_choice)
    if effect.lasts not in ("", *ENDINGS):
        formulas.read(effect.lasts)
    for field in _EFFECT_FORMULAS:
        formulas.read(getattr(effect, field, 0))
    if isinstance(effect, Modify | Damage) and effect.element not in ("", CHOSEN * open_choice):
        must_know(ELEMENTS, effect.element, "element")
    if isinstance(effect, Condition | Cure):
        for name in (effect.add,) if isinstance(effect, Condition) else effect.conditions:
            must_know(content.conditions, name, "condition")


def _when(when: Iterable[str], content: Book, *, open_choice: bool) -> None:
    for asked in map(circumstance, when):
        for name in asked.names:
            if not (open_choice and name == CHOSEN):
                check_name(WORDS[asked.word], name, content)


def _weapon(weapon: Weapon, content: Book) -> None:
    for formula in (weapon.damage, weapon.short, weapon.long):
        for term in formulas.read(formula).terms:
            must_know(formulas.SHEET_QUANTITIES, term.quantity, "number on a sheet")
    named = [("weapon group", weapon.group), ("focus", weapon.focus), ("weapon", weapon.partner)]
    for kind, name in named + [("quality", quality) for quality in weapon.qualities]:
        if name:
            check_name(kind, name, content)


def _talent(talent: Talent, content: Book) -> None:
    if talent.focus:
        check_name("focus", talent.focus, content)
    for need in talent.needs:
        for each in need.replace("+", "|").split("|"):
            name, _, grade = each.removeprefix("group ").removesuffix(")").partition(" (")
            if name != ANY_ARCANA_FOCUS:
                check_name("talent" if grade else "focus", name, content)
            must_know(GRADES, grade or GRADES[0], "grade")
