"""Names that come in as written, where the desk would act on one that it knew."""

from collections.abc import Iterator
from functools import cache

from tephra_desk.exchange.tephra.imports.reading import Found
from tephra_desk.exchange.tephra.imports.skills import SKILLS
from tephra_desk.exchange.tephra.imports.typed import excerpt, folded, key_of
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.races import races
from tephra_desk.rulesets.tephra.sheet import Sheet

_ABILITIES = {"specialties": "specialty", "traits": "trait", "stories": "story"}
_BODY_MARKS = ("wings", "fourlegged")  # The book's animals list their shape (p. 82).
_ONLY_DESCRIBE = ("large", "innatesenseofdirection")
_RULED_TAGS = ("automaton", "vehicle", "satyr", "mounted")


def unknown_names(found: Found) -> list[str]:
    """A remark on each. A built character's are among the flaws of its build."""
    place = f" ({found.where})" * bool(found.where)
    remarks = []
    for what, name in () if found.sheet.build else _unknown(found.sheet):
        spelled = _spellings().get((what, key_of(name)))
        hint = f"; it knows {excerpt(spelled)}" if spelled else ""
        remarks.append(
            f"The desk does not know the {what} {excerpt(name)}{place}, so it has no effect{hint}"
        )
    return remarks


def unknown_race(race: str) -> list[str]:
    """A race is only a word of the description, by which some rules go."""
    if not race or {*folded(race).split()} & {*map(folded, races())}:
        return []
    return [f"{excerpt(race)} is no race of the book, and only joins the description"]


def _unknown(sheet: Sheet) -> Iterator[tuple[str, str]]:
    for field, what in _ABILITIES.items():
        for name in getattr(sheet, field):
            is_shape = sheet.body != "humanoid" and key_of(name) in _BODY_MARKS
            is_hide = bool(sheet.soak) and key_of(name) == "naturalarmor"
            describes = is_shape or is_hide or key_of(name) in _ONLY_DESCRIBE
            if not (describes or book().ability(sheet, field, name)):
                yield what, name
    yield from (("skill", name) for name in sheet.skills if name not in SKILLS)
    for tag in sheet.tags:
        if key_of(tag) in _RULED_TAGS and tag not in _RULED_TAGS:
            yield "tag", tag


@cache
def _spellings() -> dict[tuple[str, str], str]:
    known = {what: (*book().abilities, *getattr(book(), f)) for f, what in _ABILITIES.items()}
    known["tag"] = _RULED_TAGS
    return {(what, key_of(name)): name for what, names in known.items() for name in names}
