"""The 22 skills, under the attributes that they add up to, and as people type them."""

import re

from tephra_desk.exchange.tephra.imports.typed import folded, key_of
from tephra_desk.rulesets.tephra.terms import Attribute

SKILLS_UNDER: dict[Attribute, tuple[str, ...]] = {
    "brute": ("brawl", "frenzy", "overpower", "resilience"),
    "cunning": ("espionage", "expertise", "showmanship", "tactical"),
    "dexterity": ("ace", "agility", "marksmanship", "swashbuckling"),
    "spirit": ("faith", "grace", "luck", "shamanism"),
    "sciences": ("alchemy", "armsmith", "automata", "bio-flux", "engineer", "gadgetry"),
}
SKILLS = tuple(skill for skills in SKILLS_UNDER.values() for skill in skills)
_BY_KEY = {key_of(skill): skill for skill in SKILLS}
_WITH_POINTS = re.compile(
    r"([^\W\d_]++(?:[ '-][^\W\d_]++)*+)[ :=]*+(\+ ?\d{1,9}|-?\d{1,9})(?:$| ?[/|&] ?| and | )"
)


def skills_in(entry: str) -> list[tuple[str, int]]:
    """Such as "Brawl +2", or "Brawl 2 / Ace 1". Empty unless all of it is understood."""
    text, skills, start = folded(entry).removesuffix("."), [], 0
    while found := _WITH_POINTS.match(text, start):
        name, start = found[1].removeprefix("and "), found.end()
        skills.append((_BY_KEY.get(key_of(name), name), int(found[2].replace(" ", ""))))
    return skills if start == len(text) else []
