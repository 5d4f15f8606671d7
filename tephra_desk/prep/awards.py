"""Experience, money, stories, gear and loot for members of the party."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import LogLine
from tephra_desk.core.wording import listed, tallied
from tephra_desk.prep.records import MEMBERS, SPOILS, Spoils
from tephra_desk.rulesets.tephra import rewards
from tephra_desk.rulesets.tephra.gear import UNARMED
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.sheet import Sheet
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


def arms_and_armor(sheet: Sheet) -> list[str]:
    carried = [w.name or w.kind for w in sheet.weapons if not (w.natural or w.kind == UNARMED)]
    carried += [f"{sheet.armor} armor"] * (sheet.armor != "none")
    return carried + [sheet.deflector] * (sheet.deflector != "none")


def _awarded(sheet: Sheet, award: Award) -> Sheet:
    if sheet.money + award.dukes < 0:
        raise RefusedError(
            f"{sheet.name} has {rewards.in_coins(sheet.money)}, which is too little."
        )
    stories = tuple(dict.fromkeys(filter(None, (*sheet.stories, award.story))))
    sheet = replace(
        sheet, money=sheet.money + award.dukes, stories=stories, gear=sheet.gear + award.gear
    )
    return rewards.with_experience(sheet, award.experience) if award.experience else sheet


def _in_words(before: Sheet, after: Sheet, award: Award) -> str:
    gains = [f"{plain(award.experience)} experience"] * bool(award.experience)
    gains += [rewards.in_coins(award.dukes)] * (award.dukes > 0)
    gains += [f"the story {award.story}"] * (after.stories != before.stories)
    gains += tallied(award.gear)
    deeds = [f"gains {listed(gains)}"] * bool(gains)
    deeds += [f"pays {rewards.in_coins(-award.dukes)}"] * (award.dukes < 0)
    if after.level != max(before.level, 1) and award.experience:
        deeds.append(
            f"is now level {after.level}" + f", with {after.ap} AP" * (after.ap != before.ap)
        )
    return f"{'; '.join(deeds)}."
