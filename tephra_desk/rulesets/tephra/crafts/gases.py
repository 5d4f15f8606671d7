"""Releasing a gas, and its dispersal (p. 168)."""

from tephra_desk.core.questions import RollQuestion
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_field import Landing
from tephra_desk.rulesets.tephra.crafts.hazard_places import WINDS
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.terms import TOP_TIER
from tephra_desk.table.board.marks import FEET

STAYS_BY_WIND = (2, 5, 9, 12)
STAYS_AFTER_A_MOVE = 5
STAYS_AFTER_A_BLAST = 9


def release(scene: Scene, device: Device, by: int, landing: Landing, on: int | None = None) -> None:
    """With `on`, it moves with that carrier and spares it. A thick gas stays with a vehicle."""
    widest = FEET * (1 + marque_of(device, "Area of Effect"))
    sizes = {f"{feet} ft": feet for feet in range(widest, 0, -FEET)}
    feet = sizes[scene.picks(by, "spread", "It spreads", list(sizes))]
    for who in landing.among[:1] if marque_of(device, "Thick") and on is None else ():
        on = who if "vehicle" in scene[who].sheet.tags else None
    gas = Hazard(
        name=device.name,
        kind="gas",
        device=device,
        owner=by,
        on=on,
        feet=feet,
        wind=_wind(scene, by),
        rerolls=marque_of(device, "Lingering"),
    )
    field.let_loose(scene, gas, landing)


def face_the_wind(scene: Scene, gas: Hazard, roller: int) -> None:
    wind = max(gas.wind - bool(marque_of(gas.device, "Thick")), 1)
    disturb(scene, gas, roller, STAYS_BY_WIND[wind - 1], WINDS[gas.wind])


def disturb(scene: Scene, gas: Hazard, roller: int, needed: int, cause: str) -> None:
    """The narrator rolls, whoever's deed calls for it."""
    rerolls, faces = gas.rerolls, [_die(scene, gas, roller, needed)]
    while faces[-1] < needed and rerolls:
        rerolls -= 1
        faces.append(_die(scene, gas, roller, needed))
    working = f"{', then '.join(map(str, faces))} against {needed}, for {cause}"
    if faces[-1] >= needed:
        scene.say(None, f"{gas.name} stays: {working}.", "result")
        field.amend(scene, gas.name, rerolls=rerolls)
    else:
        scene.say(None, f"{gas.name} disperses: {working}.", "result")
        field.remove(scene, gas)


def _die(scene: Scene, gas: Hazard, roller: int, needed: int) -> int:
    asked = RollQuestion(
        key=scene.key(roller, "gas"),
        purpose="gas",
        roller=scene[roller].name,
        title=f"{gas.name} stays on {needed}",
        row=scene.key(roller, "gas-row"),
        by_player=False,
        sides=dice.SIDES,
        face_only=True,
    )
    face = scene.throw([asked])[0].faces[0]
    scene.ask.tell(Verdict(asked.row, "Stays" if face >= needed else "Thins"))
    return face


def _wind(scene: Scene, by: int) -> int:
    """As for the last gas, or else by the weather."""
    known = [each.wind for each in scene.fight.hazards if each.kind == "gas"]
    usual = known[-1] if known else min(scene.fight.field.weather + 1, TOP_TIER)
    tiers = {capital(WINDS[tier]): tier for tier in (usual, *WINDS)}
    return tiers[scene.picks(by, "wind", "Wind", list(tiers))]
