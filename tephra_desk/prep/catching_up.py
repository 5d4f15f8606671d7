"""Bringing a fight's copies into line with the party, by the commands that a narrator has."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice
from tephra_desk.prep import party
from tephra_desk.prep.records import FIGHTS, MEMBERS, Records
from tephra_desk.stage import Chore, narrated
from tephra_desk.table.commands import Command, Edit, Muster
from tephra_desk.table.state import Combatant, Fight, Veteran

CATCHING_UP = "The fight catches up with the party."
STEPS = "steps"  # In a chore's script, where it stands for several commands.


def catching_up(documents: Records, fight_id: str) -> Chore | None:
    """A fight that is over keeps its hurts, and once another follows it, its stat blocks too."""
    fight = documents.get(FIGHTS, fight_id)
    if fight is None or (fight.phase == "over" and fight_id != max(documents.all(FIGHTS))):
        return None
    copies = _Copies(documents, fight_id, fight)
    names = copies.follow(dict(documents.all(MEMBERS)))
    if not names:
        return None
    change = documents.change(FIGHTS, fight_id, copies.fight)
    log = narrated(f"brings {listed(names)} up to date.")
    script = {STEPS: copies.steps}
    return Chore([change], log, fight_id, label=CATCHING_UP, script=script, keeps_redo=True)


def reaching_the_fight(documents: Records, fight_id: str, chore: Chore) -> Chore:
    """An award and its effect on the fight are one step."""
    given = {
        each.id: documents.decode(each.after, documents.game.rules.veteran_type)
        for each in chore.changes
        if each.kind == MEMBERS.name and each.after
    }
    fight = documents.get(FIGHTS, fight_id)
    if fight is None or not given:
        return chore
    copies = _Copies(documents, fight_id, fight)
    if not copies.follow(given):
        return chore
    changes = [*chore.changes, documents.change(FIGHTS, fight_id, copies.fight)]
    return Chore(changes, chore.log, about=chore.about, script={STEPS: copies.steps})


class _Copies:
    def __init__(self, documents: Records, fight_id: str, fight: Fight) -> None:
        self._documents, self._rules, self._id = documents, documents.game.rules, fight_id
        self.fight = fight
        self.steps: list[dict[str, Any]] = []

    def follow(self, members: dict[str, Veteran]) -> list[str]:
        """Returns the names of those who have changed."""
        names = []
        for one in self.fight.combatants:
            key = party.member_id(self._id, one)
            if key in members:
                self._follow(one, replace(members[key], origin=key))
                if (now := self._now(one)) != one:
                    names.append(now.name)
        return names

    def _follow(self, one: Combatant, member: Veteran) -> None:
        copy = party.as_member(self._documents, one)
        if self.fight.phase == "set-up":
            # Somebody taken out of one fight is not absent from the party.
            if replace(member, out=member.out or copy.out, origin="") != copy:
                self._run(Muster(party=(member,), already={member.origin: one.name}))
            return
        if member.sheet != copy.sheet:
            sheet = self._documents.game.with_changes(one.sheet, copy.sheet, member.sheet)
            self._run(Edit(target=one.name, sheet=sheet))
        if self.fight.running:
            self._take_condition(self._now(one), member)

    def _take_condition(self, one: Combatant, member: Veteran) -> None:
        """Its place in the round, and what it has spent of its turn, stay as they are."""
        wanted = party.condition(member)
        has = party.condition(party.as_member(self._documents, one))
        if has == wanted:
            return
        setting = self._rules.commands["set"]
        had = asdict(one) | wanted
        pools = {name: had[name] for name in setting.__struct_fields__ if _is_pool(had.get(name))}
        if any(has[name] != wanted[name] for name in has.keys() - pools):
            mustered = replace(member, sheet=one.sheet, out=one.out)
            self._run(Muster(party=(mustered,), already={member.origin: one.name}))
        now = asdict(self._now(one))
        if changed := {name: value for name, value in pools.items() if now.get(name) != value}:
            self._run(self._rules.read_command({"do": "set", "target": one.name, **changed}))

    def _now(self, one: Combatant) -> Combatant:
        return self.fight.get(one.id) or one

    def _run(self, command: Command) -> None:
        """What the rules refuse, such as a name that is taken here, stays as it was."""
        with suppress(RefusedError, BadInputError):
            step = msgspec.to_builtins(command)
            self.fight = self._rules.resolve(
                self.fight,
                self._rules.read_command(step),
                party.house_rules(self._documents),
                WrittenDice(WrittenAnswers()),
            ).fight
            self.steps.append(step)


def _is_pool(value: object) -> bool:
    return type(value) is int
