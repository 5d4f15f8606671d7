"""Tephra's part of the stat cards and of the fallback sheet."""

from collections.abc import Iterator

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.gui.printing.fallback import BOX, SPENT, Paper, pool
from tephra_desk.gui.printing.markup import bold, styled
from tephra_desk.gui.tephra.printing.stat_card import add_cards
from tephra_desk.rulesets.tephra import describe, gear, numbers
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cover import SOFT_COVER_PENALTY
from tephra_desk.rulesets.tephra.influences import rule_of
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field, Fight
from tephra_desk.rulesets.tephra.values import plain_value
from tephra_desk.rulesets.tephra.vocabulary import Modify, Rule
from tephra_desk.table.terms import TERRAINS


def _cells(one: Combatant) -> list[str]:
    return [
        styled("boxes", _points(one)),
        pool(one.hp, numbers.max_hp(one).value),
        pool(one.wounds, numbers.max_wounds(one).value),
    ]


def _rules(one: Combatant) -> dict[str, str]:
    found = {}
    for effect in one.effects:
        rule, summary = rule_of(effect), describe.effect_summary(one, effect)
        own = f"{one.name}'s {describe.effect_title(effect).lower()}"
        found[rule.name if summary == rule.summary else own] = summary
    return found


def _penalty(rule: Rule, tier: int = 1) -> str:
    at_tier = (verb for verb in rule.effects if not verb.tiers or tier in verb.tiers)
    changes = (verb for verb in at_tier if isinstance(verb, Modify))
    return ", ".join(
        f"{signed(plain_value(v.by, Effect('', tier)))} {listed(v.stats)}" for v in changes
    )


def _surroundings(field: Field) -> Iterator[str]:
    rules = book().surroundings
    light = rules.get(field.lighting)
    yield f"{bold(capital(light.name))}: {_penalty(light)}" if light else bold("Good light")
    ground, tier = bold(f"{capital(field.terrain)} terrain"), TERRAINS.index(field.terrain)
    yield f"{ground}: {_penalty(rules['terrain'], tier)}" if tier else ground
    if field.weather:
        more = counted(field.weather, "degree")
        yield f"{bold('Wind and rain')}: {more} more cover against ranged attacks"


def _points(one: Combatant) -> str:
    spent = max(numbers.full_pool(one).value - one.ap, 0)
    return "\N{ZERO WIDTH SPACE}".join(SPENT * spent + BOX * one.ap)


def _condition(fight: Fight, one: Combatant) -> Iterator[str]:
    cover = one.cover
    if title := describe.cover_title(cover):
        bonus = "" if cover.total else f", +{book().cover[cover.degree].evade} evade"
        yield title + bonus + f" ({', '.join(cover.parts)})" * bool(cover.parts)
    if cover.soft != "none":
        yield f"{capital(cover.soft)} soft cover, {signed(SOFT_COVER_PENALTY[cover.soft])}"
    for stance in one.stances:
        yield f"Stance: {stance.status}"
    for effect in one.effects:
        source = fight.get(effect.source)
        origin = f" from {source.name}" if source else ""
        yield f"{describe.effect_title(effect)}{origin}, {describe.effect_end(effect)}"
    for item in gear.items(one):
        if changes := list(_changes(item)):
            yield f"{capital(item.label)}: {', '.join(changes)}"


def _changes(item: gear.Item) -> Iterator[str]:
    """How it differs from what the card says."""
    now, printed = item.carried, gear.fresh(item.weapon) if item.weapon else None
    if now.place != (printed.place if printed else "held"):
        yield "in hand" if now.place == "held" else now.place
    if isinstance(item, gear.Arm) and item.needs_readying:
        yield "not readied" if item.is_empty else "one barrel fired"
    if now.sundered:
        yield f"{signed(-now.sundered)} damage class"
    if printed and now.ammo != printed.ammo:
        yield f"loaded with {now.ammo}"


PAPER = Paper[Sheet, Combatant, Fight](
    add_cards,
    ("Pri", "AP", "Hit points", "Wounds"),
    _cells,
    _condition,
    _rules,
    lambda fight: _surroundings(fight.field),
)
