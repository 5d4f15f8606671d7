"""The shapes that an item can take, and the slots that it has (pp. 162-163)."""

from typing import Any, get_args

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.articles import ARMOR, SHIELDS, craft_of, guard_name
from tephra_desk.rulesets.tephra.crafts.content import Augment, Craft
from tephra_desk.rulesets.tephra.crafts.made import Device, Material
from tephra_desk.rulesets.tephra.crafts.makers import marque_of
from tephra_desk.rulesets.tephra.sheet import Article, Sheet, Weapon
from tephra_desk.table.terms import LONGEST_NAME

TRINKETS = "trinkets"
USUAL_SLOTS, BETA_SLOTS = 3, 2
_AUTOMATONS = dict.fromkeys(("steamers", "fuse boxes", "clockworks"), "automatons")
_WEAPONS = {"firearms": "firearms", "crossbows": "firearms", "melee weapons": "weapons"}
_WEAPONS |= {"bows": "weapons"}
# The specialties that add a spare slot for each of the maker's marques.
_DEPLETED = "Depleted Essence"
_SPARE_SLOTS = {
    craft: f"Interchangeable Parts ({kind})" for craft, kind in (_WEAPONS | _AUTOMATONS).items()
} | {"bio-zappers": "Extra Settings"}


def craft_behind(article: Article) -> Craft:
    return book().crafts[craft_of(article)]


def stem(name: str) -> str:
    """Less the choice in brackets."""
    return name.partition(" (")[0]


def choice_in(name: str) -> str:
    return name.partition(" (")[2].removesuffix(")")


def forms_of(craft: str) -> list[str]:
    content = book()
    if craft in _WEAPONS:
        kinds = (kind for kind in content.weapons if kind != gear.UNARMED)
        return [kind for kind in kinds if craft_of(Weapon(kind)) == craft]
    own = {ARMOR: list(content.armor), SHIELDS: list(content.deflectors)}
    return [form for form in own.get(craft, list(content.crafts[craft].forms)) if form != "none"]


def form_of(article: Article) -> str:
    return article.kind if isinstance(article, Weapon) else article.form


def materials_of(craft: Craft) -> list[Material]:
    """None, where it makes no difference."""
    return [material for material in get_args(Material) if material in craft.slots]


def options_for(article: Article) -> list[str]:
    if isinstance(article, Weapon):
        return gear.variants_for(article.kind)
    return list(craft_behind(article).options)


def options_on(article: Article) -> tuple[str, ...]:
    return article.variants if isinstance(article, Weapon) else article.options


def blank(craft: str) -> Article:
    forms = forms_of(craft)
    form = next((each for each in forms if each.startswith("medium")), next(iter(forms), ""))
    if craft in _WEAPONS:
        return Weapon(form)
    device = Device(craft=craft, name=craft, form=form)
    return replace(device, name=usual_name(device))


def reshaped(article: Article, form: str) -> Article:
    if isinstance(article, Device):
        return replace(article, form=form)
    variants = tuple(each for each in article.variants if each in gear.variants_for(form))
    return replace(article, kind=form, variants=variants, hands=None)


def with_options(article: Article, options: tuple[str, ...]) -> Article:
    changes: dict[str, Any] = {"variants" if isinstance(article, Weapon) else "options": options}
    return replace(article, **changes)


def usual_name(device: Device) -> str:
    craft, first = device.craft, stem(next(iter(device.augments), ""))
    one = craft[:-2] if craft.endswith(("ses", "xes")) else craft.removesuffix("s")
    if craft in (ARMOR, SHIELDS):
        return guard_name(craft, device.form)
    if craft == TRINKETS and first:
        return first
    if craft == "prosthetics":
        return capital(f"{one} {device.form}")
    return capital(f"{first * book().crafts[craft].consumed} {one}".strip())[:LONGEST_NAME]


def top_marque(article: Article) -> int:
    own = article.marque if isinstance(article, Device) else 1
    return max([own, *article.augments.values()])


def nearest_marque(augment: Augment, marque: int) -> int:
    return max((each for each in augment.marques if each <= marque), default=min(augment.marques))


def augments_on(article: Article) -> dict[str, Augment]:
    """By the name on the item, with any choice."""
    found = ((name, book().augment(craft_of(article), name)) for name in article.augments)
    return {name: augment for name, augment in found if augment}


def fittings_on(article: Article) -> dict[str, Augment]:
    known = book().fittings
    return {name: known[stem(name)] for name in article.fittings if stem(name) in known}


def usual_slots(article: Article) -> int:
    craft = craft_behind(article)
    if craft_of(article) == TRINKETS:
        return 1
    return craft.slots.get(article.material, min(craft.slots.values(), default=USUAL_SLOTS))


def slots_of(article: Article, maker: Sheet | None, bearer: Sheet | None = None) -> list[Modifier]:
    craft = craft_behind(article)
    found = [Modifier(article.material if craft.slots else "as usual", usual_slots(article))]
    if article.grade != "usual":
        found.append(Modifier(article.grade, BETA_SLOTS))
    if bearer and craft_of(article) == "essence" and _DEPLETED in bearer.traits:
        found.append(Modifier(_DEPLETED, -1))
    spare = _SPARE_SLOTS.get(craft_of(article), "")
    if maker and spare in maker.specialties:
        found.append(Modifier(stem(spare), marque_of(maker, craft)))
    return found


def slots_taken(article: Article) -> int:
    options = craft_behind(article).options
    taken = sum(augment.slots for augment in augments_on(article).values())
    return taken + sum(options.get(name, 0) for name in options_on(article))


def slots_free(article: Article, maker: Sheet | None, bearer: Sheet | None = None) -> int:
    return total(slots_of(article, maker, bearer)) - slots_taken(article)
