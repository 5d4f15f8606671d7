"""The narrator is always right: setting any number by hand."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import effects, gear
from tephra_desk.rulesets.tephra.commands import Set, SetItem, SetScene
from tephra_desk.rulesets.tephra.crafts import operating
from tephra_desk.rulesets.tephra.health import PLAYING_DEAD
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.numbers import full_pool, max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Carried, Combatant, find_status
from tephra_desk.table.terms import LARGEST_NUMBER


def set_item(scene: Scene, command: SetItem) -> None:
    who = scene.find(command.target)
    item = gear.find_item(scene[who], command.item)
    if item is None:
        raise RefusedError(f"{command.target} has no {command.item}.")
    reloads = isinstance(item, gear.Arm) and item.rolls_once
    fired = item.barrels if isinstance(item, gear.Arm) and reloads and not command.ready else 0
    gear.update(scene, who, item, place=command.place, fired=fired, sundered=command.sundered)
    words: list[str] = [command.place]
    words += ["ready" if command.ready else "not ready"] * reloads
    words += [f"sundered by {command.sundered}"] * bool(command.sundered)
    scene.narrate(f"sets {command.target}'s {item.label}: {listed(words)}.")


def set_scene(scene: Scene, command: SetScene) -> None:
    fight, field = scene.fight, scene.fight.field
    changes = {
        name: value
        for name in ("title", "round", "lighting", "terrain", "weather")
        if (value := getattr(command, name)) is not None
        and value != getattr(field if hasattr(field, name) else fight, name)
    }
    if "round" in changes and not fight.running:
        raise RefusedError("The fight has not started, so it has no round.")
    if not changes:
        raise RefusedError("That changes nothing.")
    of_field = {name: value for name, value in changes.items() if hasattr(field, name)}
    of_fight = {name: value for name, value in changes.items() if name not in of_field}
    scene.change_fight(field=replace(field, **of_field), **of_fight)
    scene.narrate(f"sets {listed(f'the {name} to {value}' for name, value in changes.items())}.")


def set_pools(scene: Scene, who: int, command: Set) -> list[tuple[str, int, int]]:
    """Hit points or wounds set above the maximum raise the maximum."""
    if command.true_looks and (feigning := find_status(scene[who], PLAYING_DEAD)):
        effects.lose(scene, who, [feigning])
    old = scene[who]
    for pool, maximum in (("hp", max_hp), ("wounds", max_wounds)):
        value = getattr(command, pool)
        if value is None:
            continue
        while (short := value - maximum(scene[who]).value) > 0:
            raised = getattr(scene[who].sheet, pool) + short
            if raised > LARGEST_NUMBER:
                raise RefusedError(f"A maximum cannot go above {LARGEST_NUMBER}.")
            scene.change(who, sheet=replace(scene[who].sheet, **{pool: raised}))
        scene.change(who, **{pool: value})
    if command.ap is not None:
        scene.change((operating.operator_of(scene.fight, old) or old).id, ap=command.ap)
        operating.keep_in_step(scene)
    new = scene[who]
    return [("HP", old.hp, new.hp), ("wounds", old.wounds, new.wounds), ("AP", old.ap, new.ap)]


def outfit(scene: Scene, who: int, sheet: Sheet) -> None:
    new = refitted(scene[who], sheet)
    scene.line_up(new if each.id == who else each for each in scene.fight.combatants)


def refitted(old: Combatant, sheet: Sheet) -> Combatant:
    """With another stat block, and the same damage taken."""
    same_arms = list(map(_nameless, sheet.weapons)) == list(map(_nameless, old.sheet.weapons))
    same_deflector = (sheet.deflector, sheet.deflector_hand) == (
        old.sheet.deflector,
        old.sheet.deflector_hand,
    )
    new = replace(
        old,
        sheet=sheet,
        weapons=_carried(old, sheet.weapons),
        wielding=old.wielding if same_arms else 0,
        deflector=old.deflector if same_deflector else Carried(hand=sheet.deflector_hand),
    )
    body = body_of(new)
    most_hp, most_wounds = max_hp(new).value, max_wounds(new).value
    return replace(
        new,
        hp=max(old.hp + most_hp - max_hp(old).value, 0),
        wounds=max(old.wounds + most_wounds - max_wounds(old).value, 0),
        ap=max(old.ap + full_pool(new).value - full_pool(old).value, 0),
        cover=replace(old.cover, parts=tuple(name for name in old.cover.parts if body.part(name))),
    )


def _nameless(weapon: Weapon) -> Weapon:
    return replace(weapon, name="")


def _carried(old: Combatant, weapons: tuple[Weapon, ...]) -> tuple[Carried, ...]:
    """A renamed weapon is as it was. One that is otherwise altered still lies where it fell."""
    kept, same = list(zip(old.sheet.weapons, old.weapons, strict=True)), []
    for weapon in weapons:
        pair = next((pair for pair in kept if pair[0] == weapon), None)
        same.append(kept.pop(kept.index(pair))[1] if pair else None)

    def altered(weapon: Weapon) -> Carried:
        likest = sorted(kept, key=lambda pair: _nameless(pair[0]) != _nameless(weapon))
        for was, state in likest:
            if was.kind == weapon.kind or was.name == weapon.name != "":
                kept.remove((was, state))
                if _nameless(was) == _nameless(weapon):
                    return state
                if state.place == "dropped":
                    return replace(gear.fresh(weapon), place="dropped")
                break
        return gear.fresh(weapon)

    return tuple(state or altered(each) for each, state in zip(weapons, same, strict=True))
