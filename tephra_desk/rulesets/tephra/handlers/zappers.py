"""Firing a bio-zapper, and the specialties that go with it (pp. 227-232)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.tephra import effects, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Sunder
from tephra_desk.rulesets.tephra.crafts import shots
from tephra_desk.rulesets.tephra.crafts.armament import choice_of, is_called, marque_of, status_on
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.device_state import (
    carried,
    device_of,
    forget,
    parts_with,
    remember,
)
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.gear import NOT_CARRIED, Arm, useless_hands
from tephra_desk.rulesets.tephra.influences import abilities_of, flagged, rule_of
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.patients import is_machine
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Carried, Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.terms import SIDES
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.table.board.sight import cover_of

CRAFT = "bio-zappers"
NEGATED_AT = (2, 3, 3, 4)  # By marque, the tier of a resist that negates.
SETTING_COST = 1
_RANGE = 25
_SIZES = ("heavy", "medium", "medium", "light", "light")  # By the marque of Micro-Zapper.
_SET, _COLLAPSED, _STREAM = "zapper-setting", "zapper-collapsed", "concentrated-stream"
_RAYS_OWN = "a bio-zapper"  # What the settings' statuses are `of`.
_RESISTED = "the ray that is being resisted"
_FIRED_WITH = "the setting of the ray"


class Ray(Arm, frozen=True):
    """A bio-zapper in hand. Its augments take it for their own weapon."""

    source: str = ""

    @property
    def slot(self) -> str:
        return self.source


def is_a_ray(case: Case) -> bool:
    return isinstance(case.moment.arm, Ray)


def fire(use: Use, who: int) -> None:
    scene, device = use.scene, device_of(use.case())
    if not is_in_one_piece(use.case()):
        scene.forbid(f"{device.name} must be put together first.")
    if not (settings := _settings(use.me, use.effect.part)):
        raise RefusedError(f"{device.name} has no setting, and does nothing.")
    live = settings[: _at_once(device)]
    title = "Setting" + f" (+1 AP unless {listed(live, 'or')})" * (live != settings)
    setting = scene.picks(use.owner, "setting", title, settings)
    if setting not in live:
        if not points.spend(scene, use.owner, SETTING_COST):
            return
        _switch(use, setting, points.price(scene, use.owner, SETTING_COST))
    use.memory[_FIRED_WITH] = setting
    _shoot(use, who, None)


def second_ray(use: Use, _who: int) -> None:
    scene, first = use.scene, use.attack
    firing = next((each for each in first.uses if _FIRED_WITH in each.memory), None)
    if firing is None:
        return
    others = [
        one.id
        for one in scene.fight.combatants
        if one.in_play and one.id != use.owner and _is_in_the_way_of(firing, first.arm, one.id)
    ]
    others.sort(key=lambda who: (who != first.target, not scene[who].is_against(use.me)))
    if others and not points.why_not(scene.fight, use.me, 0):
        names = [scene[who].name for who in others]
        _shoot(firing, scene.find(scene.picks(use.owner, "second ray", "Second ray at", names)), 0)


def another_setting(case: Case) -> bool:
    return len(_settings(case.owner, case.effect.part)) > _at_once(device_of(case))


def change_setting(use: Use, who: int) -> None:
    if idle := _settings(use.me, use.effect.part)[_at_once(device_of(use.case())) :]:
        _switch(use, use.scene.picks(who, "setting", "Setting", idle))


def collapse(use: Use, who: int) -> None:
    if forget(use.scene, who, _COLLAPSED, use.effect.part):
        use.say(who, "puts it together")
    else:
        remember(use.scene, who, _COLLAPSED, use.effect.part)
        use.say(who, f"takes it apart, to conceal as {counted(use.tier(), 'size')} smaller")


def is_in_one_piece(case: Case) -> bool:
    return not status_on(case.owner, _COLLAPSED, case.effect.part)


def was_made_for_another(case: Case) -> bool:
    device = device_of(case)
    owner = choice_of(device, "Custom") or device.maker
    return bool(owner) and not is_called(case.owner, owner)


def is_being_resisted(case: Case) -> bool:
    scene = case.moment.scene
    return scene is not None and scene.memory.get(_RESISTED) == (case.owner.id, case.effect.part)


def is_being_sundered(case: Case) -> bool:
    command = attack_of(case).command
    item = command.item if isinstance(command, Sunder) else None
    return (item or "").casefold() == device_of(case).name.casefold()


def lock_on(use: Use, who: int) -> None:
    forget(use.scene, who, _STREAM)
    cause = Effect("", part=use.attack.arm.slot, source=use.attack.target)
    effects.gain(use.scene, who, effects.new_effect(_STREAM, cause))
    use.say(who, f"locks on to {use.scene[use.attack.target].name}")


def is_locked_on(case: Case) -> bool:
    arm, stream = case.moment.arm, find_status(case.owner, _STREAM)
    if not (stream and isinstance(arm, Ray)):
        return False
    return (arm.slot, attack_of(case).target) == (stream.part, stream.source)


def stream_is_broken(case: Case) -> bool:
    """Without a map, that is for the narrator to see."""
    use, target, slot = case.in_use(), case.role("source"), case.effect.part
    if target is None or not target.in_play or slot not in carried(case.owner, CRAFT):
        return True
    return not _is_in_the_way_of(use, _ray(case.owner, slot), target.id)


def _shoot(use: Use, target: int, cost: int | None) -> None:
    scene, ray = use.scene, _ray(use.me, use.effect.part)
    if (scene.distance(use.owner, target) or 0) > (feet := _range(use.me, ray)):
        scene.forbid(f"{scene[target].name} is beyond the {feet} feet of {ray.label}.")

    def fits(option: Ability) -> bool:
        own = "zappers.is_a_ray" in option.when
        return cost is None and (own or shots.helps_the_aim(option))

    shots.touch(use, ray, target, lambda hit: _take_hold(use, hit), fits=fits, cost=cost)


def _take_hold(use: Use, exchange: Exchange) -> None:
    scene, victim, name = use.scene, exchange.target, use.memory[_FIRED_WITH]
    setting, marque = book().augment(CRAFT, name), marque_of(exchange.arm.weapon, name)
    assert setting is not None
    splices = "Splicer" in abilities_of(use.me)
    earlier = [effect for effect in scene[victim].effects if rule_of(effect).of == _RAYS_OWN]
    same = [effect for effect in earlier if _comes_from(effect, setting)]
    if is_machine(scene[victim]):
        scene.say(victim, "has no essence for the ray to work on.", "result")
        return
    if splices and same:
        scene.say(victim, f"is already under {name}.", "result")
        return
    moment = scene.moment(use.owner, against=victim)
    ray = scene.use(use.owner, setting, Effect("", tier=marque), moment)
    ray.chosen, ray.negated_at = [victim], 0 if setting.tiers_down else NEGATED_AT[marque - 1]
    scene.memory[_RESISTED] = (use.owner, exchange.arm.slot)
    left = ray.tier_for(victim)
    scene.memory.pop(_RESISTED, None)
    if not left or any(effect.tier > left for effect in same):
        return
    for effect in () if splices else earlier:
        if effect not in same:
            scene.say(victim, f"is rid of: {rule_of(effect).name.lower()}.", "result")
        effects.lose(scene, victim, [effect])
    ray.run("always")


def _comes_from(effect: Effect, setting: Augment) -> bool:
    return any(getattr(verb, "add", "") == effect.status for verb in setting.effects)


def _ray(owner: Combatant, slot: str) -> Ray:
    device = carried(owner, CRAFT)[slot]
    weapon = Weapon(
        f"{_SIZES[marque_of(device, 'Micro-Zapper')]} firearm",
        device.name,
        augments=device.augments,
        grade=device.grade,
        maker=device.maker,
        material=device.material,
    )
    kind = replace(book().weapons[weapon.kind], range=_RANGE, ready=0, ready_two_handed=None)
    useless = useless_hands(owner)
    best_first = tuple(sorted(SIDES, key=lambda side: side in useless))
    hands = best_first[: 1 if flagged(owner, "one-handed") else kind.hands]
    return Ray(device.name, NOT_CARRIED, Carried(), hands, weapon, kind, source=slot)


def _range(owner: Combatant, ray: Arm) -> int:
    return adjusted(owner, "range", _RANGE, Moment(arm=ray, attacking=True))


def _is_in_the_way_of(use: Use, ray: Arm, target: int) -> bool:
    """In range and in sight, as far as the desk knows."""
    scene = use.scene
    near = (scene.distance(use.owner, target) or 0) <= _range(use.me, ray)
    walled = cover_of(scene.survey, scene.fight, use.me, scene[target]) == "total"
    return near and not (walled or scene[target].cover.total)


def _settings(owner: Combatant, slot: str) -> list[str]:
    """The latest that was switched to comes first."""
    names = carried(owner, CRAFT)[slot].augments
    every = [name for name in names if (found := book().augment(CRAFT, name)) and found.resist]
    switched = [part.removeprefix(f"{slot}: ") for part in reversed(parts_with(owner, _SET))]
    return list(dict.fromkeys([*(name for name in switched if name in every), *every]))


def _at_once(device: Device) -> int:
    return 1 + marque_of(device, "Multi-Setting")


def _switch(use: Use, setting: str, price: str = "") -> None:
    remember(use.scene, use.owner, _SET, f"{use.effect.part}: {setting}")
    use.scene.say(use.owner, f"sets {device_of(use.case()).name} to {setting}{price}.", "result")
