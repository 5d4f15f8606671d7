"""Experience, money, gear and loot for members of the party."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.report import Gain, LogLine
from tephra_desk.prep import party
from tephra_desk.prep.game import Award, Game
from tephra_desk.prep.records import ENCOUNTERS, MEMBERS, SPOILS, Records, Reward, Spoils
from tephra_desk.prep.takings import in_words
from tephra_desk.saga.history import Change
from tephra_desk.stage import Chore
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Combatant, Fight, Veteran


def spoils_of(documents: Records, fight_id: str) -> Spoils:
    return documents.get(SPOILS, f"{fight_id}/spoils") or Spoils()


def noting(documents: Records, fight_id: str, spoils: Spoils) -> Change:
    return documents.change(SPOILS, f"{fight_id}/spoils", spoils)


def give(documents: Records, awards: Sequence[tuple[Veteran, Award]], *more: Change) -> Chore:
    changes, log, names = list(more), [], party.names(documents)
    for member, award in awards:
        name = names[member.origin]
        after, gain = _awarded(documents.game, name, member.sheet, award)
        if after != member.sheet:
            saved = replace(member, sheet=after, origin="")
            changes.append(documents.change(MEMBERS, member.origin, saved))
            log.append(LogLine(name, f"{in_words(documents.game, gain)}.", "award", gain=gain))
    if not log:
        raise RefusedError("That changes nothing.")
    return Chore(changes, tuple(log))


def lootable(
    documents: Records, fight_id: str, fight: Fight, *, again: bool = False
) -> list[Combatant]:
    """With `again`, also those on whom something was left."""
    spoils = spoils_of(documents, fight_id)
    done = set(spoils.looted) - {who for who, _ in spoils.left_behind if again}
    return [
        one
        for one in fight.combatants
        if not (one.with_party or one.is_waiting or one.id in done)
        and (not one.in_play or documents.game.is_beaten(one))
    ]


def is_decided(game: Game, fight: Fight) -> bool:
    """It is over, or no foe is standing or still to come."""
    return fight.phase == "over" or not any(
        one.is_waiting or (one.in_play and not (one.is_fallen or game.is_beaten(one)))
        for one in fight.combatants
        if one.allegiance == "foe" and not one.is_passive
    )


def promised(documents: Records, fight_id: str, fight: Fight) -> Reward:
    """What is still to be given of the encounter's reward, once the fight is decided."""
    encounter, spoils = documents.get(ENCOUNTERS, fight.encounter), spoils_of(documents, fight_id)
    if spoils.rewarded:
        return spoils.held_back
    if encounter is None or not is_decided(documents.game, fight):
        return Reward()
    return Reward(encounter.experience, encounter.money, encounter.treasure)


def left_of(reward: Reward, experience: int, money: int, item: str) -> Reward:
    """What is taken away from the party does not add to it."""
    return Reward(
        max(reward.experience - max(experience, 0), 0),
        max(reward.money - max(money, 0), 0),
        "" if reward.treasure.casefold() in item.casefold() else reward.treasure,
    )


def has_hoard(documents: Records, fight_id: str, fight: Fight) -> bool:
    """Whether the encounter has loot of its own that has not been taken."""
    encounter = documents.get(ENCOUNTERS, fight.encounter)
    taken = spoils_of(documents, fight_id).loot_taken
    return encounter is not None and not taken and documents.game.has_hoard(encounter)


def shares(money: int, among: int) -> list[int]:
    """The odd coins go to the first."""
    each, odd = divmod(money, among)
    return [each + (place < odd) for place in range(among)]


def _awarded(game: Game, name: str, sheet: Profile, award: Award) -> tuple[Profile, Gain]:
    if sheet.money + award.money < 0:
        raise RefusedError(f"{name} has {game.in_coins(sheet.money)}, which is too little.")
    after, more, results = game.awarded(sheet, award)
    after = replace(after, money=after.money + award.money, gear=after.gear + award.gear)
    return after, Gain(award.experience, award.money, (*more, *award.gear), tuple(results))
