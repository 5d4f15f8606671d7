"""The working copy of a fight while one command is resolved."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import Ask
from tephra_desk.core.ruleset import Outcome
from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import Influence, Outward, hooks_of, outward_of
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field, Fight
from tephra_desk.rulesets.tephra.vocabulary import Deed, Rule, Trigger
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.scene import SceneOf
from tephra_desk.table.terms import LIGHTINGS

if TYPE_CHECKING:
    from tephra_desk.rulesets.tephra.using import Use

# The words with which a fact about somebody begins, so that it can follow their name.
_VERBS = {
    *("attacks", "backs", "directs", "drops", "enters", "faces", "falls", "flies", "has", "is"),
    *("knows", "moves", "plays", "shoots", "slips", "stands", "walks"),
}
_BEAR_ON_OTHERS = {"effects", "stances", "sheet", "out", "dead"}


Rules = dict[type[Command], Callable[["Scene", Any], object]]


class Scene(SceneOf[Combatant, Fight, HouseRules]):
    """Effects can do anything that the rules can, and the rules set effects off."""

    _last_left: ClassVar[tuple[object, Outward | None]] = None, None

    def __init__(self, fight: Fight, house_rules: HouseRules, ask: Ask, *, override: bool) -> None:
        super().__init__(fight, house_rules, ask, override=override)
        self.depth = 0  # Of effects set off by effects.
        self.chained = 0  # Deeds that were set off deep in such a chain.
        self.pending: dict[str, Any] = {}  # By key, what is known of rolls that were asked for.
        self.memory: dict[Any, Any] = {}  # For handlers, as long as the command lasts.
        self.answering: set[tuple[int, str]] = set()  # Reactions under way.
        self.exchanges: list[Exchange] = []  # Attacks under way, the latest last.
        self.declared: list[Exchange] = []  # Those, and the ones that are over.
        self.gunners: dict[int, int] = {}  # By vehicle, who is working its weapon just now.
        self.between_turns = False  # Nobody chose what happens now, so it must not be refused.
        self.attempting = False  # Between turns, within something that can be left undone.
        self._facts: dict[object, bool] = {}
        last, outward = Scene._last_left
        self._outward = outward if last is fight.combatants else None

    def outcome(self) -> Outcome[Fight]:
        self.hand_on()
        self.let_go()
        return super().outcome()

    def let_go(self) -> None:
        """What points back here would be left to the collector, whose pause costs frames."""
        self.pending.clear()
        self.memory.clear()
        for exchange in self.declared:
            exchange.uses.clear()
            exchange.memory.clear()

    def hand_on(self) -> None:
        """Spares the next scene of these very combatants from gathering their auras again."""
        Scene._last_left = self.fight.combatants, self._outward

    @abstractmethod
    def is_heard(self, on: Trigger, who: int, attack: Exchange | None) -> bool:
        """Quick, and never wrongly no."""

    @abstractmethod
    def refire(self, on: Trigger, moment: Moment) -> Moment: ...

    @abstractmethod
    def use(self, owner: int, rule: Rule, effect: Effect, moment: Moment) -> "Use": ...

    @abstractmethod
    def do_deed(self, use: "Use", verb: Deed, who: int) -> None: ...

    @abstractmethod
    def offer_heroics(self, who: int, row: str, whose: str) -> tuple[Modifier, ...]: ...

    @abstractmethod
    def strike_back(self, who: int, target: int, weapon: str) -> None: ...

    def attempt(self, who: int, name: str, deed: Callable[..., object], *details: object) -> None:
        """Between turns, what the rules forbid is left undone, and the turn still passes."""
        rewind, depth, attacks = self.rewinder(), self.depth, len(self.exchanges)
        answering, self.attempting = set(self.answering), True
        try:
            deed(*details)
        except RefusedError as refusal:
            rewind()
            self.depth, self.answering = depth, answering
            del self.exchanges[attacks:]
            self.say(who, f"goes without {name}: {refusal}", "result")
        self.attempting = False

    def change(self, who: int, **fields: Any) -> None:
        self.put(new := replace(self[who], **fields))
        if self._outward is not None and not _BEAR_ON_OTHERS.isdisjoint(fields):
            reached = self._outward.by_owner.get(who, {})
            if reached != (hooks_of(new).outward if new.in_play else {}):
                self._outward = None

    def line_up(self, combatants: Iterable[Combatant]) -> None:
        super().line_up(combatants)
        self._outward = None

    def occasion(self, attack: Exchange | None = None) -> str:
        attack = attack or (self.exchanges[-1] if self.exchanges else None)
        return f"{self[attack.attacker].name} → {self[attack.target].name}" if attack else ""

    def hand(self, who: int) -> int:
        """Whose deed it is: a vehicle's is its gunner's. Every rule asks here."""
        return self.gunners.get(who, who)

    def is_answering(self) -> bool:
        return bool(self.answering)

    def moment(self, who: int, attack: Exchange | None = None, **details: Any) -> Moment:
        """With an `attack`, the moment has its weapon and the right opponent."""
        if attack is None:
            moment = Moment(scene=self, who=who)
        elif who == attack.attacker:
            moment = Moment(
                scene=self, who=who, attack=attack, arm=attack.arm, against=attack.target
            )
            moment.attacking, moment.hands = True, attack.arm.hands or attack.grip
        else:
            moment = Moment(
                scene=self, who=who, attack=attack, arm=attack.arm, against=attack.attacker
            )
        return replace(moment, **details) if details else moment

    def fire(self, on: Trigger, who: int, attack: Exchange | None = None, **details: Any) -> Moment:
        """Lets every effect and reaction answer, and returns what they made of it."""
        return self.refire(on, self.moment(who, attack, **details))

    def announce(
        self, on: Trigger, who: int, attack: Exchange | None = None, **details: Any
    ) -> None:
        """Fires a moment that nothing can alter, and so makes none where nothing would answer."""
        if self.is_heard(on, who, attack):
            self.fire(on, who, attack, **details)

    def field_for(self, who: int, against: int | None = None) -> Field:
        """The ground underfoot, and the worse of the light on the two."""
        field, spot = self.fight.field, self[who].spot
        if not (spot and (survey := self.survey)):
            return field
        other = self.fight.get(against)
        cells = {spot.cell, other.spot.cell if other and other.spot else spot.cell}
        light = max((survey.lighting(cell, field.lighting) for cell in cells), key=LIGHTINGS.index)
        return Field(light, survey.terrain(spot.cell, field.terrain), field.weather)

    def outward(self, key: str) -> Sequence[tuple[int, Influence]]:
        """Everybody's auras and reactions under this key, with their owners."""
        return self.outward_table().by_key.get(key, ())

    def outward_table(self) -> Outward:
        if self._outward is None:
            here = [one for one in self.fight.combatants if not (one.dead or one.out)]
            reaching = [(one.id, hooks) for one in here if (hooks := hooks_of(one)).outward]
            self._outward = outward_of(tuple(reaching))
        return self._outward

    def count(self, who: int, tally: str, by: int = 1) -> None:
        if self.fight.running:
            tallies = self[who].tallies
            self.put(replace(self[who], tallies=tallies | {tally: tallies.get(tally, 0) + by}))

    def within(self, one: int, other: int, feet: int, attack: Exchange | None = None) -> bool:
        """Asks the narrator, once, unless the distance is known."""
        distance = self.distance(one, other, attack)
        if distance is not None:
            return distance <= feet
        pair = (min(one, other), max(one, other), feet)
        if pair not in self._facts:
            near = "next to" if feet <= FEET else f"within {feet} ft of"
            title = f"{self[other].name} is {near} {self[one].name}"
            purpose = f"within {feet} of {self[one].name}"
            self._facts[pair] = self.decides(other, purpose, title, "", default=True, kind="fact")
        return self._facts[pair]

    def are_apart(self, one: int, other: int) -> bool:
        """Known not to be next to one another, which only a map can tell."""
        return (self.distance(one, other) or 0) > FEET

    def require_beside(self, who: int, other: int) -> None:
        """Outside a fight there is time to walk over."""
        if self.fight.running and self.are_apart(who, other):
            feet = self.distance(who, other)
            self.forbid(f"{self[who].name} must be next to {self[other].name}, {feet} feet away.")

    def distance(self, one: int, other: int, attack: Exchange | None = None) -> int | None:
        if one == other:
            return 0
        ends = {self.hand(one), self.hand(other)}
        own = attack if attack and ends == {self.hand(attack.attacker), attack.target} else None
        if own and own.command.distance:
            return own.command.distance
        here, there = self[one].spot, self[other].spot
        if here and there and (survey := self.survey):
            return survey.distance(here, there)
        return FEET if own and not own.ranged else None

    def fact(self, who: int, words: str, *, default: bool) -> bool:
        if (who, words) not in self._facts:
            name, said_of_them = self[who].name, words.partition(" ")[0] in _VERBS
            title = f"{name} {words}" if said_of_them else f"{capital(words)} (for {name})"
            self._facts[who, words] = self.decides(
                who, words, title, "", default=default, kind="fact"
            )
        return self._facts[who, words]
