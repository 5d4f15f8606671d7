"""The narrator is always right: damage, healing, conditions and numbers set by hand."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.alchemy import commands
from tephra_desk.rulesets.alchemy.book import look_up, must_know
from tephra_desk.rulesets.alchemy.describe import health_word
from tephra_desk.rulesets.alchemy.fighting import actions, arming, effects, harm, numbers
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.state import FALLEN, Combatant, Effect
from tephra_desk.rulesets.alchemy.terms import ELEMENTS
from tephra_desk.rulesets.alchemy.vocabulary import Damage, Power, penetrates
from tephra_desk.table.by_hand import keep_looks


def deal(scene: Scene, command: commands.Damage) -> None:
    targets, element = scene.living_among(command.target), command.element
    if element:
        must_know(ELEMENTS, element, "element")
    for name, kind in command.new_armor.items():
        arming.give_armor(scene, scene.find(name), kind)
    scene.narrate(f"deals {command.amount} damage to {_names(scene, targets)}.")
    for who in targets:
        by_nature = penetrates(Damage(amount=0, element=element), scene[who].sheet.tags)
        part = harm.Part(command.amount, element, by_nature or not command.armor)
        harm.suffer(scene, who, [part], Moment(scene), nonlethal=command.nonlethal)


def heal(scene: Scene, command: commands.Heal) -> None:
    targets, before = scene.living_among(command.target), scene.fight
    scene.narrate(f"restores {_names(scene, targets)}.")
    for who in targets:
        old = scene[who]
        (harm.restore_mana if command.mana else harm.heal)(scene, who, command.amount)
        keep_looks(scene, old)
    if scene.fight == before:
        raise RefusedError("There is nothing to restore.")


def add_status(scene: Scene, command: commands.Status) -> None:
    targets = scene.living_among(command.target)
    scene.narrate(f"gives {command.name} to {_names(scene, targets)}.")
    for who in targets:
        known = kit_of(scene[who].sheet).content.conditions
        own = Power(name=command.name, support="reference")
        rule = own if command.homemade else look_up(known, command.name, "condition")
        old = (each for each in scene[who].effects if each.name == rule.name)
        effects.lose(scene, who, old, quietly=True)
        until = "ended" if command.rounds else command.until
        effect = Effect(rule=rule, condition=True, rounds=command.rounds, until=until)
        effects.gain(scene, who, effect)


def clear(scene: Scene, command: commands.Clear) -> None:
    def named(who: int) -> list[Effect]:
        return [each for each in scene[who].effects if command.name in (each.name, each.cause)]

    bearers = [who for who in scene.find_all(command.target) if named(who)]
    if not bearers:
        raise RefusedError(f"Nobody chosen has {command.name}.")
    scene.narrate(f"clears {command.name} from {_names(scene, bearers)}.")
    for who in bearers:
        effects.lose(scene, who, named(who), quietly=True)


def set_scene(scene: Scene, command: commands.SetScene) -> None:
    fight = scene.fight
    if command.round and command.round != fight.round and not fight.running:
        raise RefusedError("The fight has not started, so it has no round.")
    scene.change_fight(title=command.title or fight.title, round=command.round or fight.round)
    if scene.fight == fight:
        raise RefusedError("That changes nothing.")
    named = [f"calls the fight {command.title}"] * (scene.fight.title != fight.title)
    moved = [f"makes it round {command.round}"] * (scene.fight.round != fight.round)
    scene.narrate(f"{listed(named + moved)}.")


def set_pools(scene: Scene, who: int, command: commands.Set) -> list[tuple[str, int, int]]:
    """A pool set above its maximum raises a typed one. Setting 0 Health fells nobody."""
    old = scene[who]
    if not old.is_ship and (command.crew, command.wanted) != (None, None):
        raise RefusedError(f"{old.name} is no ship.")
    for pool in ("hp", "mana"):
        if (value := getattr(command, pool)) is not None:
            scene.change(who, **{pool: value})
            if value > getattr(old.sheet, pool) and not (old.sheet.build or old.is_ship):
                scene.amend(who, **{pool: value})
    if command.hp:
        effects.lose(scene, who, (e for e in old.effects if e.name in FALLEN), quietly=True)
    majors, minors = actions.allowance(old)
    if command.majors is not None:
        scene.change(who, majors_used=majors - command.majors, early_majors=0)
    if command.minors is not None:
        scene.change(who, minors_used=minors - command.minors, early_minors=0)
    if command.armor_lost is not None:
        scene.change(who, armor_lost=command.armor_lost)
    _set_ship(scene, who, command)
    before, after = _readings(old), _readings(scene[who])
    return [(name, before[name], after[name]) for name in before]


def _set_ship(scene: Scene, who: int, command: commands.Set) -> None:
    if (ship := scene[who].sheet.ship) and command.crew is not None:
        scene.amend(who, ship=replace(ship, crew=max(ship.crew, command.crew)))
        scene.change(who, crew_lost=max(ship.crew - command.crew, 0))
    if command.wanted is not None:
        scene.refit_ship(who, wanted=command.wanted)


def _readings(one: Combatant) -> dict[str, int]:
    majors, minors = actions.left(one)
    return {
        health_word(one): one.hp,
        "mana": one.mana,
        "major actions": majors,
        "minor actions": minors,
        "armor": numbers.armor(one).value,
        "crew": one.crew,
        "wanted level": one.sheet.ship.wanted if one.sheet.ship else 0,
    }


def _names(scene: Scene, ids: list[int]) -> str:
    return listed(scene[who].name for who in ids)
