"""A ship's helm and hold: coming about, boarding, prizes and cargo."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.report import LineKind
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.alchemy.commands import Board, Cargo, Prize, Turn
from tephra_desk.rulesets.alchemy.fighting import (
    actions,
    aiming,
    dice,
    effects,
    harm,
    movement,
    numbers,
    rolling,
)
from tephra_desk.rulesets.alchemy.fighting.broadsides import ship_of
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import CELL_YARDS, Moment, Scene
from tephra_desk.rulesets.alchemy.ships import cargo, prizes
from tephra_desk.rulesets.alchemy.state import BOARDED

_HELM: tuple[actions.Cost, ...] = ("round", "major", "minor", "free")  # By maneuverability.


def turn(scene: Scene, command: Turn) -> None:
    who = scene.actor(command.who)
    one = scene[who]
    ship_of(one)
    scene.forbid(movement.bar(one))
    rank = numbers.adjusted(one, kit_of(one.sheet).ship.maneuver.value, Moment(scene), "maneuver")
    actions.pay(scene, who, _HELM[max(1, min(rank, len(_HELM) - 1)) - one.has("Off Course")])
    scene.say(who, "comes about.")
    effects.cure(scene, who, "Off Course")


def board(scene: Scene, command: Board) -> None:
    who, target = _two_ships(scene, command)
    if scene[who].has(BOARDED) and scene[target].has(BOARDED):
        raise RefusedError("They are lashed together already.")
    aiming.check_reach(scene, who, target, "a boarding plank", CELL_YARDS, None)
    actions.pay(scene, who, "major")
    scene.say(who, f"boards {command.target}.")
    for each in (who, target):
        effects.gain(scene, each, effects.condition(BOARDED))


def prize(scene: Scene, command: Prize) -> None:
    who, target = _two_ships(scene, command)
    beaten = scene[target]
    if beaten.has("Taken"):
        raise RefusedError(f"{beaten.name} has already been taken.")
    if not beaten.is_beaten:
        scene.forbid(f"{beaten.name} is neither disabled, boarded nor surrendered.")
    scene.say(who, f"takes {beaten.name} as a prize.")
    effects.gain(scene, target, effects.condition("Taken"))
    for each in (who, target):
        effects.cure(scene, each, BOARDED)
    _loot(scene, who, target)
    harm.count_victory(scene, who)
    if command.strip:
        _strip(scene, who)
    if command.crew == "ransom":
        scene.say(who, "holds the crew to ransom.")
        harm.set_wanted(scene, who, prizes.after_ransom(ship_of(scene[who])).wanted, "the ransom")
    elif command.crew == "spare":
        _spare(scene, who)


def load(scene: Scene, command: Cargo) -> None:
    who, units = scene.living(scene.find(command.target)), command.units
    if not units:
        raise RefusedError("That changes nothing.")
    scene.amend(who, ship=cargo.loaded(ship_of(scene[who]), command.name, units))
    deed = "loads" if units > 0 else "unloads"
    scene.say(who, f"{deed} {counted(abs(units), 'unit')} of {command.name}.")


def _two_ships(scene: Scene, command: Board | Prize) -> tuple[int, int]:
    who, target = scene.actor(command.who), scene.living(scene.find(command.target))
    for each in (who, target):
        ship_of(scene[each])
    if who == target:
        raise RefusedError("That takes two ships.")
    return who, target


def _loot(scene: Scene, who: int, target: int) -> None:
    """The dearest cargo first."""
    prices, theirs = kit_of(scene[who].sheet).content.cargoes, ship_of(scene[target]).cargo
    kind: LineKind = "award" if scene[who].is_played else "result"
    for name in sorted(theirs, key=lambda each: -(prices[each].price or 0)):
        if (units := min(theirs[name], cargo.room(ship_of(scene[who])))) > 0:
            for each, change in ((who, units), (target, -units)):
                scene.amend(each, ship=cargo.loaded(ship_of(scene[each]), name, change))
            scene.say(who, f"loots {counted(units, 'unit')} of {name}.", kind)


def _strip(scene: Scene, who: int) -> None:
    one, ship = scene[who], ship_of(scene[who])
    lines = (
        Modifier(f"{one.name}'s size", ship.size),
        Modifier(f"{one.name}'s Hull Resistance", kit_of(one.sheet).ship.resistance.value),
    )
    asked = dice.question(scene, who, "salvage", lines, prizes.salvage_dice(ship))
    harm.heal(scene, who, dice.throw(scene, asked).total)


def _spare(scene: Scene, who: int) -> None:
    tn = numbers.amount(prizes.MERCY.tn, scene[who], Moment(scene), "mercy")
    roll = rolling.make(scene, who, "test", prizes.MERCY.using, tn, Moment(scene))
    scene.say(who, f"spares the crew: {roll.total} against TN {tn}.")
    if roll.total >= tn:
        eased = prizes.after_mercy(ship_of(scene[who]), dice.stunt_die(scene, who, roll))
        harm.set_wanted(scene, who, eased.wanted, "sparing the crew")
