"""Everything that can be done in a fight. A command's fields are a fight script's keys."""

from typing import Annotated, Literal

from msgspec import Meta

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra.sheet import Policy, Sheet
from tephra_desk.rulesets.tephra.state import Fight, Homemade, Veteran
from tephra_desk.rulesets.tephra.terms import (
    MOST_POINTS,
    ArmorSize,
    Place,
    Points,
    Side,
    SoftCover,
    Tier,
    Until,
)
from tephra_desk.table import commands as table
from tephra_desk.table.board.marks import Radius
from tephra_desk.table.commands import Act as Act
from tephra_desk.table.commands import Command as Command
from tephra_desk.table.commands import EndFight as EndFight
from tephra_desk.table.commands import EndTurn as EndTurn
from tephra_desk.table.commands import Erase as Erase
from tephra_desk.table.commands import GiveTurn as GiveTurn
from tephra_desk.table.commands import Group as Group
from tephra_desk.table.commands import Names as Names
from tephra_desk.table.commands import Put as Put
from tephra_desk.table.commands import Remove as Remove
from tephra_desk.table.commands import Reorder as Reorder
from tephra_desk.table.commands import RollPriority as RollPriority
from tephra_desk.table.commands import SetMap as SetMap
from tephra_desk.table.commands import Sketch as Sketch
from tephra_desk.table.commands import Start as Start
from tephra_desk.table.commands import Wave as Wave
from tephra_desk.table.terms import (
    Amount,
    Bonus,
    Count,
    Degree,
    Label,
    Lighting,
    Name,
    Terrain,
)

Blindly = Literal["no", "blindly", "guessing"]
TellKind = Literal["lie", "pacify", "intimidate", "provoke"]
Control = Literal["hold-course", "side-thrusters", "floats", "weapon-mount"]
Gripping = Literal["brute", "dexterity"]
NewArmor = dict[str, ArmorSize]  # By name, for those who have none.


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
    wounds: Amount | None = None
    ap: Points | None = None


class SetScene(table.SetScene, frozen=True, kw_only=True, tag="scene"):
    lighting: Lighting | None = None
    terrain: Terrain | None = None
    weather: Annotated[int, Meta(ge=0, le=4)] | None = None


class Lead(Command, frozen=True, kw_only=True, tag="lead"):
    target: str
    handler: str | None = None


class Aimed(Act, frozen=True, kw_only=True):
    """An action that must first hit."""

    target: str
    weapon: str | None = None
    deflect: bool = False
    distance: Amount | None = None
    thrown: bool = False
    blind: Blindly = "no"
    cover: Degree | None = None  # In place of the target's, for this attack.


class Attack(Aimed, frozen=True, kw_only=True, tag="attack", rename={"options": "with"}):
    at: str | None = None
    leg: Literal["trip", "slow"] = "trip"
    nonlethal: bool = False
    options: tuple[str, ...] = ()
    new_weapon: bool = False  # Somebody who has none of this kind is given one.
    new_armor: NewArmor = {}


class Volley(Command, frozen=True, kw_only=True, tag="volley"):
    who: Names
    target: Names
    new_armor: NewArmor = {}


class Grab(Aimed, frozen=True, kw_only=True, tag="grab"):
    at: str = "torso"


class Sunder(Aimed, frozen=True, kw_only=True, tag="sunder"):
    item: Name | None = None


class CoupDeGrace(Act, frozen=True, kw_only=True, tag="coup-de-grace"):
    target: str
    weapon: str | None = None
    nonlethal: bool = False


class BreakFree(Act, frozen=True, kw_only=True, tag="break-free"):
    attribute: Gripping | None = None


class LetGo(Act, frozen=True, kw_only=True, tag="let-go"):
    pass


class Throw(Act, frozen=True, kw_only=True, tag="throw"):
    target: str | None = None


class Move(Act, frozen=True, kw_only=True, tag="move"):
    times: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 1
    terrain: Terrain | None = None
    flying: bool = False
    cover: Literal["keep", "leave", "duck"] = "keep"
    to: Cell | None = None  # On the map, which then settles `times` and `terrain`.


class Stand(Act, frozen=True, kw_only=True, tag="stand"):
    pass


class BringOut(Act, frozen=True, kw_only=True, tag="bring-out"):
    vehicle: Name | None = None  # By default, the first that is not yet in the fight.
    armoring: Label | None = None  # By default, the first that no vehicle has; "" for none.
    aboard: bool = True  # Its owner is at the controls, with the engine on.
    speed: Amount = 0  # An auto's setting.


class Mount(Act, frozen=True, kw_only=True, tag="mount"):
    target: str
    pilot: bool | None = None  # By default, if nobody else is.


