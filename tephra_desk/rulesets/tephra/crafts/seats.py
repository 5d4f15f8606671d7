"""Who rides what, and what a vehicle is fitted with."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import PILOTING, Combatant, Effect, Fight, find_status
from tephra_desk.table.terms import DEGREES, LARGEST_NUMBER, Degree

ARMORING = "armoring"
GUNNER = "gunner"  # The purpose of the choice.
ON_AN_ANIMAL = 2  # A rider, and one behind (p. 126).


def ride_of(fight: Fight, rider: Combatant) -> Combatant | None:
    seat = rider.seat
    return fight.get(seat.source) if seat else None


def piloted_by(fight: Fight, pilot: Combatant) -> Combatant | None:
    seat = pilot.seat
    return fight.get(seat.source) if seat and seat.status == PILOTING else None


def crew_of(fight: Fight, ride: Combatant) -> list[Combatant]:
    """The dead included, who are carried like anybody else."""
    return [each for each in fight.combatants if (seat := each.seat) and seat.source == ride.id]


def pilot_of(fight: Fight, ride: Combatant) -> Combatant | None:
    crew = (each for each in crew_of(fight, ride) if each.in_play or each.is_waiting)
    return next((each for each in crew if find_status(each, PILOTING)), None)


def gunners_of(fight: Fight, vehicle: Combatant) -> list[Combatant]:
    """First whoever's turn it is, and then the pilot. The helpless come last."""
    crew = [each for each in crew_of(fight, vehicle) if each.in_play]
    crew.sort(key=lambda each: (each.turn != "now", piloted_by(fight, each) is None))
    return sorted(crew, key=lambda each: bool(flagged(each, "helpless")))


def hand_on(scene: Scene, vehicle: Combatant, *, attacking: bool) -> Combatant | None:
    """The gunner for what it does, and the pilot for what is done to it."""
    hand = scene.hand(vehicle.id)
    return scene[hand] if attacking and hand != vehicle.id else pilot_of(scene.fight, vehicle)


def room_in(ride: Combatant) -> int:
    if not ride.is_vehicle:
        return ON_AN_ANIMAL
    return 2 + marque_of(ride, "Extra Passengers") if marque_of(ride, "Passenger") else 1


def is_auto(one: Combatant) -> bool:
    return one.sheet.machine is not None and one.sheet.machine.craft == "autos"


def is_clanker(one: Combatant) -> bool:
    return one.is_vehicle and not is_auto(one)


def armoring_of(sheet: Sheet) -> Device | None:
    return next((each for each in sheet.devices if each.craft == ARMORING and each.works), None)


def size_of(armoring: Device) -> int:
    """From 1 for minimal to 5 for super-heavy."""
    forms = list(book().crafts[ARMORING].forms)
    return forms.index(armoring.form) + 1 if armoring.form in forms else 1


def marque_of(vehicle: Combatant, augment: str) -> int:
    """Of an augment on the vehicle or on its armoring; 0 without it."""
    parts = (vehicle.sheet.machine, armoring_of(vehicle.sheet)) if vehicle.is_vehicle else ()
    marques = (
        marque
        for part in parts
        if part and part.works
        for name, marque in part.augments.items()
        if name.partition(" (")[0] == augment
    )
    return max(marques, default=0)


def crew_cover(ride: Combatant | None) -> Degree:
    """A degree for each size of armoring (p. 243)."""
    armoring = armoring_of(ride.sheet) if ride and ride.is_vehicle else None
    if not (ride and armoring):
        return "none"
    degree = min(size_of(armoring) + marque_of(ride, "Greater Crew Cover"), len(DEGREES) - 1)
    holes = find_status(ride, "punctured")
    return DEGREES[max(degree - (holes.amount if holes else 0), 0)]


def height_of(ride: Combatant) -> int:
    return ride.spot.up if ride.spot else ride.motion.height


def set_height(scene: Scene, who: int, feet: int) -> None:
    spot, feet = scene[who].spot, min(max(feet, -LARGEST_NUMBER), LARGEST_NUMBER)
    set_motion(scene, who, height=feet)
    scene.change(who, spot=spot and replace(spot, up=feet))
    carry_crew(scene, who)


def set_motion(scene: Scene, who: int, **changes: object) -> None:
    scene.change(who, motion=replace(scene[who].motion, **changes))


def set_tally(scene: Scene, who: int, tally: str, count: int) -> None:
    scene.count(who, tally, count - scene[who].tallies.get(tally, 0))


def carry_crew(scene: Scene, ride: int) -> None:
    for rider in crew_of(scene.fight, scene[ride]):
        if rider.spot != scene[ride].spot:
            scene.change(rider.id, spot=scene[ride].spot)


def engage(scene: Scene, vehicle: int, name: str, by: int | None = None) -> None:
    """Carries out what an augment does when its control is worked, if the vehicle has it."""
    marque, augment = marque_of(scene[vehicle], name), book().augment("autos", name)
    if marque and augment:
        moment = scene.moment(vehicle, against=by)
        scene.use(vehicle, augment, Effect("", tier=marque, part="machine"), moment).run("gain")
