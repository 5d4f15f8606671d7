"""The working copy of a fight while one command is resolved."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.questions import Ask, Choice, ChoiceQuestion, Roll, RollQuestion
from tephra_desk.core.report import Caption, LineKind, LogLine
from tephra_desk.core.ruleset import Outcome
from tephra_desk.rulesets.tephra.board.survey import Survey, survey_of
from tephra_desk.rulesets.tephra.commands import Command, Names
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import Influence, hooks_of
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field, Fight
from tephra_desk.rulesets.tephra.terms import LIGHTINGS
from tephra_desk.rulesets.tephra.vocabulary import Rule, Trigger

if TYPE_CHECKING:
    from tephra_desk.rulesets.tephra.using import Use

_ADJACENT = 5
_BEAR_ON_OTHERS = {"effects", "stances", "sheet", "out", "dead"}


Rules = dict[type[Command], Callable[["Scene", Any], object]]


class Engine(Protocol):
    """Effects can do anything that the rules can, and the rules set effects off."""

    def fire(self, scene: "Scene", moment: Moment) -> None: ...

    def use(
        self, scene: "Scene", owner: int, rule: Rule, effect: Effect, moment: Moment
    ) -> "Use": ...

    def strike_back(self, scene: "Scene", who: int, target: int, weapon: str) -> None: ...


class Scene:
    """Rules pass ids around and read `scene[id]`, so that none works on a stale combatant."""

    fight: Fight

    def __init__(
        self, fight: Fight, house_rules: HouseRules, ask: Ask, engine: Engine, *, override: bool
    ) -> None:
        self.depth = 0  # Of effects set off by effects.
        self.totals: dict[str, int] = {}
        self.pending: dict[
            str, Any
        ] = {}  # By key, what is known of rolls that have been asked for.
        self.memory: dict[Any, Any] = {}  # For handlers, as long as the command lasts.
        self.answering: set[tuple[int, str]] = set()  # Reactions under way.
        self._engine = engine
        self._facts: dict[object, bool] = {}
        self._outward: dict[str, list[tuple[int, Influence]]] | None = None
        self.fight = fight
        self.house_rules = house_rules
        self.ask = ask
        self._override = override
        self._places = _places(fight)
        self._log: list[LogLine] = []
        self._rolls: list[Roll] = []
        self._rolls_logged = 0
        self._choices: list[Choice] = []
        self._keys: Counter[str] = Counter()

    def __getitem__(self, who: int) -> Combatant:
        return self.fight.combatants[self._places[who]]

    def outcome(self) -> Outcome[Fight]:
        told = tuple(self._log), tuple(self._rolls), tuple(self._choices)
        return Outcome(self.fight, *told, self.totals)

    def moment(self, who: int, **details: Any) -> Moment:
        """With an `attack`, the moment has its weapon and the right opponent."""
        if attack := details.get("attack"):
            attacking = who == attack.attacker
            against = attack.target if attacking else attack.attacker
            hands = attack.arm.hands if attacking else ()
            usual = {"against": against, "attacking": attacking, "hands": hands, "arm": attack.arm}
            details = usual | details
        return Moment(scene=self, who=who, **details)

    def fire(self, on: Trigger, who: int, **details: Any) -> Moment:
        """Lets every effect and reaction answer, and returns what they made of it."""
        return self.refire(on, self.moment(who, **details))

    def refire(self, on: Trigger, moment: Moment) -> Moment:
        moment.on = on
        self._engine.fire(self, moment)
        return moment

    def use(self, owner: int, rule: Rule, effect: Effect, moment: Moment) -> "Use":
        return self._engine.use(self, owner, rule, effect, moment)

    def strike_back(self, who: int, target: int, weapon: str) -> None:
        self._engine.strike_back(self, who, target, weapon)

    @property
    def survey(self) -> Survey | None:
        return survey_of(self.fight, self.house_rules)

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
        if self._outward is None:
            self._outward = {}
            for one in self.fight.combatants:
                for name, hooks in hooks_of(one).outward.items() if one.in_play else ():
                    self._outward.setdefault(name, []).extend((one.id, hook) for hook in hooks)
        return self._outward.get(key, ())

    def count(self, who: int, tally: str, by: int = 1) -> None:
        if self.fight.running:
            tallies = self[who].tallies
            self.change(who, tallies=tallies | {tally: tallies.get(tally, 0) + by})

    def within(self, one: int, other: int, feet: int, attack: Exchange | None = None) -> bool:
        """Asks the narrator, once, unless the distance is known."""
        distance = self.distance(one, other, attack)
        if distance is not None:
            return distance <= feet
        pair = (min(one, other), max(one, other), feet)
        if pair not in self._facts:
            near = "next to" if feet <= _ADJACENT else f"within {feet} ft of"
            title = f"{self[other].name} is {near} {self[one].name}"
            purpose = f"within {feet} of {self[one].name}"
            self._facts[pair] = self.decides(other, purpose, title, "", default=True, kind="fact")
        return self._facts[pair]

    def distance(self, one: int, other: int, attack: Exchange | None = None) -> int | None:
        if one == other:
            return 0
        own = attack if attack and {one, other} == {attack.attacker, attack.target} else None
        if own and own.command.distance:
            return own.command.distance
        here, there = self[one].spot, self[other].spot
        if here and there and (survey := self.survey):
            return survey.distance(here, there)
        return _ADJACENT if own and not own.ranged else None

    def fact(self, who: int, words: str, *, default: bool) -> bool:
        if (who, words) not in self._facts:
            title = f"{self[who].name}: {words}"
            self._facts[who, words] = self.decides(
                who, words, title, "", default=default, kind="fact"
            )
        return self._facts[who, words]

    def everyone(self) -> list[int]:
        return list(self._places)

    def find(self, name: str) -> int:
        return self.fight.named(name).id

    def find_all(self, names: Names) -> list[int]:
        wanted = [names] if isinstance(names, str) else dict.fromkeys(names)
        if not wanted:
            raise RefusedError("Nobody is chosen.")
        return [self.find(name) for name in wanted]

    def living(self, who: int) -> int:
        if self[who].dead:
            raise RefusedError(f"{self[who].name} is dead.")
        return who

    def living_among(self, names: Names) -> list[int]:
        """The dead in a crowd are passed over; the dead alone are refused."""
        everyone = self.find_all(names)
        return [who for who in everyone if not self[who].dead] or [self.living(everyone[0])]

    def actor(self, name: str | None) -> int:
        if name is not None:
            return self.living(self.find(name))
        if self.fight.active is None:
            raise RefusedError("It is nobody's turn: say who acts.")
        return self.living(self.fight.active)

    def change(self, who: int, **fields: Any) -> None:
        combatants = list(self.fight.combatants)
        place = self._places[who]
        combatants[place] = replace(combatants[place], **fields)
        self.fight = replace(self.fight, combatants=tuple(combatants))
        if not _BEAR_ON_OTHERS.isdisjoint(fields):
            self._outward = None

    def change_fight(self, **fields: Any) -> None:
        self.fight = replace(self.fight, **fields)

    def line_up(self, combatants: Iterable[Combatant]) -> None:
        self.fight = replace(self.fight, combatants=tuple(combatants))
        self._places, self._outward = _places(self.fight), None

    def forbid(self, reason: str | None) -> None:
        """Refuses for a reason of the rules, unless the narrator has overruled them."""
        if reason is None:
            return
        if not self._override:
            raise RefusedError(reason, can_override=True)
        self.narrate(f"overrules the book: {reason}")

    def say(self, who: int | None, text: str, kind: LineKind = "action") -> None:
        self.write("" if who is None else self[who].name, text, kind)

    def narrate(self, text: str) -> None:
        self.write("Narrator", text, "narrator")

    def caption(self, roll: Roll, text: str) -> None:
        self.ask.tell(Caption(roll.question.key, text))

    def key(self, who: int, purpose: str) -> str:
        key = f"{self[who].name}/{purpose}"
        self._keys[key] += 1
        return key if self._keys[key] == 1 else f"{key}#{self._keys[key]}"

    def throw(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        rolls = self.ask.rolls(questions)
        self._rolls += rolls
        return rolls

    def decides(
        self, who: int, purpose: str, title: str, row: str, *, default: bool, **details: Any
    ) -> bool:
        return bool(self._choose(who, purpose, title, row, default=default, **details))

    def picks(self, who: int, purpose: str, title: str, options: Sequence[str]) -> str:
        """The first option is the default."""
        if len(options) == 1:
            return options[0]
        row = self.key(who, "pick-row")
        return str(
            self._choose(who, purpose, title, row, default=options[0], options=tuple(options))
        )

    def _choose(self, who: int, purpose: str, title: str, row: str, **details: Any) -> bool | str:
        question = ChoiceQuestion(
            key=self.key(who, purpose),
            purpose=purpose,
            chooser=self[who].name,
            title=title,
            row=row,
            **details,
        )
        chosen = self.ask.choose(question)
        self._choices.append(Choice(question, chosen))
        return chosen

    def write(self, subject: str, text: str, kind: LineKind) -> None:
        """A line carries the working of the dice thrown since the line before."""
        dice = tuple(map(str, self._rolls[self._rolls_logged :]))
        self._rolls_logged = len(self._rolls)
        line = LogLine(subject, text, kind, dice)
        self._log.append(line)
        self.ask.tell(line)


def _places(fight: Fight) -> dict[int, int]:
    return {combatant.id: place for place, combatant in enumerate(fight.combatants)}
