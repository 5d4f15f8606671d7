"""The saga's own specialties, traits, statuses and gear. A sheet holds copies of what it uses."""

from msgspec.structs import replace

from tephra_desk.prep.records import BREWS, BrewKind
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.saga.documents import Documents

FIELDS: dict[BrewKind, str] = {"specialty": "specialties", "trait": "traits", "story": "stories"}


def abilities(documents: Documents) -> dict[str, list[Ability]]:
    """By the sheet's field that can name them."""
    brews = documents.all(BREWS).values()
    return {field: [b.rule for b in brews if b.kind == kind] for kind, field in FIELDS.items()}


def embedded(documents: Documents, sheet: Sheet) -> Sheet:
    """With copies of the saga's abilities that it names. Those from another saga are kept."""
    names = {name.partition(" (")[0] for f in FIELDS.values() for name in getattr(sheet, f)}
    own = (ability for found in abilities(documents).values() for ability in found)
    known = {ability.name: ability for ability in (*sheet.homebrew, *own)}
    return replace(sheet, homebrew=tuple(known[name] for name in known if name in names))
