"""A ship's guns: which can fire, their ammunition, and reloading them."""

from collections import Counter
from dataclasses import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted, listed, tallied
from tephra_desk.rulesets.alchemy import known, standing
from tephra_desk.rulesets.alchemy.arms import Arm
from tephra_desk.rulesets.alchemy.book import book, look_up
from tephra_desk.rulesets.alchemy.commands import Fire, Reload
from tephra_desk.rulesets.alchemy.describe import guns_loaded, shots_aboard
from tephra_desk.rulesets.alchemy.fighting import actions, aiming, numbers, striking
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST, Moment, Scene
from tephra_desk.rulesets.alchemy.goods import Weapon
from tephra_desk.rulesets.alchemy.ships import gunnery
from tephra_desk.rulesets.alchemy.ships.ship import Ship
from tephra_desk.rulesets.alchemy.state import DISABLED, Combatant
from tephra_desk.rulesets.alchemy.vocabulary import Modify, Power

SECOND_VOLLEY = 2  # The most guns of a Lightning Attack.
CONE = "Scattershot"
CONE_YARDS = 20
Guns = dict[str, int]


def ship_of(one: Combatant) -> Ship:
    if one.sheet.ship is None:
        raise RefusedError(f"{one.name} is no ship.")
    return one.sheet.ship


def fire(scene: Scene, command: Fire) -> None:
    who = scene.actor(command.who)
    one = scene[who]
    ship_of(one)
    if one.has(DISABLED):
        scene.forbid(f"{one.name} is disabled, and cannot fire.")
    guns = command.guns or heaviest(one, max(guns_allowed(one), 1))
    if not guns:
        raise RefusedError(f"{one.name} has no gun that is loaded, crewed and supplied.")
    arm = volley(one, guns, command.ammunition)
    strike = striking.declared(scene, who, arm, command, cone=command.ammunition == CONE)
    scene.forbid(_unready(one, guns, command.ammunition))
    _discharge(scene, who, guns, command.ammunition)

    def broadside(moment: Moment) -> Arm:
        more = guns_allowed(scene[who], moment) - guns_allowed(scene[who])
        joining = heaviest(scene[who], more)
        _discharge(scene, who, joining, command.ammunition)
        if joining:
            scene.say(who, f"adds {_named(joining)} to the volley.", "result")
        return volley(one, Counter(guns) + Counter(joining), command.ammunition)

    striking.resolve(scene, replace(strike, rearm=broadside))


def fire_again(scene: Scene, who: int, moment: Moment) -> None:
    guns = heaviest(scene[who], SECOND_VOLLEY)
    arm = volley(scene[who], guns, "") if guns else None
    near = aiming.candidates(scene, who, striking.reach_of(arm)) if arm else []
    if not (arm and near):
        scene.say(who, "has no loaded gun that bears.", "result")
        return
    near.sort(key=lambda each: each != moment.other)
    target = aiming.pick(scene, who, "Second attack", near)
    _discharge(scene, who, guns, "")
    striking.resolve(scene, striking.Strike(who, [target], arm))


def reload(scene: Scene, who: int, command: Reload) -> None:
    """Every gun has its own crew, so one action serves all of a kind."""
    one = scene[who]
    name = command.weapon or next(iter(one.fired), "")
    gun = look_up(book().ship_guns, name, "ship's weapon") if name else None
    if not (gun and gun.reload and name in one.fired):
        raise RefusedError(f"{one.name} has no {name or 'gun'} to reload.")
    actions.pay(scene, who, gun.reload)
    scene.count(who, "fired", name, -one.fired[name])
    scene.say(who, f"reloads every {name}.")


def guns_allowed(one: Combatant, moment: Moment = AT_REST) -> int:
    """How many more the captain can direct in this round."""
    most = numbers.adjusted(one, kit_of(one.sheet).ship.guns_a_round.value, moment, "guns")
    return most - sum(one.used.get(f"round/{name}", 0) for name in book().ship_guns)