class Dismount(Act, frozen=True, kw_only=True, tag="dismount"):
    pass


class Drive(Act, frozen=True, kw_only=True, tag="drive"):
    """What is left out stays as it is."""

    on: bool | None = None
    speed: Amount | None = None
    thrusters: bool | None = None
    lift: Bonus | None = None
    height: Bonus | None = None


class Work(Act, frozen=True, kw_only=True, tag="work"):
    control: Control
    to: Cell | None = None  # Where side thrusters send it.


class Stance(Act, frozen=True, kw_only=True, tag="stance"):
    name: Label = ""  # Empty to leave them all.
    target: str | None = None  # Whom it marks.
    leave: bool = False


class Spend(Act, frozen=True, kw_only=True, tag="spend"):
    ap: Points = 1
    on: Label = ""
    item: bool = False  # Using an item invites reflexes.


class Use(Act, frozen=True, kw_only=True, tag="use"):
    name: str
    target: Names = ()
    at: Cell | None = None


class SetReaction(Act, frozen=True, kw_only=True, tag="reaction"):
    name: Name
    policy: Policy


class Ready(Act, frozen=True, kw_only=True, tag="ready"):
    weapon: str | None = None
    rounds: Literal[1, 2] | None = None


class ChangeAmmo(Act, frozen=True, kw_only=True, tag="change-ammo"):
    weapon: str | None = None
    ammo: str


class Draw(Act, frozen=True, kw_only=True, tag="draw"):
    item: str | None = None
    hand: Side | None = None


class PickUp(Act, frozen=True, kw_only=True, tag="pick-up"):
    item: str | None = None


class Drop(Act, frozen=True, kw_only=True, tag="drop"):
    item: str | None = None


class Treat(Act, frozen=True, kw_only=True, tag="treat"):
    status: str
    ap: Points = 1
    target: str | None = None


class OvercomeFear(Act, frozen=True, kw_only=True, tag="overcome-fear"):
    pass


class TakeCover(Act, frozen=True, kw_only=True, tag="take-cover"):
    hide: bool = False


class Notice(Act, frozen=True, kw_only=True, tag="notice"):
    target: str
    search: bool = False


class Check(Act, frozen=True, kw_only=True, tag="check"):
    attribute: Name  # An attribute, a combat statistic or a skill on the sheet.
    resist: Tier | None = None  # The tier of the effect that it resists.
    target: str | None = None  # Whom it is rolled against.


class Opposed(Act, frozen=True, kw_only=True, tag="opposed"):
    attribute: Name
    target: str
    against: Name | None = None


class Tell(Act, frozen=True, kw_only=True, tag="tell"):
    kind: TellKind = "lie"
    target: str
    resisted: bool = True


class Damage(Command, frozen=True, kw_only=True, tag="damage"):
    target: Names = ()  # By default, everyone within `feet` of `centre`.
    amount: Amount
    soak: bool = False  # True when the soak is still to come.
    blast: Tier | None = None
    wounds: bool = False
    nonlethal: bool = False
    at: str | None = None
    about: tuple[Name, ...] = ()  # Such as "fire".
    source: str | None = None
    centre: Cell | None = None
    feet: Radius = 0
    new_armor: NewArmor = {}


class Heal(Command, frozen=True, kw_only=True, tag="heal"):
    target: Names
    amount: Amount
    wounds: bool = False


class Fall(Command, frozen=True, kw_only=True, tag="fall"):
    target: Names
    feet: Amount


class Status(Command, frozen=True, kw_only=True, tag="status"):
    target: Names
    name: Name
    tier: Tier = 1
    amount: Count = 1
    turns: Count | None = None
    until: Until | None = None
    source: str | None = None
    at: str | None = None
    homemade: Homemade | None = None
    exactly: bool = False  # Replaces what is there, where it would renew or add up.


class Clear(Command, frozen=True, kw_only=True, tag="clear"):
    target: Names
    name: str
    at: str | None = None


class SetCover(Command, frozen=True, kw_only=True, tag="cover"):
    target: Names
    degree: Degree | None = None
    locations: tuple[str, ...] | None = None
    soft: SoftCover | None = None


class SetItem(Command, frozen=True, kw_only=True, tag="set-item"):
    target: str
    item: str
    place: Place = "held"
    ready: bool = True
    sundered: Amount = 0


class Breather(Command, frozen=True, kw_only=True, tag="breather"):
    settle: bool = False


class Rest(Command, frozen=True, kw_only=True, tag="rest"):
    days: Count = 1
    downtime: bool = False
    settle: bool = False
