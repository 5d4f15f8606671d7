"""Where a design departs from the book, and why. Nothing here forbids anything."""

from collections.abc import Iterator

from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.legality import unmet
from tephra_desk.rulesets.tephra.crafts import designs, makers
from tephra_desk.rulesets.tephra.crafts.articles import (
    ARMOR,
    SHIELDS,
    articles,
    craft_of,
    is_packed,
)
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.designs import stem
from tephra_desk.rulesets.tephra.crafts.wording import numeral
from tephra_desk.rulesets.tephra.sheet import Article, Sheet, Weapon
from tephra_desk.rulesets.tephra.vocabulary import Ability

_WEAPON_ABILITIES, _OTHER_FITTINGS = 3, 1
_INHERENT = ("polearm", "flexible", "throwing", "double-barreled")
_MATERIALS = {  # By craft and form, where not every material will do (pp. 80, 243).
    (ARMOR, "minimal"): ("metal", "wood", "organic", "textile"),
    (ARMOR, "light"): ("metal", "wood", "organic", "textile"),
    (ARMOR, "medium"): ("metal", "wood", "organic"),
    (ARMOR, "heavy"): ("metal", "wood", "organic"),
    (ARMOR, "super-heavy"): ("metal",),
    ("armoring", "medium"): ("metal", "wood", "organic"),
    ("armoring", "heavy"): ("metal", "wood"),
    ("armoring", "super-heavy"): ("metal", "wood"),
}


def flaws(article: Article, maker: Sheet | None) -> list[str]:
    """With no maker, it is bought, and only the item itself is judged."""
    found = list(_of_the_maker(article, maker)) if maker else []
    if (over := -designs.slots_free(article, maker)) > 0:
        found.append(f"It has {counted(over, 'slot')} too few.")
    form = designs.form_of(article)
    if (
        article.material not in (allowed := _MATERIALS.get((craft_of(article), form), ()))
        and allowed
    ):
        found.append(f"{capital(form)} {craft_of(article)} is made of {listed(allowed, 'or')}.")
    for name, augment in designs.augments_on(article).items():
        lacking = unmet_for_augment(augment, article, maker)
        if article.augments[name] not in augment.marques:
            lacking.append(
                f"it exists only at marque {listed(map(numeral, augment.marques), 'or')}"
            )
        found += [f"{name}: {'; '.join(lacking)}."] * bool(lacking)
    for name, fitting in designs.fittings_on(article).items():
        lacking = unmet_for_fitting(fitting, article) + _of_a_combination(name, article)
        found += [f"{name}: {'; '.join(lacking)}."] * bool(lacking)
    if article.fittings and fittings_free(article) < 0:
        found.append(f"It has {counted(-fittings_free(article), 'fitting')} too many.")
    return found


def flaws_for_bearer(article: Article, bearer: Sheet, slot: str, maker: Sheet | None) -> list[str]:
    """`slot` is where it is now, if the bearer has it already."""
    craft, found = craft_of(article), []
    others = [each for at, each in articles(bearer).items() if at != slot]
    if craft == "essence" and any(craft_of(each) == craft for each in others):
        found.append(f"The slots are {bearer.name}'s own: change the essence already there.")
    if designs.slots_free(article, maker, bearer) < 0 <= designs.slots_free(article, maker):
        found.append(f"With Depleted Essence, {bearer.name} has 1 slot too few.")
    for_another = maker and maker.name != bearer.name and not bearer.machine
    if craft in ("essence", "prosthetics") and article.grade == "beta" and for_another:
        found.append("A beta fits only its maker.")
    for name, augment in designs.augments_on(article).items():
        found += [f"{name}: {why}." for why in unmet_by_the_body(augment, article, bearer, slot)]
    return found


def unmet_by_the_body(augment: Augment, article: Article, bearer: Sheet, slot: str) -> list[str]:
    if not (wanted := augment.body_needs_one_of):
        return []
    worn = (each for at, each in articles(bearer).items() if at != slot and not is_packed(at))
    has = {stem(name) for each in (article, *worn) for name in each.augments}
    return [f"it needs a {listed(wanted, 'or')} somewhere on the body"] * has.isdisjoint(wanted)


def unmet_for_augment(augment: Augment, article: Article, maker: Sheet | None) -> list[str]:
    lacking = _unmet_by_the_item(augment, article)
    if maker:
        if augment.name not in maker.learned:
            lacking.append(f"{maker.name} has not learned it")
        lacking += unmet_to_learn(maker, augment)
    return lacking


def unmet_to_learn(sheet: Sheet, augment: Augment) -> list[str]:
    return unmet(sheet, Ability(name=augment.name, requires=augment.requires, repeatable=True))


def unmet_for_fitting(fitting: Augment, article: Article) -> list[str]:
    lacking = _unmet_by_the_item(fitting, article)
    if isinstance(article, Weapon) and (article.natural or article.kind == "unarmed"):
        lacking.append("what is unarmed cannot be customized")
    return lacking


def fittings_for(article: Article) -> dict[str, Augment]:
    kind = "weapon" if isinstance(article, Weapon) else craft_of(article)
    return {
        name: fitting
        for name, fitting in book().fittings.items()
        if fitting.group.removesuffix("s") == kind.removesuffix("s")
    }


def fittings_free(article: Article) -> int:
    """A weapon's own variants count against its three."""
    if isinstance(article, Weapon):
        inherent = sum(variant in _INHERENT for variant in article.variants)
        return _WEAPON_ABILITIES - inherent - len(article.fittings)
    return _OTHER_FITTINGS * (article.craft in (ARMOR, SHIELDS)) - len(article.fittings)


def _unmet_by_the_item(augment: Augment, article: Article) -> list[str]:
    options = designs.options_on(article)
    has = {*map(stem, article.augments), *map(stem, article.fittings), *options}
    lacking = [f"it needs {name}" for name in augment.needs if name not in has]
    if augment.needs_one_of and has.isdisjoint(augment.needs_one_of):
        lacking.append(f"it needs {listed(augment.needs_one_of, 'or')}")
    shapes = {craft_of(article), designs.form_of(article), article.material, *has}
    lacking += [f"it does not go with {name}" for name in augment.excludes if name in shapes]
    if augment.fits and shapes.isdisjoint(augment.fits):
        lacking.append(f"it is only for {listed(augment.fits, 'or')}")
    return lacking


def _of_a_combination(name: str, article: Article) -> list[str]:
    if stem(name) != "Combination" or not isinstance(article, Weapon):
        return []
    is_small = article.kind.startswith("light") or "throwing" in article.variants
    mismatched = is_small != designs.choice_in(name).startswith("light")
    return ["light and throwing weapons combine only with each other"] * mismatched


def _of_the_maker(article: Article, maker: Sheet) -> Iterator[str]:
    craft = designs.craft_behind(article)
    grades = {"usual": (), "beta": (craft.beta,), "prototype": (craft.beta, craft.prototype)}
    options = (name for name in designs.options_on(article) if name in book().specialties)
    extra_limb = "Nerve Crafting" * designs.form_of(article).startswith("extra")
    wanted = (craft.specialty, *grades[article.grade], *options, extra_limb)
    if lacking := [name for name in wanted if name and name not in maker.specialties]:
        yield f"{maker.name} lacks {listed(lacking)}."
    marque = makers.marque_of(maker, craft)
    if designs.top_marque(article) > marque:
        points = maker.skills.get(craft.skill, 0)
        yield f"With {craft.skill} {points}, {maker.name} works at marque {numeral(marque)}."