def heaviest(one: Combatant, most: int) -> Guns:
    """Up to so many of the one kind that would roll the most dice. Never the ram."""
    kinds, size = book().ship_guns, ship_of(one).size
    ready = {
        name: min(loaded, most, one.crew // max(kinds[name].crew, 1), _shots(one, name, ""))
        for name, loaded in guns_loaded(one).items()
        if kinds[name].short
    }
    best = max(ready, key=lambda name: ready[name] * kinds[name].dice[size - 1], default="")
    return {best: ready[best]} if best and ready[best] > 0 else {}


def volley(one: Combatant, guns: Guns, ammunition: str) -> Arm:
    """The guns as one weapon."""
    loaded = (_ammunition(one, name, "") for name in guns if name in book().ship_guns)
    sheet = one.sheet
    fired = gunnery.volley(sheet, guns, ammunition or next(filter(None, loaded), ""))
    mixed = bool(fired.dice and fired.penetrating_dice)
    piercing = Modify(stats=("damage",), by=f"{fired.penetrating_dice}d6", penetrating=True)
    leadership = known.bonus_for(sheet, "Leadership")
    return Arm(
        name=_named(guns),
        kind=Weapon(name="Volley", penetrating=not fired.dice),
        stowed=False,
        ranged=bool(fired.short),
        trained=True,
        too_heavy=False,
        ability="communication",
        focus="Leadership",
        attack=standing.adjusted(
            leadership, known.powers_of(sheet), kit_of(sheet).quantities, "attack"
        ),
        dice=fired.dice or fired.penetrating_dice,
        damage=fired.damage,
        short=CONE_YARDS if ammunition == CONE else fired.short,
        long=0 if ammunition == CONE else fired.long,
        powers=(*fired.powers, *[Power(name="penetrating", effects=(piercing,))] * mixed),
    )


def _named(guns: Guns) -> str:
    return listed(tallied(name for name, count in guns.items() for _ in range(count)))


def _ammunition(one: Combatant, gun: str, wished: str) -> str:
    kinds, fires = book().ship_ammunition, book().ship_guns[gun].fires
    aboard = (*filter(None, [wished]), *ship_of(one).ammunition)
    return next((name for name in aboard if kinds[name].kind == fires), "")


def _shots(one: Combatant, gun: str, wished: str) -> int:
    """Of a ship that has never listed ammunition, none is counted."""
    ship, name = ship_of(one), _ammunition(one, gun, wished)
    if not (book().ship_guns[gun].fires and (ship.ammunition or one.opened)):
        return ship.guns[gun]
    return shots_aboard(one).get(name, 0)


def _unready(one: Combatant, guns: Guns, ammunition: str) -> str | None:
    loaded, crew = guns_loaded(one), sum(book().ship_guns[n].crew * c for n, c in guns.items())
    for name, count in guns.items():
        if count > loaded[name]:
            return f"{one.name} has {loaded[name]} of the {name} loaded, not {count}."
        if count > (shots := _shots(one, name, ammunition)):
            kind = _ammunition(one, name, ammunition)
            left = f"{counted(shots, 'shot')} of {kind} left" if kind else "no ammunition"
            return f"{one.name} has {left} for the {name}, and needs {count}."
    if sum(guns.values()) > (most := max(guns_allowed(one), 0)):
        return f"The captain can direct {counted(most, 'more gun')} in this round."
    return f"These guns need a crew of {crew}, not {one.crew}." if crew > one.crew else None


def _discharge(scene: Scene, who: int, guns: Guns, wished: str) -> None:
    for gun, count in guns.items():
        scene.count(who, "fired", gun, count * bool(book().ship_guns[gun].reload))
        scene.count(who, "used", f"round/{gun}", count * scene.fight.running)
        name, aboard = _ammunition(scene[who], gun, wished), ship_of(scene[who]).ammunition
        if name in aboard:
            opened, in_a_unit = scene[who].opened, book().ship_ammunition[name].shots
            units, shots = divmod(opened.get(name, 0) + count, in_a_unit)
            left = aboard | {name: aboard[name] - units}
            scene.refit_ship(who, ammunition={each: n for each, n in left.items() if n > 0})
            scene.change(who, opened=opened | {name: shots})
