"""Filling and emptying each pool that a power can change."""

from tephra_desk.core.modifiers import plain
from tephra_desk.rulesets.alchemy.describe import health_word
from tephra_desk.rulesets.alchemy.fighting import harm, numbers
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.fighting.usage import Usage
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.vocabulary import Change
from tephra_desk.table import order


def change(usage: Usage, who: int, verb: Change, amount: int) -> None:
    scene, amount = usage.scene, max(amount, 0)
    one, by = scene[who], -amount if verb.lose else amount
    match verb.pool:
        case "health" if verb.lose:
            harm.lose_health(
                scene, who, amount, Moment(scene), f"loses {amount} {health_word(one)}"
            )
        case "health":
            more = numbers.adjusted(scene[usage.who], amount, usage.moment, "healing")
            harm.heal(scene, who, more)
        case "mana" if verb.lose:
            harm.drain_mana(scene, who, amount)
            scene.say(who, f"loses {amount} mana: {scene[who].mana} left.", "result")
        case "mana":
            harm.restore_mana(scene, who, amount)
        case "spare-health":
            scene.change(who, spare_hp=max(one.spare_hp + by, 0))
            scene.say(who, f"has {scene[who].spare_hp} spare Health.", "result")
        case "spare-mana":
            scene.change(who, spare_mana=max(one.spare_mana + by, 0))
            scene.say(who, f"has {scene[who].spare_mana} spare mana.", "result")
        case "initiative":
            _shift(scene, who, by)
        case _:
            _change_gear(usage, who, verb, by)


def _change_gear(usage: Usage, who: int, verb: Change, by: int) -> None:
    scene, one, arm = usage.scene, usage.scene[who], usage.moment.arm
    if verb.pool == "armor":
        scene.change(who, armor_lost=max(min(one.armor_lost - by, _worn_rating(one)), 0))
        scene.say(who, f"has armor {numbers.armor(scene[who]).value}.", "result")
    elif verb.pool == "crew" and (ship := one.sheet.ship):
        scene.change(who, crew_lost=max(min(one.crew_lost - by, ship.crew), 0))
        lost = scene[who].crew_lost - one.crew_lost
        scene.say(who, f"{'loses' if by < 0 else 'gains'} {abs(lost)} crew.", "result")
    elif verb.pool == "shots" and arm and arm.kind.reload:
        fired = one.fired.get(arm.name, 0)
        scene.count(who, "fired", arm.name, min(-by, arm.kind.magazine - fired))
        if scene[who].fired != one.fired:
            scene.say(who, f"{'empties' if by < 0 else 'reloads'} the {arm.name}.", "result")
    elif verb.pool == "loaded-guns" and by > 0:
        _reload_guns(scene, who, by)


def _reload_guns(scene: Scene, who: int, most: int) -> None:
    left = most
    for name in kit_of(scene[who].sheet).content.ship_guns:
        some = min(left, scene[who].used.get(f"round/{name}", 0), scene[who].fired.get(name, 0))
        scene.count(who, "fired", name, -some)
        left -= some
    scene.say(who, f"reloads {most - left} of its guns.", "result")


def _shift(scene: Scene, who: int, by: int) -> None:
    """A squad has one score."""
    if (was := scene[who].priority) is not None:
        for member in order.slot_of(scene.fight, who):
            scene.change(member.id, priority=was + by)
        order.place_by_priority(scene, who)
        scene.say(who, f"has initiative {plain(was + by)}.", "result")


def _worn_rating(one: Combatant) -> int:
    content, worn = kit_of(one.sheet).content, one.sheet.armor
    if worn is None:
        return 0
    material = content.materials.get(worn.material)
    making = material.armor.armor if material and material.armor else 0
    return content.armor[worn.name].rating + making
