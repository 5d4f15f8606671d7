"""A fight as it stands: choices and current pools, never derived totals."""

from msgspec.structs import replace

from tephra_desk.core.grid import Cell, Point
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import Place, Side, SoftCover, Until
from tephra_desk.rulesets.tephra.vocabulary import Verbs, Words
from tephra_desk.table import state as table
from tephra_desk.table.terms import Amount, Bonus, Degree, Lighting, Record, Terrain

STRIDE = "stride"  # The tally of feet that are paid for and not yet walked.
JUST_MOVED = "just moved"  # A tally that stands from a move until the mover does anything else.
PILOTING, ABOARD = SEATS = "piloting", "aboard"  # Statuses, whose source is what is ridden.
HOLDING = "holding"  # The status of a hand that is on somebody, who is its source.
VEHICLE_CRAFTS = ("autos", "clankers")


class Homemade(Record, frozen=True):
    """What a status of the narrator's own making does."""

    rolls: Bonus = 0
    accuracy: Bonus = 0
    evade: Bonus = 0
    strike: Bonus = 0
    defense: Bonus = 0
    speed: Bonus = 0
    ap: Bonus = 0
    damage: Amount = 0
    healing: Amount = 0
    ap_to_end: Amount = 0
    summary: Words = ""
    effects: Verbs = ()


class Effect(Record, frozen=True):
    """One status on one bearer, with its own parameters and its own end."""

    status: str  # An id in the book's content, or a home-made name.
    tier: int = 1
    amount: int = 0
    part: str = ""
    source: int | None = None
    turns: int | None = None
    until: Until = "removed"  # Holds when `turns` is None.
    counting: bool = False  # The bearer's present turn began after it landed.
    paid: int = 0
    homemade: Homemade | None = None


class Carried(Record, frozen=True):
    """What has become of a weapon or deflection item on the sheet."""

    place: Place = "held"
    hand: Side = "right"
    fired: int = 0
    sundered: int = 0
    ammo: str = ""


class Cover(Record, frozen=True):
    degree: Degree = "none"
    parts: tuple[str, ...] = ()
    soft: SoftCover = "none"
    ducked: bool = False  # In total cover behind something of a lesser degree.
    hiding: bool = False
    peeking: bool = False  # Open to reflexes for the rest of this turn.
    exposed: tuple[str, ...] = ()  # Hands that stick out after firing blindly.

    @property
    def total(self) -> bool:
        return self.ducked or self.degree == "total"


class Motion(Record, frozen=True):
    """How a vehicle's controls are set, and how it is going."""

    on: bool = False
    setting: Amount = 0  # An auto's feet a turn.
    pace: Amount = 0  # The feet that it goes in this turn, or went in its last.
    lift: Bonus = 0  # Feet upward a turn.
    thrusters: bool = False
    heading: Point | None = None  # On the map, a cell long.
    height: Bonus = 0  # Below 0, it is under water or earth.


class Combatant(table.Combatant, frozen=True, kw_only=True):
    sheet: Sheet
    wounds: int
    ap: int
    guided: bool = False  # The handler has paid for this turn's movement.
    effects: tuple[Effect, ...] = ()
    stances: tuple[Effect, ...] = ()  # Each by its name, with whom it marks as the source.
    tallies: dict[str, int] = {}  # Counts that start again at each refresh.
    cover: Cover = Cover()
    weapons: tuple[Carried, ...] = ()
    deflector: Carried = Carried(hand="left")
    wielding: int = 0  # Which weapon was last used or drawn.
    motion: Motion = Motion()

    def is_in(self, stance: str) -> bool:
        return any(each.status == stance for each in self.stances)

    @property
    def is_passive(self) -> bool:
        return self.is_vehicle

    @property
    def is_fallen(self) -> bool:
        """The dying fight on."""
        return any(each.status == "unconscious" for each in self.effects)

    @property
    def is_vehicle(self) -> bool:
        return self.sheet.machine is not None and self.sheet.machine.craft in VEHICLE_CRAFTS

    @property
    def seat(self) -> Effect | None:
        return next((effect for effect in self.effects if effect.status in SEATS), None)

    @property
    def tags(self) -> tuple[str, ...]:
        """The stat block's, and those that follow from what they are or ride."""
        return self.sheet.tags + ("mounted",) * bool(self.seat) + ("vehicle",) * self.is_vehicle


def find_status(bearer: Combatant, status: str) -> Effect | None:
    for effect in bearer.effects:
        if effect.status == status:
            return effect
    return None


class Field(Record, frozen=True):
    lighting: Lighting = "clear"
    terrain: Terrain = "open"
    weather: int = 0  # Degrees of cover that wind and rain add (p. 21).

    def over(self, terrain: Terrain | None) -> "Field":
        """For a move that names its own ground."""
        return replace(self, terrain=terrain or self.terrain)


class Fight(table.FightOf[Combatant], frozen=True):
    field: Field = Field()
    hazards: tuple[Hazard, ...] = ()

    @property
    def flares(self) -> tuple[Cell, ...]:
        return tuple(each.cell for each in self.hazards if each.kind == "flare" and each.cell)


class Veteran(table.Veteran, frozen=True, kw_only=True):
    sheet: Sheet
    wounds: Amount
    effects: tuple[Effect, ...] = ()
