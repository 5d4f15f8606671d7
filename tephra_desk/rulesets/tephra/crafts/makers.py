"""What somebody knows how to make, and how much of it from scraps (p. 162)."""

from collections.abc import Iterable

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.derive import abilities_on
from tephra_desk.rulesets.tephra.crafts.articles import GUARDS, articles, craft_of, known_as
from tephra_desk.rulesets.tephra.crafts.content import Augment, Craft
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.seats import ARMORING
from tephra_desk.rulesets.tephra.sheet import Article, Sheet
from tephra_desk.rulesets.tephra.vocabulary import BonusName

_SKILL_FOR_MARQUE = (0, 5, 15, 25)


def marque_of(sheet: Sheet, craft: Craft) -> int:
    points = max(sheet.skills.get(craft.skill, 0), 0)
    return sum(points >= least for least in _SKILL_FOR_MARQUE)


def earned(sheet: Sheet, bonus: BonusName) -> int:
    """The "augments" or the "diy" of a stat block, whether built or typed."""
    return sum(ability.bonuses.get(bonus, 0) for ability in abilities_on(sheet))


def practises(sheet: Sheet, craft: Craft) -> bool:
    return craft.specialty in sheet.specialties


def augments_for(craft: Craft) -> dict[str, Augment]:
    """By name, in alphabetical order."""
    found: dict[str, Augment] = {}
    for each in book().augments.values():
        if each.group in craft.lists:
            found.setdefault(each.name, each)
    return dict(sorted(found.items()))


def open_to(sheet: Sheet) -> set[str]:
    """Augments of one name are learned once, whichever list they are on."""
    crafts = (craft for craft in book().crafts.values() if practises(sheet, craft))
    return {name for craft in crafts for name in augments_for(craft)}


def left_to_learn(sheet: Sheet) -> int:
    """Below zero when they know too many."""
    earned_so_far = earned(sheet, "augments")
    most = min(earned_so_far, len(open_to(sheet) | set(sheet.learned))) if earned_so_far else 0
    return most - len(sheet.learned)


def diy_allowance(sheet: Sheet, craft: Craft) -> int:
    score = min(earned(sheet, "diy"), len(craft.diy))
    return craft.diy[score - 1] if score > 0 and practises(sheet, craft) else 0


def diy_share(article: Article) -> int:
    if not article.diy or article.is_scrap:
        return 0
    return article.count if isinstance(article, Device) else 1


def diy_in_use(maker: str, craft: str, everyone: Iterable[Sheet]) -> int:
    """What is lent counts too, and shields count as armor. A machine is its owner's device."""
    crafts = GUARDS if craft in GUARDS else (craft,)
    everyone = list(everyone)
    owned = owned_among(everyone)
    return sum(
        diy_share(article)
        for sheet in everyone
        for slot, article in articles(sheet).items()
        if (article.maker or sheet.name) == maker
        and craft_of(article) in crafts
        and slot != "machine"
        and not (sheet.machine and craft == ARMORING and known_as(article) in owned)
    )


def owned_among(everyone: Iterable[Sheet]) -> set[tuple[str, str]]:
    people = (sheet for sheet in everyone if not sheet.machine)
    return {known_as(article) for sheet in people for article in articles(sheet).values()}
