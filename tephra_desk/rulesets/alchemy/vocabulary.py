"""The one shape of everything that acts in a fight.

A stunt, spell, blessing, potion, poison, grenade, rune, weapon quality, mishap, condition, ship
action, racial trait, class power or talent grade is a `Power`. To use one:

1. Its `when` must hold (see `circumstances`), and it must have `uses` left.
2. Pay its action, `sp`, `mana` and `charges`.
3. The user makes its `test`, if it has one. On a failure nothing more happens.
4. Each of its `target`s makes the `resist`, if it has one.
5. Each effect whose own `when` holds, and which `applies` to that outcome, takes place.

`modify` and `flag` *stand*. Without `lasts` they are the user's: always, in a passive power with no
trigger, and otherwise for the roll, attack or spell at hand. With `lasts` they stay on the
recipient, and their `when` is asked anew, about the recipient, each time that they might count.

The other verbs are *deeds*, done once: in an option or an attack's stunt, after the hit's damage.
What an option does to its own user, such as spending shots, happens on a miss too. In an action
that makes an `extra` attack, its other effects work as an option on that attack.
A `damage` or `change` with `lasts` is done instead at the start of each of the recipient's turns.

Amounts are `formulas`. Their quantities are the user's, fixed when the power is used; their dice
are rolled each time that they count.

`support` says how much of the rule the data is. *Automated*: all of it. *Assisted*: do what the
data says, and show the `summary` as a reminder of the rest. *Reference*: it has no data.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.formulas import Formula
from tephra_desk.rulesets.alchemy.terms import Described, Grade, Prose, StuntTable
from tephra_desk.table.entry import Support
from tephra_desk.table.terms import Amount, Count, Label, Name, Record

Stat = Literal[
    "tests",  # Every 3d6 test, attacks and casting too. `test NAME` narrows it.
    "attack",
    "casting",
    "initiative",  # The roll.
    "stunt-points",  # Added where doubles have earned any.
    "stunt-cost",  # Only the best discount counts, and it stops at 1.
    "damage",  # A weapon's.
    "damage-dice",  # The number of the weapon's own dice.
    "spell-damage",  # Only where the spell deals some.
    "their-armor",  # The target's rating, for this attack alone. It stops at 0.
    "range",
    "defense",  # Parry and Dodge both.
    "parry",
    "notice",
    "attacks-against",  # Added to the roll of whoever attacks the bearer.
    "stunt-points-against",  # For whoever hits the bearer, with doubles or without.
    "armor",  # The rating; a ship's Hull Resistance.
    "armor-penalty",
    "strain",
    "harm",  # Damage taken. More joins the blow before armor; less comes off what gets past.
    "spell-shield",  # With `lasts`: Health that takes spells' damage, and stops all else.
    "health",  # The maximum.
    "mana",  # The maximum.
    "mana-cost",  # Stops at 0.
    "spellpower",  # Zeal too.
    "duration",  # The rounds of the spell at hand.
    "healing",  # Health that the bearer restores to anybody.
    "recovery",  # Health or mana that the bearer regains, by any means.
    "dying-rounds",
    "speed",
    "flight",
    "major-actions",  # In each turn.
    "minor-actions",
    "maneuver",  # A ship's rank, which stops at 1.
    "guns",  # How many a ship may fire in a round.
]
Rule = Literal[
    "penetrating",  # The damage dealt ignores armor.
    "no-damage",
    "adds-dexterity",  # To damage, where it beats the weapon's usual ability.
    "adds-willpower",
    "untrained-full-damage",
    "cancel",  # What triggered the power does not happen.
    "no-actions",
    "no-major-actions",  # One can still be given up for a minor action.
    "no-moving",
    "no-casting",
    "no-dexterity-defense",
    "always-hit",  # Attacks on the bearer need no roll.
    "drop-highest-die",  # From each 3d6 test.
    "first",  # In the order of turns.
    "advanced-combat",  # May buy from that stunt table.
    "advanced-magic",
    "no-rest-healing",
    "acts-while-dying",  # Minor actions only.
    "holds-action",  # The major action can be taken out of turn.
    "cumulative",  # Each failed resist of an `each_round` adds the first `modify` again.
    "fills-area",  # With `lasts`, on the user: the area lasts so long, and is drawn on a map.
    "kept-up",  # While the area lasts, a minor action and `step` mana work the spell there again.
    "for-its-owner",  # Anybody may use the power, but only on one who has it.
    "reminder",  # Does nothing but show for as long as it lasts.
]
Pool = Literal[
    "health",  # A ship's Structure.
    "mana",
    "spare-health",  # Lost first, never regained, and gone after the encounter.
    "spare-mana",
    "initiative",  # The score.
    "armor",  # The worn armor's rating, until it is mended.
    "shots",  # In the weapon used.
    "loaded-guns",  # A ship's, among those fired this round.
    "crew",
]
Use = Literal[
    "passive",  # Always at work, or done unasked at its trigger `on`.
    "reaction",  # Offered at its trigger `on`.
    "option",  # Declared before an attack or a spell, and part of it.
    "stunt",  # Bought with the points of a roll that offers its `table`.
    "free",
    "minor",
    "major",
    "long",  # It `takes` whole rounds.
]
Trigger = Literal[
    "",
    "turn-start",
    "hit",  # The bearer's attack has hit.
    "killed",  # The bearer has brought another to 0 Health.
    "failed",  # The bearer has failed a test.
    "was-hit",  # Before its damage.
    "hurt",  # The bearer has lost Health.
    "stunted",  # Another has bought a stunt against the bearer.
    "felled",  # The bearer has reached 0 Health, and is not yet dying.
    "executed",  # Another is about to finish the bearer off.
]
Target = Literal[
    "self",
    "other",  # The other party to the attack, spell or trigger at hand.
    "chosen",  # Up to `targets` of anybody within `range`.
    "allies",  # These three take in the `area`, or without one the field. Allies include the user.
    "foes",
    "everyone",  # But for the user, where the area is centred on the user.
]
Choice = Literal["", "stunt", "stunt table", "element", "weapon", "weapon group", "arcana", "tag"]

# `lasts` is one of these, or a formula for rounds: so many of the recipient's turns that begin
# after it lands, and never fewer than 1. A minute is 4 rounds.
ENDINGS = (
    "turn-start",  # Until the recipient's next turn begins.
    "once",  # Until it has counted for one roll, or the encounter ends.
    "encounter",
    "day",
    "ended",  # Until it is switched off or removed; with `fills-area`, while inside the area.
)
MOST_EFFECTS = 20
NO_LIMIT = 99  # The `most` of a cost such as "1+".
CHOSEN = "{}"  # Stands for the owner's choice, in a `when` or an `element`.
ALWAYS_PENETRATING = ("poison", "spirit")
PENETRATES_TAGS = {"holy": {"undead", "unholy", "chaotic"}, "unholy": {"holy", "divine"}}

When = Annotated[tuple[Prose, ...], Meta(max_length=10)]


class Verb(Record, frozen=True, kw_only=True, tag_field="do"):
    to: Literal["target", "self"] = "target"
    when: When = ()
    applies: Literal["unresisted", "resisted", "always"] = "unresisted"
    lasts: Formula = ""


class Modify(Verb, frozen=True, kw_only=True, tag="modify"):
    """Every `by` is added first; then every `times` multiplies."""

    stats: Annotated[tuple[Stat, ...], Meta(min_length=1)]
    by: Formula = 0
    times: Annotated[float, Meta(ge=0, le=10)] = 1.0
    round_up: bool = False
    element: Label = ""  # These two are of added damage.
    penetrating: bool = False


class Flag(Verb, frozen=True, kw_only=True, tag="flag"):
    rule: Rule


# In a power with this, what lasts until "ended" goes as its user's next turn ends.
USERS_NEXT_TURN = Flag(rule="reminder", to="self", lasts=1)


class Damage(Verb, frozen=True, kw_only=True, tag="damage"):
    amount: Formula
    element: Label = ""
    penetrating: bool = False


class Change(Verb, frozen=True, kw_only=True, tag="change"):
    """Fills a pool, up to its maximum, or with `lose` empties it. Armor is no help."""

    pool: Pool
    by: Formula
    lose: bool = False


class Condition(Verb, frozen=True, kw_only=True, tag="condition"):
    """Without `lasts`, it stays until it is removed."""

    add: Name


class Cure(Verb, frozen=True, kw_only=True, tag="cure"):
    """Ends these conditions; naming none, all that powers have left on the recipient."""

    conditions: tuple[Name, ...] = ()


class Move(Verb, frozen=True, kw_only=True, tag="move"):
    """Where the user likes, or straight `away`."""

    yards: Formula
    away: bool = False


class Extra(Verb, frozen=True, kw_only=True, tag="extra"):
    """Something more, at once and at no cost in actions.

    An `attack` or a `spell` earns stunt points only where it is what a major or minor action is
    for. A `target` shares the roll at hand. A `roll` replaces the failed one. A `mishap` is rolled
    again until it is one that brings no others.
    """

    what: Literal["attack", "target", "spell", "roll", "mishap", "minor-action", "major-action"]
    count: Formula = 1
    most_mana: Amount | None = None  # Of an extra spell.


Effect = Modify | Flag | Damage | Change | Condition | Cure | Move | Extra


class Check(Record, frozen=True):
    """A 3d6 test."""

    using: Annotated[
        tuple[Name, ...], Meta(min_length=1)
    ]  # The best of these focuses or abilities.
    tn: Formula = "spellpower"
    versus: Label = ""  # The other party's focus or ability: it is opposed, and has no `tn`.
    each_round: bool = (
        False  # A failed resist is tried at each turn's start; a success ends it all.
    )


class Power(Described, frozen=True, kw_only=True):
    support: Support = "automated"
    use: Use = "passive"
    on: Trigger = ""
    when: When = ()
    table: StuntTable = "combat"  # A stunt's.
    takes: Amount = 0
    sp: Amount = 0
    mana: Amount = 0
    most: Amount = 0  # More of a stunt's points, or else of mana, may be paid: up to this,
    step: Count = 1  # in steps of this.
    charges: Amount = 0  # From batteries, in each round in which it is used or lasts.
    trade: Amount = 0  # The user picks a number up to this; in an option, down to minus this too.
    uses: Formula = 0  # 0 is without limit. A formula gives at least 1.
    per: Literal["round", "encounter", "day"] = "encounter"
    stacks: Count = 1  # How often it can lie on one recipient. Beyond that it is renewed.
    test: Check | None = None
    target: Target = "self"
    targets: Formula = 1
    range: Amount = 0  # In yards, to a target or an area's centre. 0 where none is given.
    area: Amount = 0  # A radius in yards, or a cone's length.
    cone: bool = False
    resist: Check | None = None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)] = ()
    choose: Choice = ""  # What its owner picks once, for `CHOSEN` to stand for.
    weapon: Label = ""  # A weapon that comes with it.

    @property
    def costs(self) -> tuple[int, ...]:
        """What may be paid, least first: a stunt's points, or else mana."""
        least = self.sp if self.use == "stunt" else self.mana
        return tuple(range(least, max(least, self.most) + 1, self.step))


