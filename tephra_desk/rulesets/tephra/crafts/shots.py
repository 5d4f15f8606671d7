"""Ranged attacks with what is not among the weapons: a ray, a net, a jet of flame."""

from collections.abc import Callable

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import aiming, attack, damage, deeds, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.gear import NOT_CARRIED, Arm
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.reacting import usual_cost
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Carried
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Ability, Modify

_AIM = {"accuracy", "to-hit", "their-cover"}


def missile(name: str, size: str, damage_class: int, cost: int, feet: int) -> Arm:
    """It is thrown, so strike tiers its damage."""
    weapon = Weapon(f"{size} melee", name, variants=("throwing",), damage_class=damage_class)
    kind = replace(book().weapons[weapon.kind], ap=cost, range=feet)
    return Arm(name, NOT_CARRIED, Carried(), (), weapon, kind)


def helps_the_aim(option: Ability) -> bool:
    """Only these options are any use to a shot that deals no damage."""
    return any(isinstance(verb, Modify) and _AIM & set(verb.stats) for verb in option.effects)


def wound(use: Use, arm: Arm, target: int) -> None:
    """A whole attack, with its options and its called shot on offer."""
    scene = use.scene
    command, spare = _command(use, arm, target, bool, None)
    command = replace(command, at=deeds.offer_called_shot(use.scene, use.owner, arm, target, spare))
    part = damage.find_part(scene[target], command.at) if command.at else None
    exchange = aiming.declare(scene, command, arm, part, uses=[use])
    if aiming.launch(scene, exchange):
        if aiming.swing(scene, exchange):
            attack.land(scene, exchange)
        else:
            _tell(use, exchange)
        aiming.finish(scene, exchange)


def touch(
    use: Use,
    arm: Arm,
    target: int,
    then: Callable[[Exchange], object] = bool,
    *,
    fits: Callable[[Ability], bool] = helps_the_aim,
    cost: int | None = None,
) -> Exchange:
    """Accuracy against evade, and no damage. `then` is what follows a hit."""
    scene = use.scene
    command, _ = _command(use, arm, target, fits, cost)
    exchange = aiming.declare(scene, command, arm, cost=cost, uses=[use])
    if aiming.launch(scene, exchange):
        aiming.swing(scene, exchange)
        _tell(use, exchange)
        if exchange.hit and not scene[exchange.target].dead:
            then(exchange)
        aiming.finish(scene, exchange)
    return exchange


def _command(
    use: Use, arm: Arm, target: int, fits: Callable[[Ability], bool], cost: int | None
) -> tuple[Attack, int]:
    """With the points that are left over."""
    scene, me = use.scene, use.me
    spare = me.ap - (usual_cost(me, arm, target) if cost is None else cost)
    options = deeds.offer_options(use, arm, spare, lambda o: fits(o) and "melee" not in o.when)
    command = Attack(
        who=me.name,
        target=scene[target].name,
        weapon=arm.label,
        thrown=arm.is_melee,
        options=tuple(option.name for option in options),
    )
    return command, spare - sum(option.cost for option in options)


def _tell(use: Use, exchange: Exchange) -> None:
    scene, deed = use.scene, "hits" if exchange.hit else "misses"
    how = aiming.with_what(exchange) + points.price(scene, use.owner, exchange.cost)
    totals = aiming.totals(exchange) or "no roll"
    scene.say(use.owner, f"{deed} {scene[exchange.target].name} {how}: {totals}.")
