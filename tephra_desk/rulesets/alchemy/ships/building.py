"""What a ship's parts add up to, each number with its reasons."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.modifiers import Explained, Modifier, explain, total
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.alchemy import known, standing
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.ships.parts import Fitting, Gun, Hull, Size
from tephra_desk.rulesets.alchemy.ships.ship import Ship
from tephra_desk.rulesets.alchemy.vocabulary import Stat

PROVISIONS = 5
CREW_WAGE = 20
SPECIALIST_WAGE = 25
Lines = tuple[Modifier, ...]


class ShipFigures(Struct, frozen=True):
    structure: Explained
    resistance: Explained
    defense: Explained
    initiative: Explained
    attack: Explained
    guns_a_round: Explained
    maneuver: Explained
    speeds: dict[str, Explained]  # In yards, by way of travel.
    hold: Explained  # The units left for cargo.
    slots: Explained
    slots_used: Explained
    crew_needed: Explained  # To turn it and work every gun.
    berths: Explained
    search_tn: int  # To find its secret hold; 0 without one.
    cost: Explained  # In silver, like the next two.
    ammunition_cost: Explained
    wages: Explained  # For a month.


def ship_of(sheet: Sheet) -> Ship:
    if not sheet.ship:
        raise BadInputError(f"{sheet.name} is no ship.")
    return sheet.ship


def size_of(ship: Ship) -> Size:
    return book().ship_sizes[f"Size {ship.size}"]


def hull_of(ship: Ship) -> Hull:
    return book().hulls[ship.hull or size_of(ship).hull]


def ship_figures(sheet: Sheet) -> ShipFigures:
    ship, content = ship_of(sheet), book()
    size, hulls = size_of(ship), _hulls(ship)
    powers, numbers = known.powers_of(sheet), known.quantities(sheet)
    piloting, leadership = (known.bonus_for(sheet, each) for each in ("Piloting", "Leadership"))

    def figure(base: Iterable[Modifier], stat: Stat) -> Explained:
        return explain(standing.adjusted(base, powers, numbers, stat))

    structure = (Modifier(hull.name, hull.structure) for hull in hulls)
    maneuver = _fitted(ship, lambda fitting: fitting.maneuver)
    ammunition = (
        Modifier(name, units * (content.ship_ammunition[name].price or 0))
        for name, units in ship.ammunition.items()
    )
    wages = (
        Modifier(f"{ship.crew} crew", CREW_WAGE * ship.crew),
        *(Modifier(name, SPECIALIST_WAGE) for name in ship.specialists),
    )
    secret = max((content.ship_upgrades[name].search_tn for name in ship.upgrades), default=0)
    return ShipFigures(
        structure=_explained(Modifier(size.name, size.structure), *structure),
        resistance=figure((Modifier(hull.name, hull.resistance) for hull in hulls), "armor"),
        defense=figure((Modifier("base", 10), *piloting), "defense"),
        initiative=figure(piloting, "initiative"),
        attack=figure(leadership, "attack"),
        guns_a_round=explain(standing.at_least(1, leadership)),
        maneuver=_explained(Modifier(size.name, size.maneuver), *maneuver),
        speeds={mode: _speed(ship, mode) for mode in ship.modes},
        hold=hold(ship),
        slots=_slots(ship),
        slots_used=_explained(*_armed(ship, lambda gun: gun.takes_slot)),
        crew_needed=_crew_needed(ship),
        berths=_berths(ship),
        search_tn=secret and secret + ship.concealment,
        cost=_explained(*_costs(ship)),
        ammunition_cost=_explained(*ammunition),
        wages=_explained(*wages),
    )


def hold(ship: Ship) -> Explained:
    """The units that are left for cargo, whether or not any is aboard."""
    size = size_of(ship)
    return _explained(
        Modifier(size.name, size.hold),
        Modifier("crew", -ship.crew),
        *_armed(ship, lambda gun: -gun.takes_hold),
        Modifier("provisions", -PROVISIONS),
        Modifier("ammunition", -sum(ship.ammunition.values())),
        *_fitted(ship, lambda fitting: fitting.hold),
    )


def ship_problems(ship: Ship) -> tuple[str, ...]:
    """What is against the rules, each as a sentence that says why."""
    return (*_room_problems(ship), *_part_problems(ship))


def _explained(*lines: Modifier) -> Explained:
    return explain(tuple(line for line in lines if line.value))


def _hulls(ship: Ship) -> tuple[Hull, ...]:
    return (hull_of(ship), *(book().hull_enchantments.values() if ship.enchanted else ()))


def _fitted(ship: Ship, each: Callable[[Fitting], int]) -> Lines:
    fittings = book().ship_upgrades
    return tuple(Modifier(name, n * each(fittings[name])) for name, n in ship.upgrades.items())


def _armed(ship: Ship, each: Callable[[Gun], int]) -> Lines:
    guns = book().ship_guns
    return tuple(Modifier(name, n * each(guns[name])) for name, n in ship.guns.items())


def _speed(ship: Ship, mode: str) -> Explained:
    return _explained(
        Modifier(size_of(ship).name, book().ship_modes[mode].speeds[ship.size - 1]),
        *(Modifier(hull.name, hull.speed) for hull in _hulls(ship)),
        *_fitted(ship, lambda fitting: fitting.speed),
    )


def _slots(ship: Ship) -> Explained:
    size = size_of(ship)
    return _explained(Modifier(size.name, size.slots), *_fitted(ship, lambda each: each.slots))


def _berths(ship: Ship) -> Explained:
    size = size_of(ship)
    return _explained(Modifier(size.name, size.most_crew), *_fitted(ship, lambda each: each.berths))


def _crew_needed(ship: Ship) -> Explained:
    return _explained(Modifier("sails", size_of(ship).sailors), *_armed(ship, lambda gun: gun.crew))


def _costs(ship: Ship) -> Iterator[Modifier]:
    content, size = book(), size_of(ship)
    hull, *enchantments = _hulls(ship)
    yield Modifier(size.name, size.price or 0)
    yield Modifier(hull.name, max(0, (hull.price or 0) - (content.hulls[size.hull].price or 0)))
    yield from (Modifier(each.name, each.price or 0) for each in enchantments)
    for name, count in ship.guns.items():
        gun = content.ship_guns[name]
        yield Modifier(name, -(-count // gun.sold_in) * (gun.price or 0))
    yield from (Modifier(m, content.ship_modes[m].price or 0) for m in dict.fromkeys(ship.modes))
    upgrades = _fitted(ship, lambda f: (f.price or 0) + f.concealment_price * ship.concealment)
    yield from upgrades
    for name in dict.fromkeys(ship.specialists):
        yield Modifier(name, -(total(upgrades) * content.specialists[name].upgrade_discount // 100))


def _room_problems(ship: Ship) -> Iterator[str]:
    size, berths, needed = size_of(ship), _berths(ship).value, _crew_needed(ship).value
    if not size.least_crew <= ship.crew <= berths:
        yield f"This ship has a crew of {size.least_crew} to {berths}, not {ship.crew}."
    if ship.crew < needed:
        yield f"Its sails and guns need a crew of {needed}, not {ship.crew}."
    used, slots = total(_armed(ship, lambda gun: gun.takes_slot)), _slots(ship).value
    if used > slots:
        yield f"Its guns take {counted(used, 'weapon slot')}, and it has {slots}."
    over = sum(ship.cargo.values()) - hold(ship).value
    if over > 0:
        yield f"Its hold is {counted(over, 'unit')} too small."


def _part_problems(ship: Ship) -> Iterator[str]:
    guns = [(book().ship_guns[name], count) for name, count in ship.guns.items()]
    fittings = [(book().ship_upgrades[name], count) for name, count in ship.upgrades.items()]
    if not ship.modes:
        yield f"Choose how it travels: {listed(book().ship_modes, 'or')}."
    parts: list[Gun | Fitting] = [*(gun for gun, _ in guns), *(each for each, _ in fittings)]
    for part in parts:
        if ship.size not in part.sizes:
            yield f"{part.name} is for ships of size {listed(map(str, part.sizes), 'or')}."
    for gun, count in guns:
        if gun.most and count > gun.most:
            yield f"A ship mounts at most {gun.most} of the {gun.name}, not {count}."
    for fitting, count in fittings:
        if count > 1 and not fitting.repeats:
            yield f"{fitting.name} can be fitted only once."
    if ship.concealment and not any(fitting.search_tn for fitting, _ in fittings):
        yield "It has no secret hold to conceal."
