"""Entries for specialties, traits and stories."""

from collections.abc import Iterator

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import ability_terms
from tephra_desk.rulesets.tephra.terms import COMBAT_STATS
from tephra_desk.rulesets.tephra.vocabulary import Ability, Requirements
from tephra_desk.table.entry import Entry, stated

SPECIALTY_BONUSES = (*COMBAT_STATS, "speed", "augments", "diy", "wounds", "hit_points")
_BONUS_WORDS = {"hit_points": "HP", "diy": "DIY"}


def abilities() -> Iterator[Entry]:
    content = book()
    tables = {"specialty": content.specialties, "trait": content.traits, "story": content.stories}
    for kind, table in tables.items():
        yield from (ability_entry(kind, ability) for ability in table.values())
    for name, ability in content.abilities.items():
        if ability.page and not any(name in table for table in tables.values()):
            yield ability_entry("ability", ability)


def ability_entry(kind: str, ability: Ability) -> Entry:
    bonuses = {str(name): bonus for name, bonus in ability.bonuses.items()}
    in_words = (f"{signed(by)} {bonus_words(name)}" for name, by in bonuses.items() if by)
    uses = (ability, *ability.parts)
    terms = {
        "Cost": _once([_cost(use) for use in uses]),
        "Resist": _once([_resist(use) for use in uses]),
        "Requires": _prerequisites(ability.requires),
        "Bonuses": ", ".join(in_words),
    }
    counted_bonuses = SPECIALTY_BONUSES if kind == "specialty" else ()
    return Entry(
        kind=kind,
        name=ability.name,
        group=ability.group.title() if kind == "specialty" else capital(ability.group),
        page=ability.page,
        summary=ability.summary,
        support=ability.support,
        terms=stated(terms),
        bonuses={name: bonuses.get(name, 0) for name in counted_bonuses},
        also=" ".join(part.name for part in ability.parts),
    )


def bonus_words(name: str) -> str:
    return _BONUS_WORDS.get(name, name)


def _once(words: list[str]) -> str:
    return "; ".join(filter(None, dict.fromkeys(words)))


def _cost(ability: Ability) -> str:
    return ability_terms(ability).replace(" · ", ", ")


def _resist(ability: Ability) -> str:
    if not ability.resist:
        return ""
    how = "tiers down" if ability.tiers_down or not ability.skill else "negates"
    return f"{capital(listed(ability.resist, 'or'))}, {how}"


def _prerequisites(needs: Requirements) -> str:
    words = [f"{skill.title()} {points}" for skill, points in needs.skills.items()]
    words += [f"{'AP' if stat == 'ap' else stat} {least}" for stat, least in needs.at_least.items()]
    words += [*needs.specialties, listed(needs.one_of, "or"), needs.other]
    words += [counted(needs.stances, "stance")] * bool(needs.stances)
    return ", ".join(filter(None, words))
