"""The closed vocabulary in which statuses, wound effects and abilities are written."""

from typing import Literal

from tephra_desk.rulesets.tephra.terms import Attribute, CombatStat, Record, Until

Stat = (
    CombatStat
    | Attribute
    | Literal["rolls", "resists", "attributes"]
    | Literal["speed", "flight", "move-cost", "ap", "max-hp", "max-wounds"]
)
Value = int | tuple[int, int, int, int] | Literal["amount"]  # Fixed, by tier, or the effect's own.
Trigger = Literal["always", "gain", "turn-start", "turn-end", "refresh", "attack", "attacked"]
Condition = Literal[
    "against-source",
    "not-against-source",
    "attacking-source",
    "not-attacking-source",
    "using-that-side",
    "on-a-hand",
    "counting",
    "flat-out",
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
]
HandlerName = Literal["die", "drop-held", "knock-back", "leave-stance", "lose-grip"]


class Verb(Record, frozen=True, kw_only=True, tag_field="do"):
    on: Trigger = "always"
    when: tuple[Condition, ...] = ()
    tiers: tuple[int, ...] = ()  # Empty for every tier.


class Modify(Verb, frozen=True, kw_only=True, tag="modify"):
    stats: tuple[Stat, ...]
    by: Value = 0
    scale: Literal["half", "double"] | None = None
    cap: int | None = None
    group: str = ""  # Of one group, only the worst counts.
    only_if: str = ""  # A fact that the desk cannot know, offered to the narrator.


class FixDie(Verb, frozen=True, kw_only=True, tag="dice"):
    stats: tuple[Stat, ...]
    face: int


class AddStatus(Verb, frozen=True, kw_only=True, tag="status"):
    add: str
    amount: int = 0
    turns: int | None = None
    damage_per_turn: int | None = None  # Lasts a turn for each so many points of the blow.


class Resource(Verb, frozen=True, kw_only=True, tag="resource"):
    change: Literal["damage", "wound-damage", "healing", "owe-points"]
    by: Value


class Grant(Verb, frozen=True, kw_only=True, tag="grant"):
    action: str


class Flag(Verb, frozen=True, kw_only=True, tag="flag"):
    name: FlagName


class Note(Verb, frozen=True, kw_only=True, tag="note"):
    text: str


class Handler(Verb, frozen=True, kw_only=True, tag="handler"):
    name: HandlerName


Verbs = tuple[Modify | FixDie | AddStatus | Resource | Grant | Flag | Note | Handler, ...]


class Rule(Record, frozen=True, kw_only=True):
    """Anything with a name that has effects."""

    name: str
    page: int = 0
    summary: str = ""
    effects: Verbs = ()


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


class Ability(Rule, frozen=True, kw_only=True):
    activation: Literal["passive", "stance", "attack-option", "action"] = "passive"
    cost: int = 0
    target: Literal["self", "target", "allies"] = "self"
    skill: str = ""  # Rolled for the tier, or for the number to beat.
    resist: Attribute | None = None


def value_of(value: Value, tier: int, amount: int) -> int:
    if isinstance(value, int):
        return value
    return amount if isinstance(value, str) else value[tier - 1]
