"""Experience, money, stories, gear and loot for members of the party."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import LogLine
from tephra_desk.core.wording import listed, tallied
from tephra_desk.prep.records import ENCOUNTERS, MEMBERS, SPOILS, Spoils
from tephra_desk.rulesets.tephra import rewards
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import articles, wording
from tephra_desk.rulesets.tephra.gear import UNARMED
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.sheet import Article, Goods, Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Combatant, Fight, Veteran
from tephra_desk.saga.documents import Documents
from tephra_desk.saga.history import Change
from tephra_desk.stage import Chore


@dataclass(frozen=True)
class Award:
    experience: int = 0
    dukes: int = 0
    story: str = ""
    gear: tuple[str, ...] = ()
    items: tuple[Article, ...] = ()


def spoils_of(documents: Documents, fight_id: str) -> Spoils:
    return documents.get(SPOILS, f"{fight_id}/spoils") or Spoils()


def noting(documents: Documents, fight_id: str, spoils: Spoils) -> Change:
    return documents.change(SPOILS, f"{fight_id}/spoils", spoils)


def give(documents: Documents, awards: Sequence[tuple[Veteran, Award]], *more: Change) -> Chore:
    changes, log = list(more), []
    for member, award in awards:
        before, after = member.sheet, _awarded(member.sheet, award)
        if after != before:
            saved = replace(member, sheet=after, origin="")
            changes.append(documents.change(MEMBERS, member.origin, saved))
            log.append(LogLine(before.name, _in_words(before, after, award), "award"))
    if not log:
        raise RefusedError("That changes nothing.")
    return Chore(changes, tuple(log))


def lootable(documents: Documents, fight_id: str, fight: Fight) -> list[Combatant]:
    looted = spoils_of(documents, fight_id).looted
    return [
        one
        for one in fight.combatants
        if not (one.with_party or one.is_waiting or one.id in looted)
        and (not one.in_play or not one.wounds or flagged(one, "cannot-act"))
    ]


def hoard(documents: Documents, fight_id: str, fight: Fight) -> Goods:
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


def _awarded(sheet: Sheet, award: Award) -> Sheet:
    if sheet.money + award.dukes < 0:
        raise RefusedError(
            f"{sheet.name} has {rewards.in_coins(sheet.money)}, which is too little."
        )
    stories = tuple(dict.fromkeys(filter(None, (*sheet.stories, award.story))))
    sheet = replace(
        sheet, money=sheet.money + award.dukes, stories=stories, gear=sheet.gear + award.gear
    )
    for item in award.items:
        sheet = _stowed(sheet, item)
    return rewards.with_experience(sheet, award.experience) if award.experience else sheet


def _stowed(sheet: Sheet, item: Article) -> Sheet:
    """Nobody finds themselves holding or wearing what they have only picked up."""
    if isinstance(item, Weapon):
        return articles.with_article(sheet, replace(item, stowed=True))
    is_worn = book().crafts[item.craft].acts == "worn" and item.craft != "trinkets"
    return articles.with_article(sheet, item, packed=is_worn)


def _in_words(before: Sheet, after: Sheet, award: Award) -> str:
    gains = [f"{plain(award.experience)} experience"] * bool(award.experience)
    gains += [rewards.in_coins(award.dukes)] * (award.dukes > 0)
    gains += [f"the story {award.story}"] * (after.stories != before.stories)
    gains += tallied([*award.gear, *map(wording.title_of, award.items)])
    deeds = [f"gains {listed(gains)}"] * bool(gains)
    deeds += [f"pays {rewards.in_coins(-award.dukes)}"] * (award.dukes < 0)
    if after.level != max(before.level, 1) and award.experience:
        deeds.append(
            f"is now level {after.level}" + f", with {after.ap} AP" * (after.ap != before.ap)
        )
    return f"{'; '.join(deeds)}."
