"""Prepared encounters, and launching them as fights."""

from itertools import count
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice
from tephra_desk.prep import library, party
from tephra_desk.prep.records import ENCOUNTERS, FIGHTS, Encounter, Records
from tephra_desk.saga.documents import new_id
from tephra_desk.saga.history import Change
from tephra_desk.stage import Chore, narrated
from tephra_desk.table.carry_over import as_new, with_sheets
from tephra_desk.table.commands import NewFight
from tephra_desk.table.state import Fight
from tephra_desk.table.terms import LONGEST_NAME

SHELF = "encounters"


class Prepared(Struct, frozen=True):
    """One encounter. Its NPCs follow their library entries, until they are edited here."""

    documents: Records
    id: str
    shelf = SHELF

    @property
    def scope(self) -> str:
        return self.id

    @property
    def encounter(self) -> Encounter:
        return self.documents.get(ENCOUNTERS, self.id) or _blank(self.documents, "New encounter")

    def read(self) -> Fight:
        fight = self.encounter.fight
        sheets = library.sheets_behind(self.documents, fight)
        return with_sheets(fight, sheets, self.documents.game.rules.scene_type)

    def near(self, key: str) -> "Prepared":
        return choose(self.documents, key, self.id)

    def changes(self, before: Fight, after: Fight) -> list[Change]:
        sheets = {one.id: one.sheet for one in before.combatants}
        combatants = tuple(
            one if sheets.get(one.id, one.sheet) == one.sheet else replace(one, origin="")
            for one in after.combatants
        )
        fight = replace(after, combatants=combatants)
        return [self.documents.change(ENCOUNTERS, self.id, replace(self.encounter, fight=fight))]

    def amended(self, label: str, **fields: Any) -> Chore:
        change = self.documents.change(ENCOUNTERS, self.id, replace(self.encounter, **fields))
        return Chore([change], (), self.id, label=label)

    def launch(self) -> NewFight:
        """The game's own kind of the command, so that it can be sent to another process."""
        fight, members = self.read(), party.living(self.documents)
        game = self.documents.game
        kept = {m.sheet.name for m in party.members(self.documents) if not game.is_person(m.sheet)}
        # The party's ship or machine comes as it stands and once, or never if it is destroyed.
        for one in fight.combatants:
            if one.name in kept and one.with_party and not game.is_person(one.sheet):
                removal = game.rules.read_command({"do": "remove", "target": one.name})
                house_rules, dice = party.house_rules(self.documents), WrittenDice(WrittenAnswers())
                fight = game.rules.resolve(fight, removal, house_rules, dice).fight
        kind = cast("type[NewFight]", self.documents.game.rules.commands["new-fight"])
        return kind(
            title=fight.title[:LONGEST_NAME],
            party=members,
            prepared=replace(fight, encounter=self.id),
            off_guard=self.encounter.off_guard,
        )

    def waiting(self) -> str:
        """A fight that has not started, and was launched as this would be now; else nothing."""
        fights = self.documents.all(FIGHTS)
        wanted = _makings(msgspec.json.decode(msgspec.json.encode(self.launch())))
        for key in reversed(list(fights)):
            if (fights[key].encounter, fights[key].phase) == (self.id, "set-up"):
                for script in self.documents.saga.column_of_steps("script", [key])[:1]:
                    if _makings(self.documents.decode(script, dict[str, Any])) == wanted:
                        return key
        return ""

    def copy(self) -> Chore:
        taken = {each.fight.title for each in self.documents.all(ENCOUNTERS).values()}
        fight = self.read()
        titles = (f"{fight.title[: LONGEST_NAME - 5]} {number}" for number in count(2))
        fight = replace(fight, title=next(title for title in titles if title not in taken))
        return _made(self.documents, replace(self.encounter, fight=fight))

    def removal(self) -> Chore:
        change = self.documents.change(ENCOUNTERS, self.id, None)
        return Chore([change], narrated(f"deletes {self.encounter.fight.title}."), SHELF)


def choose(documents: Records, *wishes: str) -> Prepared:
    """The first wish that exists, or the newest; with none, a blank that a step will make."""
    known = documents.all(ENCOUNTERS)
    found = (key for key in (*wishes, *reversed(list(known))) if key in known)
    return Prepared(documents, next(found, "") or new_id())


def create(documents: Records, title: str) -> Chore:
    return _made(documents, _blank(documents, title))


def run_again(documents: Records, fight: Fight) -> NewFight:
    if fight.encounter in documents.all(ENCOUNTERS):
        return Prepared(documents, fight.encounter).launch()
    companions = {member.origin for member in party.members(documents)}
    others = tuple(
        each
        for each in fight.combatants
        if not (each.origin in companions or documents.game.joins_the_party(each, fight.combatants))
    )
    prepared = as_new(replace(fight, combatants=others), documents.game.rules.scene_type)
    return NewFight(title=fight.title, party=party.living(documents), prepared=prepared)


def fight_removal(documents: Records, fight_id: str, in_play: str) -> Chore:
    title = documents.all(FIGHTS)[fight_id].title
    if fight_id == in_play:
        raise RefusedError(f"{title} is the fight in play. Go to another fight first.")
    change = documents.change(FIGHTS, fight_id, None)
    return Chore([change], narrated(f"deletes the fight {title}."), SHELF)


def _makings(launch: dict[str, Any]) -> tuple[object, ...]:
    """Of the party, only who comes: a fight catches up with the rest by itself."""
    coming = [(member.get("origin"), member.get("out")) for member in launch.get("party", ())]
    return launch.get("prepared"), launch.get("off_guard"), coming


def _made(documents: Records, encounter: Encounter) -> Chore:
    key = new_id()
    change = documents.change(ENCOUNTERS, key, encounter)
    return Chore([change], narrated(f"prepares {encounter.fight.title}."), key, key)


def _blank(documents: Records, title: str) -> Encounter:
    return documents.game.encounter_type(documents.blank_fight(title))


def progress(fight: Fight) -> str:
    return {"set-up": "not started", "over": "over"}.get(fight.phase, f"round {fight.round}")
