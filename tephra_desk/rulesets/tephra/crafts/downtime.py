"""What downtime does to crafted items (p. 162)."""

from msgspec.structs import replace

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.articles import articles, craft_of, label_of, replaced
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Article
from tephra_desk.rulesets.tephra.state import Combatant, Fight

# These cannot be handed back, so they are in their maker's care while the two are together.
_PART_OF_THE_BODY = ("essence", "prosthetics")


def pass_downtime(scene: Scene, who: int) -> None:
    sheet = scene[who].sheet
    news: dict[str, list[str]] = {}
    for slot, old in articles(sheet).items():
        new = _after_downtime(old, tended=_is_tended(scene, scene[who], old))
        if new != old:
            sheet = replaced(sheet, slot, new)
            news.setdefault(_what_happened(old, new), []).append(label_of(old))
    if news:
        scene.change(who, sheet=sheet)
    for words, labels in news.items():
        scene.say(who, words.format(listed(labels)), "result")


def could_build(one: Combatant, other: Combatant) -> bool:
    machine = other.sheet.machine
    return bool(machine and book().crafts[machine.craft].specialty in abilities_of(one))


def repairer_of(fight: Fight, machine: Combatant) -> Combatant | None:
    friends = (c for c in fight.combatants if c.in_play and c.allegiance == machine.allegiance)
    return next((each for each in friends if could_build(each, machine)), None)


def is_made_by(article: Article, one: Combatant) -> bool:
    """With no maker named, it is the bearer's own work."""
    return article.maker in ("", one.name, one.sheet.name)


def _is_tended(scene: Scene, bearer: Combatant, article: Article) -> bool:
    if bearer.sheet.machine or craft_of(article) in _PART_OF_THE_BODY:
        return any(is_made_by(article, each) for each in scene.fight.combatants if not each.dead)
    return is_made_by(article, bearer)


def _after_downtime(article: Article, *, tended: bool) -> Article:
    """Charges come back to anybody; doses only from a maker's own scraps."""
    if article.diy and not (article.is_scrap and not tended):
        article = replace(article, away=0 if tended else article.away + 1)
    if isinstance(article, Device) and not article.is_scrap:
        consumed = book().crafts[article.craft].consumed
        if (article.diy and tended) or not consumed:
            return replace(article, used=0)
    return article


def _what_happened(old: Article, new: Article) -> str:
    if new.is_scrap:
        return "is left with scrap, for want of the maker's care: {}."
    if new.away > old.away:
        return "must return {} to the maker before the next downtime."
    return "puts {} in order." if new.away < old.away else "restocks {}."
