"""Tephra's scene in full: it ties the rules, which all use a scene, to one another."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import Figure
from tephra_desk.rulesets.tephra import (
    attack,
    carry_over,
    clocks,
    deeds,
    dice,
    effects,
    gear,
    health,
    heroics,
    narrator,
    priority,
    reacting,
    walking,
)
from tephra_desk.rulesets.tephra.commands import Attack, Set
from tephra_desk.rulesets.tephra.crafts import operating
from tephra_desk.rulesets.tephra.influences import hooks_of, rule_of
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import JUST_MOVED, STRIDE, Combatant, Effect, Veteran
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Deed, Rule, Trigger

_OF_A_MOVE = frozenset((STRIDE, JUST_MOVED))  # Tallies that a move out of turn leaves behind.


class Referee(Scene):
    kept_for_a_rerun = (*Scene.kept_for_a_rerun, "field")
    maxima = ("hp", "wounds")
    check_sheet = staticmethod(gear.check_sheet)
    check_veteran = staticmethod(carry_over.check_veteran)
    check_fight = staticmethod(carry_over.check_fight)
    fresh = staticmethod(carry_over.fresh)
    refitted = staticmethod(narrator.refitted)
    veteran_of = staticmethod(carry_over.veteran_of)
    apparent_health = staticmethod(health.apparent_health)
    tie_break = staticmethod(priority.tie_break)

    def is_heard(self, on: Trigger, who: int, attack: Exchange | None) -> bool:
        if (
            on in hooks_of(self[who]).hears
            or on in self.outward_table().overheard
            or who in self.gunners
        ):
            return True
        for use in attack.uses if attack else ():
            if on == "landed" or on in use.rule.triggers:
                return True
        return False

    def refire(self, on: Trigger, moment: Moment) -> Moment:
        moment.on = on
        if self.is_heard(on, moment.who, moment.attack):
            reacting.fire(self, moment)
        return moment

    def use(self, owner: int, rule: Rule, effect: Effect, moment: Moment) -> Use:
        return Use(self, owner, rule, effect, moment)

    def do_deed(self, use: Use, verb: Deed, who: int) -> None:
        moment = use.moment
        roll, again = moment.roll, moment.again
        deeds.carry_out(use, verb, who)
        if moment.roll is not roll or moment.again != again:
            moment.changed_by += (use.rule.name,)

    def offer_heroics(self, who: int, row: str, whose: str) -> tuple[Modifier, ...]:
        return heroics.offer(self, who, row, whose)

    def strike_back(self, who: int, target: int, weapon: str) -> None:
        self.depth += 1
        at = deeds.aim_at_an_opening(self, who, gear.find_arm(self[who], weapon), target)
        command = Attack(who=self[who].name, target=self[target].name, weapon=weapon, at=at)
        attack.attack(self, command, offer_deflection=True)
        self.depth -= 1

    def take_up(self, who: int, veteran: Veteran) -> None:
        carry_over.take_up(self, who, veteran)

    def surprise(self, who: int) -> None:
        effects.gain(self, who, effects.new_effect("off-guard", Effect("")))

    def throw_priority(self, slots: Sequence[list[Combatant]]) -> Sequence[Roll]:
        if self.fight.active is not None:  # A latecomer's card is about something else.
            self.ask.tell(Figure("priority", "For a place in the turn order", "Priority"))
        return dice.throw(self, [priority.priority_question(self, slot) for slot in slots])

    def set_pools(self, who: int, command: Set) -> list[tuple[str, int, int]]:
        return narrator.set_pools(self, who, command)

    def begin_fight(self) -> None:
        for each in self.fight.combatants:
            if each.in_play:
                self.announce("fight-start", each.id)

    def pass_turn(self) -> None:
        for each in self.fight.combatants:
            if each.cover.peeking:
                self.change(each.id, cover=replace(each.cover, peeking=False))

    def begin_turn(self, members: Sequence[int]) -> None:
        for one in map(self.__getitem__, members):
            if one.effects or one.cover.exposed or not _OF_A_MOVE.isdisjoint(one.tallies):
                self.change(
                    one.id,
                    effects=tuple(replace(effect, counting=True) for effect in one.effects),
                    cover=replace(one.cover, exposed=()),
                    tallies={name: n for name, n in one.tallies.items() if name not in _OF_A_MOVE},
                )
        for who in [who for who in members if self[who].in_play]:
            self._tick(clocks.start_of_turn, who)

    def end_turn(self, who: int) -> None:
        self._tick(clocks.end_of_turn, who)

    def _tick(self, clock: Callable[[Scene, int], None], who: int) -> None:
        before, self.between_turns = self.between_turns, True
        clock(self, who)
        self.between_turns = before

    def leave(self, who: int, *, died: bool) -> None:
        if died:
            effects.die(self, who)
        else:
            effects.release(self, who)
            effects.unmark(self, who)

    def forget(self, gone: Sequence[int]) -> None:
        for one in self.fight.combatants:
            kept = tuple(replace(e, source=None) if e.source in gone else e for e in one.effects)
            stances = tuple(stance for stance in one.stances if stance.source not in gone)
            self.change(one.id, effects=kept, stances=stances)

    def end_fight(self) -> None:
        self.pass_turn()
        for who in self.everyone():
            effects.unmark(self, who)
            effects.lose(self, who, [e for e in self[who].effects if rule_of(e).upkeep])
            self.change(who, effects=tuple(replace(e, counting=False) for e in self[who].effects))
            clocks.refresh(self, who)

    def regrouped(self) -> None:
        operating.hand_over(self)

    def tokens_moved(self) -> None:
        walking.meet_hazards(self)

    def regridded(self, moved: Callable[[Cell], Cell]) -> None:
        hazards = (
            replace(
                each,
                cell=each.cell and moved(each.cell),
                pockets=tuple((moved(cell), feet) for cell, feet in each.pockets),
            )
            for each in self.fight.hazards
        )
        self.change_fight(hazards=tuple(hazards))
