"""The 22 skills, under the attributes that they add up to."""

from tephra_desk.rulesets.tephra.terms import Attribute

SKILLS_UNDER: dict[Attribute, tuple[str, ...]] = {
    "brute": ("brawl", "frenzy", "overpower", "resilience"),
    "cunning": ("espionage", "expertise", "showmanship", "tactical"),
    "dexterity": ("ace", "agility", "marksmanship", "swashbuckling"),
    "spirit": ("faith", "grace", "luck", "shamanism"),
    "sciences": ("alchemy", "armsmith", "automata", "bio-flux", "engineer", "gadgetry"),
}
SKILLS = tuple(skill for skills in SKILLS_UNDER.values() for skill in skills)