class Stunt(Power, frozen=True, kw_only=True):
    use: Use = "stunt"


class Spell(Power, frozen=True, kw_only=True):
    """Its `group` is its type, such as Attack."""

    use: Use = "major"
    arcana: Name
    grade: Grade = "novice"
    tn: Amount = 10  # Of the casting roll.


class Mishap(Power, frozen=True, kw_only=True):
    use: Use = "free"
    roll: int  # On 2d6.


PowerT = TypeVar("PowerT", bound=Power)


def with_choice(power: PowerT, choice: str) -> PowerT:
    """Until the choice is made, effects that need it are left out."""
    if not power.choose:
        return power
    made = (_with_choice(effect, choice) for effect in power.effects)
    kept = (new for new, old in zip(made, power.effects, strict=True) if choice or new == old)
    return replace(power, effects=tuple(kept))


def _with_choice(effect: Effect, choice: str) -> Effect:
    effect = replace(effect, when=tuple(text.replace(CHOSEN, choice) for text in effect.when))
    if isinstance(effect, Modify | Damage) and effect.element == CHOSEN:
        return replace(effect, element=choice)
    return effect


def penetrates(effect: Modify | Damage, tags: Iterable[str]) -> bool:
    """Whether its damage ignores the armor of a target that has these tags."""
    weak = PENETRATES_TAGS.get(effect.element, set())
    by_nature = not weak.isdisjoint(tag.lower() for tag in tags)
    return effect.penetrating or effect.element in ALWAYS_PENETRATING or by_nature


def support_of(powers: Iterable[Power]) -> Support:
    """Of something that is made of several powers."""
    found = {power.support for power in powers} - {"reference"}
    return "assisted" if "assisted" in found else "automated" if found else "reference"
