"""A stat block on a card, in the order of the book's own (p. 83)."""

from collections.abc import Iterator, Sequence

from tephra_desk.core.modifiers import signed, total
from tephra_desk.core.wording import capital
from tephra_desk.gui.printing.flow import Flow
from tephra_desk.gui.printing.markup import (
    bold,
    dotted,
    heading,
    paragraph,
    section,
    styled,
    table,
    text,
    tiles,
)
from tephra_desk.rulesets.tephra import carry_over, gear, numbers
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.figures import attack_cost, damage_class, wielding
from tephra_desk.rulesets.tephra.crafts import wording
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import CALM, body_of
from tephra_desk.rulesets.tephra.rewards import in_coins
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, TOP_TIER

_NOTES_CHARACTERS, _NOTES_LINES = 600, 8
_SPACE = 12


def add_cards(flow: Flow, cards: Sequence[tuple[Sheet, str]]) -> None:
    """Each sheet with a caption, which may be empty. Notes too long for a card follow them all."""
    flow.cards(_card(sheet, caption) for sheet, caption in cards)
    for sheet, _ in cards:
        if _has_long_notes(sheet):
            flow.prose(heading(text(f"Notes on {sheet.name}")), text(sheet.notes.strip()))


def _by_tier(each: int) -> str:
    figures = (str(each * tier) for tier in range(1, TOP_TIER + 1))
    return styled("aside", "&nbsp;|&nbsp;").join(map(bold, figures))


def _card(sheet: Sheet, caption: str) -> str:
    one = carry_over.fresh(0, sheet.name, sheet)
    role = capital(sheet.role) + ", an ally" * (sheet.ally and not one.is_adventurer)
    about = [role, f"level {sheet.level}" * bool(sheet.level), sheet.description]
    return "".join(
        [
            paragraph(styled("name", text(sheet.name))),
            paragraph(styled("aside", dotted(map(text, about)))),
            paragraph(caption and styled("aside", text(caption))),
            _vitals(one),
            section("Guard", "Soak by tier"),
            guard(one),
            section("Attacks", "Damage by tier"),
            *(attack(one, arm) for arm in gear.listed_arms(one)),
            section("Attributes and skills", ""),
            _attributes(one),
            *(paragraph(line, _SPACE) for line in _words(sheet)),
        ]
    )


def _bonus(one: Combatant, stat: str) -> int:
    return total(numbers.roll_modifiers(one, stat, CALM))


def _vitals(one: Combatant) -> str:
    figures = {
        "AP": str(numbers.full_pool(one).value),
        "HP": str(numbers.max_hp(one).value),
        "Wounds": str(numbers.max_wounds(one).value),
        "Priority": signed(_bonus(one, "priority")),
        "Speed": str(numbers.speed(one, CALM).value),
    }
    if one.sheet.flight:
        figures["Flight"] = str(numbers.speed(one, CALM, flying=True).value)
    return tiles(figures, "figure")


def _entry(name: str, bonuses: dict[str, int], each: int, asides: list[str]) -> str:
    rolls = "&nbsp; ".join(f"{stat}&nbsp;{bold(signed(value))}" for stat, value in bonuses.items())
    cells = [name, rolls, _by_tier(each)]
    line = table([cells], [41, 30, 29], "", 6, align=["left", "right", "right"])
    return line + paragraph(styled("aside", dotted(map(text, asides))) * any(asides))


def guard(one: Combatant) -> str:
    sheet, asides = one.sheet, []
    if held := gear.deflector(one):
        rule = book().deflectors[held.label]
        reach = "" if rule.ranged else " in melee"
        asides.append(f"{capital(held.label)}: deflect for 1 AP, +{rule.evade} evade{reach}")
    if sheet.body != "humanoid":
        asides.append(body_of(one).name)
    bonuses = {"Eva": _bonus(one, "evade"), "Def": _bonus(one, "defense")}
    worn = numbers.armor_name(one).replace("hide", "natural armor")
    return _entry(bold(capital(worn)), bonuses, numbers.soak_class(one), asides)


