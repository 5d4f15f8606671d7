"""The closed vocabulary of statuses, wound effects and abilities. docs/effects.md explains it."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from tephra_desk.rulesets.tephra.terms import Attribute, CombatStat, Points, Skill, Until
from tephra_desk.table.terms import Bonus, Label, Name, Record

Stat = (
    CombatStat
    | Attribute
    | Skill
    | Literal["rolls", "resists", "attributes", "skills", "to-beat", "to-hit"]
    | Literal["damage-class", "damage-tier", "damage", "their-soak-class", "their-cover"]
    | Literal["soak-class", "soak", "harm", "cover-degree", "least-cover", "deflection"]
    | Literal["range", "reach"]
    | Literal["attack-cost", "called-cost", "deflect-cost", "dodge-cost", "ready-cost"]
    | Literal["draw-cost", "stand-cost", "stance-cost", "move-cost", "treatment"]
    | Literal["speed", "flight", "ap", "max-hp", "max-wounds", "hp-off-guard"]
    | Literal["armor-ease", "stances"]
)
Trigger = (
    Literal["always", "build", "gain", "lose", "upkeep", "fight-start", "breather"]
    | Literal["turn-start", "turn-end", "refresh", "roll", "die", "resisted", "failed-resist"]
    | Literal["attacking", "targeted", "hit", "was-hit", "miss", "evaded", "struck", "landed"]
    | Literal["attack", "attacked", "damaging", "damaged", "dealt", "injury", "felled"]
    | Literal["grabbed", "grabbing", "move", "moved", "opening", "status", "spent", "falling"]
    | Literal["blast", "dived", "pushed", "unbalanced", "disarmed", "stance", "wounding"]
    | Literal["using", "ducking", "searched", "death"]
)
Whose = Literal["own", "ally", "party", "foe", "others", "anyone"]
Recipient = Literal[
    "self", "other", "subject", "source", "one", "allies", "party", "foes", "everyone"
]
FlagName = Literal[
    "helpless",
    "cannot-act",
    "can-only-move",
    "can-only-rally",
    "held-fast",
    "hand-useless",
    "winded",
    "breathless",
    "dying",
    "urgent",
    "limb-lost",
    "wins-ties",
    "small",
    "pack",
    "one-handed",
    "throws-anything",
    "no-stances",
]
Change = Literal[
    "damage", "soakable-damage", "wound-damage", "healing", "wound-healing", "points", "owe-points"
]
Alteration = Literal[
    "cancel", "again", "hit", "miss", "blows", "fixed-tier", "to-wounds", "fatal", "not-fatal"
]
Words = Annotated[str, Meta(max_length=600)]


class Formula(Record, frozen=True):
    """`base`, and `times` more for each whole `per` of a quantity."""

    of: str
    base: Bonus = 0
    times: Bonus = 1
    per: Annotated[int, Meta(ge=1)] = 1
    most: int | str | None = None


# Fixed, by tier, or a quantity. Bounding the bare int makes msgspec 0.23 crash the collector.
Value = int | tuple[Bonus, Bonus, Bonus, Bonus] | str | Formula


class Verb(Record, frozen=True, kw_only=True, tag_field="do"):
    on: Trigger = "always"
    whose: Whose = "own"
    within: int = 0  # Feet from the owner; 0 for any distance.
    when: tuple[Words, ...] = ()
    tiers: tuple[int, ...] = ()  # Empty for every tier.
    to: Recipient | None = None  # By default, the ability's target.
    per_turn: Value = 0  # 0 for no limit.
    resisted: bool = True  # Whether the ability's resist stands in its way.

    @property
    def bears_on(self) -> tuple[str, ...]:
        """The numbers or the flag that it bears on."""
        if isinstance(self, Modify | Dice | Ignore):
            return self.stats
        return (self.name,) if isinstance(self, Flag) else ()


class Modify(Verb, frozen=True, kw_only=True, tag="modify"):
    stats: tuple[Stat, ...]
    by: Value = 0
    scale: Literal["half", "double"] | None = None
    cap: int | None = None
    instead: Literal["always", "if-better"] | None = None  # Of the stat block's own bonus.
    group: str = ""  # Of one group, only the largest counts.
    only_if: Words = ""  # A fact that the desk cannot know, offered to the narrator.


class Dice(Verb, frozen=True, kw_only=True, tag="dice"):
    stats: tuple[Stat, ...]
    face: Annotated[int, Meta(ge=1, le=12)] | None = None
    best_of: Value = 0
    worst_of: Value = 0
    again: tuple[Annotated[int, Meta(ge=2, le=12)], ...] = ()
    no_fumble: bool = False


class Ignore(Verb, frozen=True, kw_only=True, tag="ignore"):
    stats: tuple[Stat, ...]
    what: tuple[str, ...]  # "penalties", "bonuses", a group, or how a penalty's label begins.


class AddStatus(Verb, frozen=True, kw_only=True, tag="status"):
    add: str
    amount: Value = 0
    tier: Value = 0  # By default, the ability's.
    turns: Value = 0  # By default, the status's own.
    damage_per_turn: int | None = None  # Lasts a turn for each so many points of the blow.
    source: Literal["owner", "other"] = "owner"
    own: "StatusRule | None" = None  # A copy of it, where it is a saga's own.

    def turns_for(self, damage: int) -> int:
        return max(damage // self.damage_per_turn, 1) if self.damage_per_turn else 0


class EndStatus(Verb, frozen=True, kw_only=True, tag="end"):
    status: str = ""  # By default, the status or stance that this belongs to.
    amount: Value = 0  # By default, all of it.


class Resource(Verb, frozen=True, kw_only=True, tag="resource"):
    change: Change
    by: Value
    about: tuple[str, ...] = ()


class Strike(Verb, frozen=True, kw_only=True, tag="attack"):
    weapon: Literal["any", "melee", "ranged", "unarmed"] = "melee"
    kind: Literal["attack", "grab"] = "attack"
    cost: int | Literal["weapon"] = 0  # On top of the ability's.
    at: str | None = None


class Alter(Verb, frozen=True, kw_only=True, tag="alter"):
    """Changes what is happening."""

    what: Alteration
    by: Value = 0


class Push(Verb, frozen=True, kw_only=True, tag="push"):
    feet: Value


class Step(Verb, frozen=True, kw_only=True, tag="step"):
    """A move that costs nothing."""

    feet: Value = "speed"


class Grant(Verb, frozen=True, kw_only=True, tag="grant"):
    action: Literal["stand", "break-free", "overcome-fear"]


class Flag(Verb, frozen=True, kw_only=True, tag="flag"):
    name: FlagName


class Note(Verb, frozen=True, kw_only=True, tag="note"):
    text: Words  # Follows the recipient's name; {} stands for `by`.
    by: Value = 0


class Handler(Verb, frozen=True, kw_only=True, tag="handler"):
    name: str  # "module.function" in the package `handlers`.


Standing = Modify | Dice | Ignore | Flag | Grant
Deed = AddStatus | EndStatus | Resource | Strike | Alter | Push | Step | Note | Handler
Verbs = Annotated[tuple[Standing | Deed, ...], Meta(max_length=24)]


class Rule(Record, frozen=True, kw_only=True, dict=True):
    """Anything with a name that has effects."""

    name: Name
    page: int = 0
    summary: Words = ""
    effects: Verbs = ()

    @cached_property
    def triggers(self) -> set[Trigger]:
        return {verb.on for verb in self.effects}

    @cached_property
    def standing(self) -> dict[str, list[Verb]]:
        """Its verbs that hold throughout, by the number or the flag that they bear on."""
        found: dict[str, list[Verb]] = {}
        for verb in self.effects:
            for key in dict.fromkeys(verb.bears_on) if verb.on == "always" else ():
                found.setdefault(key, []).append(verb)
        return found


class StatusRule(Rule, frozen=True, kw_only=True):
    counts_as: str = ""  # The status of which this is a kind.
    tone: Literal["good", "warning", "danger"] = "warning"
    takes: tuple[Literal["tier", "amount", "source"], ...] = ()
    limb: str = ""  # The kind of location, where each limb bears its own.
    adds_up: bool = False
    turns: int | None = None
    until: Until = "breather"
    ends_on: tuple[Trigger, ...] = ()
    ends_with: str = ""
    ap_to_end: Value = 0
    eased_per_point: int = 0
    healing_to_end: int = 0
    treatment: str = ""  # What paying points against it is called.
    of: str = ""  # The ability that it belongs to.
    quiet: bool = False  # Book-keeping, which has no chip and is not logged.
    each_source: bool = False  # One for each source, where they would merge.
    upkeep: int = 0  # Points at the start of each turn.
    held_by: str = ""  # A status or stance of its source, with which it ends.


class Requirements(Record, frozen=True):
    skills: dict[Skill, int] = {}
    specialties: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()
    at_least: dict[CombatStat | Attribute | Literal["ap"], int] = {}
    stances: int = 0
    other: Words = ""  # For the narrator to judge.


Activation = Literal["passive", "stance", "attack-option", "action", "reaction"]
Support = Literal["automated", "assisted", "reference"]
BonusName = (
    CombatStat
    | Attribute
    | Skill
    | Literal["speed", "flight", "augments", "diy", "wounds", "hit_points"]
)


class Ability(Rule, frozen=True, kw_only=True):
    group: str = ""  # Its skill, race or kind of story.
    support: Support = "automated"
    bonuses: dict[BonusName, Bonus] = {}  # Counted in a built character, not in a typed one.
    requires: Requirements = Requirements()
    repeatable: bool = False
    activation: Activation = "passive"
    cost: Points = 0
    cost_words: Label = ""  # Shown in place of `cost`, where a handler works the cost out.
    reflexive: bool = False  # An action that can be taken out of turn.
    on: Trigger = "always"  # What a reaction answers.
    whose: Whose = "own"
    within: int = 0
    when: tuple[Words, ...] = ()
    per_turn: Value = 0
    target: Recipient = "self"
    most: Value = 0  # Of several targets; 0 for all.
    skill: str = ""  # Rolled for the tier, or for the number to beat.
    resist: tuple[Attribute, ...] = ()  # The best of these.
    tiers_down: bool = False  # The resist lowers the tier, where it would negate.
    about: tuple[str, ...] = ()  # What its resist and its damage are about, such as "stun".
    parts: "tuple[Ability, ...]" = ()  # Further stances, actions or reactions that it gives.
