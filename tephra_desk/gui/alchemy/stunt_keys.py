"""Each stunt's key, which is the same whoever has rolled and whatever else is on offer."""

from functools import cache
from string import ascii_uppercase

from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.fighting.stunts import CALLED_POINTS
from tephra_desk.rulesets.alchemy.terms import StuntTable

_POINTS = ("X", "Alt+X")
_ATTACK, _SPELL, _TEST = "BCFJKMOPTWY", "ABCFGJMOPTWY", "BGHMNOSTW"
# The tables that are on offer together, and the letters that their card has other uses for.
_TOGETHER: dict[tuple[StuntTable, ...], str] = {
    ("combat", "advanced-combat", "firearm", "grenade", "divine"): _ATTACK,
    ("magic", "advanced-magic", "divine"): _SPELL,
    ("ship",): _ATTACK,
    ("initiative", "ship-initiative"): "M",
    ("exploration",): _TEST,
    ("roleplaying",): _TEST,
    ("chase",): _TEST,
    ("research",): _TEST,
}


@cache
def keys_for(name: str) -> tuple[str, ...]:
    """Its own, and then those that no stunt beside it owns, so that no key changes its meaning."""
    usual = _usual()
    own = _POINTS if name == CALLED_POINTS else (usual[name],) if name in usual else ()
    beside = [tables for tables in _TOGETHER if name in _names(tables)]
    unlisted = "initiative" if name == CALLED_POINTS else "divine"  # Or attacks and spells.
    beside = beside or [tables for tables in _TOGETHER if unlisted in tables]
    owned = {usual[each] for tables in beside for each in _names(tables)}
    owned.update(_POINTS, *(_TOGETHER[tables] for tables in beside))
    return (*own, *(key for key in _wished(name) if key not in owned))


@cache
def _usual() -> dict[str, str]:
    usual: dict[str, str] = {}
    for tables, reserved in _TOGETHER.items():
        used = {*reserved, *_POINTS, *(usual[name] for name in _names(tables) if name in usual)}
        for table in tables:
            # Initials are given out first, so that as many as can be have theirs.
            for most in (1, None):
                for name in (each for each in _names((table,)) if each not in usual):
                    if key := next((each for each in _wished(name)[:most] if each not in used), ""):
                        usual[name] = key
                        used.add(key)
    return usual


def _names(tables: tuple[StuntTable, ...]) -> list[str]:
    return [stunt.name for table in tables for stunt in book().stunts_of(table)]


def _wished(name: str) -> list[str]:
    """Alt and a letter serves when the letters have run out."""
    initials = "".join(word[0] for word in name.split())
    letters = [c for c in (initials + name).upper() + ascii_uppercase if c in ascii_uppercase]
    return [*letters, *(f"Alt+{letter}" for letter in letters)]
