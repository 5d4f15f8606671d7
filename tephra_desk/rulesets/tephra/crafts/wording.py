"""Crafted items in words, for the stat block and for print."""

from collections.abc import Iterator

from tephra_desk.core.wording import capital, counted
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.articles import (
    ARMOR,
    SHIELDS,
    articles,
    craft_of,
    is_crafted,
    is_packed,
    label_of,
)
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.rewards import COINS
from tephra_desk.rulesets.tephra.sheet import Article, Sheet
from tephra_desk.rulesets.tephra.terms import TOP_TIER

_NUMERALS = ("I", "II", "III", "IV")


def numeral(marque: int) -> str:
    return _NUMERALS[marque - 1]


def in_princes(dukes: int) -> str:
    """The crafts are priced in princes, however large the sum."""
    princes, odd = divmod(abs(dukes), COINS["prince"])
    words = [f"{princes:,} prince{'s' * (princes > 1)}"] * bool(princes)
    words += [counted(odd, "duke")] * bool(odd)
    return "−" * (dukes < 0) + (", ".join(words) or "nothing")


def title_of(article: Article) -> str:
    count = ""
    if isinstance(article, Device) and (article.count != 1 or _is_spent(article)):
        count = f" ×{article.left}" + f" of {article.count}" * bool(article.used)
    return capital(label_of(article)) + count


def state_of(article: Article, slot: str = "", bearer: str = "") -> list[str]:
    """All but its augments and fittings, the worst news first."""
    words = [article.condition * (article.condition != "intact"), "scrap" * article.is_scrap]
    words += ["packed" * is_packed(slot), article.grade * (article.grade != "usual")]
    if isinstance(article, Device):
        words.append(f"marque {numeral(article.marque)}" * _shows_marque(article))
        if article.craft not in (ARMOR, SHIELDS) and article.form not in article.name.lower():
            words.append(article.form)
        words += article.options
        words.append(f"{article.used} used" * (article.count == 1 and _has_charges(article)))
    lent = article.maker not in ("", bearer)
    if article.diy:
        words.append(f"DIY of {article.maker}" if lent else "DIY")
        words.append("due back" * (article.away > 0 and not article.is_scrap))
    elif lent and article.grade == "beta":
        words.append(f"by {article.maker}")
    words.append(f"{counted(article.fights, 'fight')} unserviced" * bool(article.fights))
    return [each for each in words if each]


def parts_of(article: Article) -> dict[str, str]:
    """Each augment with its marque, and each fitting, and what it does."""
    content, found = book(), {}
    for name, marque in article.augments.items():
        augment = content.augment(craft_of(article), name)
        graded = augment is None or len(augment.marques) > 1
        found[name + f" {numeral(marque)}" * graded] = augment.summary if augment else ""
    for name in article.fittings:
        fitting = content.fittings.get(name.partition(" (")[0])
        found[name] = fitting.summary if fitting else ""
    return found


def in_a_line(article: Article, slot: str = "", bearer: str = "") -> str:
    details = ", ".join([*parts_of(article), *state_of(article, slot, bearer)])
    return title_of(article) + f" ({details})" * bool(details)


def worth_listing(sheet: Sheet) -> Iterator[tuple[str, Article]]:
    """What the stat block's lines for attacks and guard do not tell in full."""
    return ((s, each) for s, each in articles(sheet).items() if is_crafted(each) or is_packed(s))


def kits_of(sheet: Sheet) -> list[str]:
    return [f"{skill} kit ({counted(uses, 'use')})" for skill, uses in sheet.kits.items()]


def beta_terms(article: Article, marque: int) -> str:
    if article.grade != "beta":
        return ""
    if marque == TOP_TIER:
        return "Only its maker can use a beta of marque IV."
    return f"Anybody but its maker needs tier {marque + 1} sciences to use this beta."


def _shows_marque(device: Device) -> bool:
    return len(set(book().crafts[device.craft].price)) > 1


def _is_spent(device: Device) -> bool:
    return bool(device.used) and book().crafts[device.craft].consumed


def _has_charges(device: Device) -> bool:
    return bool(device.used) and not _is_spent(device)
