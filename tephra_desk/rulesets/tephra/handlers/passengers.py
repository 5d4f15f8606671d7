"""Riding inside an automaton (p. 200), and an automaton riding on a back (p. 218)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import effects, points
from tephra_desk.rulesets.tephra.influences import rule_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Cover, Effect, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.laying_out import settle

HATCH_COST = (4, 3, 2, 1)


def climb(use: Use, rider: int) -> None:
    """In, or out again. The rider pays what they can toward it."""
    scene, inside = use.scene, find_status(use.scene[rider], "inside")
    if rider == use.owner or (inside and inside.source != use.owner):
        raise RefusedError(f"{scene[rider].name} cannot get into {use.me.name}.")
    for other in scene.fight.combatants:
        if other.id != rider and other.in_play and _is_inside(other, use.owner):
            scene.forbid(f"{use.me.name} has room for one, and {other.name} is inside.")
    begun = find_status(scene[rider], "climbing-through")
    owed = max(use.value(HATCH_COST) - (begun.amount if begun else 0), 1)
    cost = max(min(owed, scene[rider].ap), 1) if scene.fight.running else owed
    if not points.spend(scene, rider, cost):
        return
    way = f"{'out of' if inside else 'into'} {use.me.name}{points.price(scene, rider, cost)}"
    if cost < owed:
        scene.say(rider, f"climbs {way}: {owed - cost} AP to go.", "result")
        effects.gain(scene, rider, replace(_mark("climbing-through", use.owner), amount=cost))
        return
    scene.say(rider, f"gets {way}.", "result")
    effects.lose(scene, rider, [effect for effect in (begun, inside) if effect])
    if not inside and effects.gain(scene, rider, _mark("inside", use.owner)):
        scene.change(rider, cover=Cover("total"), spot=use.me.spot)


def climb_on(use: Use, carrier: int) -> None:
    scene = use.scene
    if carrier == use.owner:
        raise RefusedError(f"{use.me.name} needs somebody else's back.")
    if riding := find_status(use.me, "on-a-back"):
        use.say(use.owner, "spends its turn in climbing down")
        effects.lose(scene, use.owner, [riding])
    else:
        use.say(use.owner, f"spends its turn in climbing onto {scene[carrier].name}")
        effects.gain(scene, use.owner, _mark("on-a-back", carrier))
        scene.change(use.owner, spot=scene[carrier].spot)


def stay_put(use: Use, _who: int) -> None:
    use.scene.forbid(f"{use.me.name} is riding: {rule_of(use.effect).name.lower()}.")


def ride_along(use: Use, who: int) -> None:
    use.scene.change(who, spot=use.scene[use.moment.who].spot)


def step_out(use: Use, who: int) -> None:
    use.scene.change(who, cover=Cover())
    step_down(use, who)


def step_down(use: Use, who: int) -> None:
    _stand_beside(use.scene, who, use.scene.fight.get(use.effect.source) or use.me)


def _stand_beside(scene: Scene, who: int, carrier: Combatant) -> None:
    if carrier.spot and scene.survey:
        settle(scene, who, [carrier.spot.cell])


def _is_inside(one: Combatant, machine: int) -> bool:
    return any((effect.status, effect.source) == ("inside", machine) for effect in one.effects)


def _mark(status: str, source: int) -> Effect:
    return effects.new_effect(status, Effect("", source=source))