def attack(one: Combatant, arm: Arm) -> str:
    stats = {"Acc": "accuracy"} if arm.rolls_once else {"Acc": "accuracy", "Stk": "strike"}
    bonuses = {
        short: total(numbers.roll_modifiers(one, stat, CALM, wielding(arm)))
        + total(arm.handling(stat, footing=True))
        for short, stat in stats.items()
    }
    name = f"{bold(text(capital(arm.label)))} ({attack_cost(one, arm)}&nbsp;AP)"
    each = 0 if arm.ammo.harmless else damage_class(one, arm).value
    return _entry(name, bonuses, each, list(_about(one, arm)))


def _about(one: Combatant, arm: Arm) -> Iterator[str]:
    weapon, kind = arm.weapon, arm.kind
    if arm.label != gear.UNARMED or weapon.variants:
        yield capital(", ".join([weapon.kind, *weapon.variants]))
    if arm.reach > gear.REACH:
        yield f"reach {arm.reach} ft"
    if not arm.is_melee or "throwing" in weapon.variants:
        feet = numbers.adjusted(one, "range", kind.range, wielding(arm))
        yield f"range {feet} ft (+{kind.increment})"
    if arm.rolls_once:
        points = numbers.adjusted(one, "ready-cost", arm.ready_cost(arm.barrels), wielding(arm))
        yield f"ready {max(points, 0)} AP"
    if kind.footing:
        yield f"{signed(gear.CLUMSY)} without footing"
    if weapon.stowed:
        yield "stowed"
    if weapon.ammo and weapon.ammo != gear.ammunition_for(kind)[0]:
        yield f"{capital(weapon.ammo)}: {arm.ammo.summary}"


def _attributes(one: Combatant) -> str:
    figures = {capital(name): bold(signed(_bonus(one, name))) for name in ATTRIBUTES}
    skills = ", ".join(
        f"{text(capital(name))}&nbsp;{signed(value)}" for name, value in one.sheet.skills.items()
    )
    return tiles(figures, "") + paragraph(skills, _SPACE)


def _words(sheet: Sheet) -> Iterator[str]:
    for slot, article in wording.worth_listing(sheet):
        state = ", ".join(wording.state_of(article, slot, sheet.name))
        title = bold(text(wording.title_of(article))) + text(f" ({state})" * bool(state))
        parts = (f"{name}: {summary}" for name, summary in wording.parts_of(article).items())
        yield f"{title}. {text(' '.join(parts))}"
    by_name_alone: dict[str, list[str]] = {"specialties": [], "traits": []}
    for field, names in by_name_alone.items():
        for name in getattr(sheet, field):
            ability = book().ability(sheet, field, name)
            if ability is None or (field == "traits" and not (ability.effects or ability.parts)):
                names.append(name)
            else:
                cost = f" ({ability.cost}&nbsp;AP)" * bool(ability.cost)
                yield f"{bold(f'{text(name)}{cost}:')} {text(ability.summary)}"
    notes = "After the cards." if _has_long_notes(sheet) else sheet.notes
    lists = {
        "Specialties": ", ".join(by_name_alone["specialties"]),
        "Traits": ", ".join(by_name_alone["traits"]),
        "Stories": ", ".join(sheet.stories),
        "Gear": "; ".join([*sheet.gear, *[in_coins(sheet.money)] * bool(sheet.money)]),
        "Tactics": " ".join(sheet.tactics.split()),
        "Notes": notes.strip(),
    }
    yield from (f"{bold(f'{name}:')} {text(words)}" for name, words in lists.items() if words)


def _has_long_notes(sheet: Sheet) -> bool:
    notes = sheet.notes.strip()
    return len(notes) > _NOTES_CHARACTERS or len(notes.splitlines()) > _NOTES_LINES
