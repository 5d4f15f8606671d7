"""A status put on, as in `bleeding 4`, or taken off, as in `-prone`."""

from typing import Any

from tephra_desk.core.wording import listed
from tephra_desk.exchange.tephra.one_line.matching import (
    AmbiguousError,
    LineError,
    atoms,
    closest_terms,
)
from tephra_desk.exchange.tephra.one_line.people import Group
from tephra_desk.exchange.tephra.one_line.words import Words
from tephra_desk.rulesets.tephra import commands, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import (
    cover_title,
    effect_title,
    gear_title,
    shown_effects,
)
from tephra_desk.rulesets.tephra.influences import body_of, rule_of
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Fight
from tephra_desk.rulesets.tephra.terms import TOP_TIER


def by_name() -> dict[str, str]:
    """The book's statuses, less those that only an ability puts on."""
    return {
        rule.name.lower(): key
        for key, rule in book().statuses.items()
        if not rule.quiet
        if not rule.of
    }


def by_title(group: Group) -> dict[str, tuple[str, str]]:
    """Those that the desk shows with their limb, as "Severed right arm": each key and part."""
    return {
        effect_title(Effect(key, part=part)).lower(): (key, part)
        for name, key in by_name().items()
        for part in _limbs(group, key)
        if name.endswith(book().statuses[key].limb)
    }


def _limbs(group: Group, key: str) -> list[str]:
    limb = book().statuses[key].limb
    return [part.name for part in body_of(group[0]).parts if limb in (part.location, "any")]


def add(words: Words, group: Group, key: str, fight: Fight, at: str = "") -> commands.Status:
    """Numbers are its amount, tier and turns, as on the card. Whoever is acting is its source."""
    rule = book().statuses[key]
    fields: dict[str, Any] = {}
    if at:
        fields["at"] = at
    elif (limbs := _limbs(group, key)) and not words.next.isdigit():
        words.takes(",")
        fields["at"] = words.term(limbs)
    for field in (*(each for each in ("amount", "tier") if each in rule.takes), "turns"):
        if field == "tier":
            words.takes("tier")
        number = words.number()
        if number is None:
            break
        if number == 0:
            raise LineError(f"To end a status, type -{rule.name.lower()}.")
        if words.term(["turns"]):
            fields["turns"] = number
            break
        if field == "tier" and number > TOP_TIER:
            raise LineError(f"A tier is from 1 to {TOP_TIER}.")
        fields[field] = number
    acting = fight.get(fight.active)
    if "source" in rule.takes and acting and acting.in_play and acting not in group:
        fields["source"] = acting.name
    return commands.Status(target=tuple(each.name for each in group), name=key, **fields)


def clear(words: Words, group: Group) -> commands.Clear | commands.Stance:
    effects = [effect for bearer in group for effect in shown_effects(bearer)]
    held = {f"{rule_of(each).name.lower()} {each.part}".strip(): each for each in effects}
    stances = group[0].stances if len(group) == 1 else ()
    held |= {each.status.lower(): each for each in stances}
    words.offer(f"-{name}" for name in held)
    typed = words.take(words.left)[1:].strip()
    titles = {name: effect_title(each) for name, each in held.items() if each not in stances}
    titled = [name for name, title in titles.items() if atoms(title) == atoms(typed)]
    found = titled or closest_terms(typed, held)
    if len(found) > 1:
        raise AmbiguousError(typed, found)
    if not found:
        _check_other_chips(typed, group)
        has = f"only {listed(held)}" if held else "no status"
        raise LineError(f"{group[0].name} has {has}." if len(group) == 1 else f"They have {has}.")
    effect = held[found[0]]
    if effect in stances:
        return commands.Stance(who=group[0].name, name=effect.status, leave=True)
    names = tuple(each.name for each in group)
    return commands.Clear(
        target=names if len(names) > 1 else names[0], name=effect.status, at=effect.part or None
    )


def _check_other_chips(typed: str, group: Group) -> None:
    """Cover and gear are shown among the statuses, so they are taken for some."""
    chips = {title.lower() for bearer in group for title in _other_chips(bearer) if title}
    if found := closest_terms(typed, sorted(chips)):
        ready = "Press Y to ready the weapon, or click" if found[0] == "unready" else "Click"
        raise LineError(f"{found[0].capitalize()} is no status. {ready} its chip to change it.")


def _other_chips(one: Combatant) -> list[str]:
    soft = "Soft cover" * (one.cover.soft != "none")
    return [cover_title(one.cover), soft, *map(gear_title, gear.items(one))]
