"""Age of Alchemy's scene in full: it ties the rules, which all use a scene, to one another."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.questions import Roll
from tephra_desk.core.ruleset import Outcome
from tephra_desk.rulesets.alchemy import describe, sheet
from tephra_desk.rulesets.alchemy.commands import Set
from tephra_desk.rulesets.alchemy.fighting import (
    areas,
    broadsides,
    carry_over,
    casting,
    clocks,
    crossing,
    effects,
    initiative,
    narrator,
    triggers,
    weapons,
)
from tephra_desk.rulesets.alchemy.fighting.scene import YARDS, Moment, Scene
from tephra_desk.rulesets.alchemy.state import Combatant, Fight, Veteran
from tephra_desk.rulesets.alchemy.vocabulary import Power, Trigger


class Referee(Scene):
    unit = YARDS
    check_sheet = staticmethod(sheet.check_sheet)
    check_veteran = staticmethod(carry_over.check_veteran)
    check_fight = staticmethod(carry_over.check_fight)
    fresh = staticmethod(carry_over.fresh)
    refitted = staticmethod(carry_over.refitted)
    veteran_of = staticmethod(carry_over.veteran_of)
    apparent_health = staticmethod(describe.apparent_health)
    tie_break = staticmethod(initiative.tie_break)

    def outcome(self) -> Outcome[Fight]:
        effects.lose_with_their_users(self)
        areas.clear_ended(self)
        crossing.follow_tokens(self)
        return super().outcome()

    def fire(self, on: Trigger, who: int, moment: Moment) -> tuple[Power, ...]:
        return triggers.fire(self, on, who, moment)

    def attack_again(self, who: int, moment: Moment) -> None:
        (broadsides.fire_again if self[who].is_ship else weapons.attack_again)(self, who, moment)

    def cast_again(self, who: int, moment: Moment, most_mana: int | None) -> None:
        casting.cast_again(self, who, moment, most_mana)

    def take_up(self, who: int, veteran: Veteran) -> None:
        carry_over.take_up(self, who, veteran)

    def surprise(self, who: int) -> None:
        effects.gain(self, who, effects.condition("Surprised", rounds=1))

    def throw_priority(self, slots: Sequence[list[Combatant]]) -> Sequence[Roll]:
        return initiative.throw(self, slots)

    def priority_rolled(self, slots: Sequence[list[Combatant]], rolls: Sequence[Roll]) -> None:
        initiative.rolled(self, slots, rolls)

    def set_pools(self, who: int, command: Set) -> list[tuple[str, int, int]]:
        return narrator.set_pools(self, who, command)

    def begin_round(self) -> None:
        self.line_up(replace(one, begun=False) for one in self.fight.combatants)
        initiative.put_first(self)

    def pass_turn(self) -> None:
        for one in self.fight.combatants:
            if one.stride:
                self.change(one.id, stride=0)

    def begin_turn(self, members: Sequence[int]) -> None:
        for who in members:
            clocks.begin_turn(self, who)

    def end_turn(self, who: int) -> None:
        clocks.end_turn(self, who)

    def leave(self, who: int, *, died: bool) -> None:
        if died:
            self.change(who, effects=())

    def forget(self, gone: Sequence[int]) -> None:
        for one in self.fight.combatants:
            kept = tuple(replace(e, source=None) if e.source in gone else e for e in one.effects)
            self.change(one.id, effects=kept)

    def end_fight(self) -> None:
        for who in self.everyone():
            clocks.end_encounter(self, who)
