"""Everything that can be done in a fight. A command's fields are a fight script's keys.

Stunts, reactions and whatever else comes up after a roll are questions, not fields.
`fighting.repertoire` lists the names that a combatant can put in these. Distances are in yards.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.ships.ship import MOST_WANTED
from tephra_desk.rulesets.alchemy.state import Fight, Until, Veteran
from tephra_desk.table import commands as table
from tephra_desk.table.commands import Act, Command, Names
from tephra_desk.table.terms import Amount, Bonus, Count, Label, Name

Peaceful = Literal["", "exploration", "roleplaying", "chase", "research"]
Few = Annotated[int, Meta(ge=0, le=9)]


class NewFight(table.NewFight, frozen=True, kw_only=True, tag="new-fight"):
    party: tuple[Veteran, ...] = ()
    prepared: Fight | None = None


class Muster(table.Muster, frozen=True, kw_only=True, tag="muster"):
    party: tuple[Veteran, ...]


class Add(table.Add, frozen=True, kw_only=True, tag="add"):
    sheet: Sheet


class Edit(table.Edit, frozen=True, kw_only=True, tag="edit"):
    sheet: Sheet


class Refit(table.Refit, frozen=True, kw_only=True, tag="refit"):
    sheets: dict[str, Sheet]
    were: dict[str, Sheet] = {}


class Set(table.Set, frozen=True, kw_only=True, tag="set"):
    mana: Amount | None = None
    majors: Few | None = None  # The actions left.
    minors: Few | None = None
    armor_lost: Amount | None = None  # 0 mends it.
    crew: Amount | None = None
    wanted: Annotated[int, Meta(ge=0, le=MOST_WANTED)] | None = None


class SetScene(table.SetScene, frozen=True, kw_only=True, tag="scene"):
    pass


class Declared(Act, frozen=True, kw_only=True):
    """An attack or a spell."""

    options: tuple[Name, ...] = field(default=(), name="with")  # A poison is one.
    trade: Bonus = 0  # The points moved, by an option that trades any.
    distance: Amount | None = None  # In place of the map's. With neither, all is in short range.


class Attack(Declared, frozen=True, kw_only=True, tag="attack"):
    target: Names  # Several only for a cone.
    weapon: Label = ""  # By default, the first in hand.
    new_weapon: bool = False  # Somebody who has none of this kind is given one.
    action: Name = "Attack"  # Or All-Out Attack, Charge, or a power such as Quick Strike.
    nonlethal: bool = False  # At 0 Health it knocks out.


class Volley(Command, frozen=True, kw_only=True, tag="volley"):
    """Each attacks once, with the first weapon in hand. The targets are shared out evenly."""

    who: Names
    target: Names


class CoupDeGrace(Act, frozen=True, kw_only=True, tag="coup-de-grace"):
    """A major action kills one who is dying or unconscious."""

    target: str


class Cast(Declared, frozen=True, kw_only=True, tag="cast"):
    spell: Name
    target: Names = ()  # For an area, those who are caught.
    centre: Cell | None = None  # On a map, it finds those who are caught.
    mana: Amount | None = None  # Where more than the least can be paid.


class Use(Act, frozen=True, kw_only=True, tag="use"):
    """An action (Defend, Aim, Heal, Quick Repair), power, blessing, potion or grenade."""

    name: Name
    target: Names = ()  # A potion can be given to another.
    centre: Cell | None = None
    mana: Amount | None = None
    trade: Amount = 0  # Guard Up's points. 0 takes the most.


class Move(Act, frozen=True, kw_only=True, tag="move"):
    """A minor action for each move that it takes. Yards already paid for come first."""

    to: Cell | None = None
    run: bool = False  # A major action, for twice the speed.
    flying: bool = False


class Reload(Act, frozen=True, kw_only=True, tag="reload"):
    weapon: Label = ""  # Or a ship's kind of gun. By default, the first that needs it.


class Ready(Act, frozen=True, kw_only=True, tag="ready"):
    """A minor action draws one weapon, puts one away, or both."""

    weapon: Label = ""
    stow: Label = ""


class AbilityTest(Act, frozen=True, kw_only=True, tag="test"):
    using: Name  # A focus, such as "Stealth", or an ability, such as "dexterity".
    tn: Amount | None = None
    stunts: Peaceful = ""  # The table that doubles open.


class Opposed(Act, frozen=True, kw_only=True, tag="opposed"):
    using: Name
    target: str
    against: Label = ""  # What the target uses; by default, the same.
    stunts: Peaceful = ""


class Advanced(Act, frozen=True, kw_only=True, tag="advanced"):
    """One roll of an advanced test. Each success adds its Stunt Die toward the threshold."""

    using: Name
    tn: Amount
    threshold: Count
    goal: Label = ""  # Tells two such tasks apart.
    stunts: Peaceful = ""


class Damage(Command, frozen=True, kw_only=True, tag="damage"):
    target: Names
    amount: Amount
    armor: bool = False  # It is still to come off.
    new_armor: dict[Name, Name] = {}  # By target: what one who has none is given first.
    element: Label = ""
    nonlethal: bool = False


class Heal(Command, frozen=True, kw_only=True, tag="heal"):
    """For a ship, repairs in port."""

    target: Names
    amount: Amount
    mana: bool = False  # In place of Health.


class Status(Command, frozen=True, kw_only=True, tag="status"):
    """A condition, by its name in the book."""

    target: Names
    name: Name
    rounds: Count | None = None
    until: Until = "ended"
    homemade: bool = False  # A reminder under any name, which does nothing.


class Clear(Command, frozen=True, kw_only=True, tag="clear"):
    target: Names
    name: Name  # Of a condition, or of the power that left an effect.


class Breather(Command, frozen=True, kw_only=True, tag="breather"):
    """Five minutes, for everybody."""


class Rest(Command, frozen=True, kw_only=True, tag="rest"):
    days: Count = 1  # Nights of sleep.
    hours: Annotated[int, Meta(ge=0, le=7)] = 0  # In place of them: only mana returns.


class Fire(Declared, frozen=True, kw_only=True, tag="fire"):
    """A ship's attack."""

    target: Names  # Several only for Scattershot.
    guns: dict[Name, Count] = {}  # By default, as many as it can of its heaviest loaded kind.
    ammunition: Label = ""  # By default, the first aboard that fits.
    action: Name = "Attack"  # Or All-Out Attack, Charge or Suppressing Fire.


class Turn(Act, frozen=True, kw_only=True, tag="turn"):
    """A ship comes about, for the action that its maneuverability takes."""


class Board(Act, frozen=True, kw_only=True, tag="board"):
    """Lashes two ships together. Their people then fight as combatants of their own."""

    target: str


class Prize(Act, frozen=True, kw_only=True, tag="prize"):
    """Takes a beaten ship, and what fits of its cargo."""

    target: str
    strip: bool = False  # For repairs.
    crew: Literal["", "spare", "ransom"] = ""


class Cargo(Command, frozen=True, kw_only=True, tag="cargo"):
    target: str
    name: Name
    units: Bonus  # Below 0, it unloads.
