"""Coming into a lasting area on the map, and leaving it."""

from tephra_desk.rulesets.alchemy.area_names import keeps
from tephra_desk.rulesets.alchemy.fighting import aiming, areas, deeds, effects, repertoire
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.fighting.usage import Usage
from tephra_desk.rulesets.alchemy.state import Combatant, Effect


def follow_tokens(scene: Scene) -> None:
    """Only a crossing counts, so what the narrator has ended by hand stays ended."""
    old = {timer.cause for _, timer in areas.timers(scene.before)}
    for maker, timer in areas.timers(scene.fight):
        fights = scene.before, scene.fight
        were, are = (areas.inside(scene, fight, timer) for fight in fights)
        for one in scene.fight.combatants:
            if one.id in were - are:
                left = areas.left_on(one, maker, timer)
                effects.lose(scene, one.id, (each for each in left if each.is_of_an_area))
        earlier, now = (len(areas.drawn(fight, timer)) for fight in fights)
        if timer.cause in old and now == earlier:  # A casting has dealt with those it caught.
            _enter(scene, maker, timer, are - were)


def _enter(scene: Scene, maker: Combatant, timer: Effect, come: set[int]) -> None:
    doses = kit_of(maker.sheet).content.consumables  # The last grenade may have been thrown.
    known = (repertoire.spells(maker), repertoire.usable(maker), doses) if come else ()
    power = next((p for powers in known for p in powers.values() if keeps(timer, p.name)), None)
    if power is None:
        return
    verbs = [verb for verb in power.effects if verb.lasts == "ended" and verb.to == "target"]
    moment = Moment(scene, arcana=timer.arcana, numbers={"cost": power.mana, "extra": 0})
    usage = Usage(scene, maker.id, power, moment, entering=True)
    for who in scene.everyone():
        if who in come and aiming.fits(scene, maker.id, power, who):
            scene.say(who, f"comes into {power.name}.", "result")
            tested = any(verb.applies != "always" for verb in verbs)
            if verbs:
                deeds.carry_out(usage.only(verbs.__contains__, resisted=tested), [who])
