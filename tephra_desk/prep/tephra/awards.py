"""Stories and crafted items, as awards and as loot."""

from msgspec.structs import replace

from tephra_desk.prep import game
from tephra_desk.prep.awards import spoils_of
from tephra_desk.prep.records import Records
from tephra_desk.prep.tephra.records import ENCOUNTERS
from tephra_desk.rulesets.tephra import rewards
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import articles, wording
from tephra_desk.rulesets.tephra.gear import UNARMED
from tephra_desk.rulesets.tephra.sheet import Article, Goods, Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Combatant, Fight


class Award(game.Award, frozen=True):
    story: str = ""
    items: tuple[Article, ...] = ()


def awarded(sheet: Sheet, award: game.Award) -> tuple[Sheet, list[str], list[str]]:
    after, gains = sheet, []
    if isinstance(award, Award):
        if award.story and award.story not in sheet.stories:
            after = replace(after, stories=(*sheet.stories, award.story))
            gains.append(f"the story {award.story}")
        for item in award.items:
            after = _stowed(after, item)
        gains += map(wording.title_of, award.items)
    if not award.experience:
        return after, gains, []
    after = rewards.with_experience(after, award.experience)
    level = f"is now level {after.level}" + f", with {after.ap} AP" * (after.ap != sheet.ap)
    return after, gains, [level] * (after.level != max(sheet.level, 1))


def hoard(documents: Records, fight_id: str, fight: Fight) -> Goods:
    """The encounter's own loot, until it has been taken."""
    encounter = documents.get(ENCOUNTERS, fight.encounter)
    taken = spoils_of(documents, fight_id).loot_taken
    return encounter.loot if encounter and not taken else Goods()


def arms_and_armor(sheet: Sheet) -> list[str]:
    """Those of which there is only a name to tell."""
    return [articles.label_of(each) for each in _loose(sheet) if not articles.is_crafted(each)]


def crafted_items(one: Combatant) -> list[Article]:
    """Each remembers its maker, so that a beta or a DIY item does not become the finder's own."""
    crafted = [each for each in _loose(one.sheet) if articles.is_crafted(each)]
    return [
        replace(each, maker=each.maker or one.name) if each.diy or each.grade == "beta" else each
        for each in crafted
    ]


def _loose(sheet: Sheet) -> list[Article]:
    def can_be_taken(slot: str, item: Article) -> bool:
        if isinstance(item, Weapon):
            return not (item.natural or item.kind == UNARMED)
        spent = book().crafts[item.craft].consumed and not item.left
        return not (spent or slot == "machine" or item.craft == "essence")

    return [item for slot, item in articles.articles(sheet).items() if can_be_taken(slot, item)]


def _stowed(sheet: Sheet, item: Article) -> Sheet:
    """Nobody finds themselves holding or wearing what they have only picked up."""
    if isinstance(item, Weapon):
        return articles.with_article(sheet, replace(item, stowed=True))
    is_worn = book().crafts[item.craft].acts == "worn" and item.craft != "trinkets"
    return articles.with_article(sheet, item, packed=is_worn)
