"""Commands for automatons: bringing one in, and choosing which of its augments are at work."""

from collections.abc import Collection

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import effects, gear, leading, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Act, Muster
from tephra_desk.rulesets.tephra.crafts import automatons, limbs
from tephra_desk.rulesets.tephra.crafts.automatons import CLOCKWORK, FUSE_BOX
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.narrator import outfit
from tephra_desk.rulesets.tephra.scene import Rules, Scene
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import ATTRIBUTE_OF
from tephra_desk.table import carry_over, roster
from tephra_desk.table.board.laying_out import settle
from tephra_desk.table.terms import MOST_COMBATANTS, Name

SWAP_COST = 3
_SKILL_FOR_MARQUE = (0, 5, 15, 25)


class Activate(Act, frozen=True, kw_only=True, tag="activate"):
    device: str | None = None  # By default, the first that is not here yet.
    weapon: str | None = None  # A kind of weapon to arm it with.
    specialties: tuple[Name, ...] = ()  # A fuse box's.


class SwitchAugments(Act, frozen=True, kw_only=True, tag="switch-augments"):
    target: str
    idle: tuple[Name, ...] = ()  # All the others are at work.


def activate(scene: Scene, command: Activate) -> None:
    """One that is here already is brought up to date with its device."""
    owner = scene[scene.actor(command.who)]
    device = _device(scene, owner, command.device)
    if not device.works:
        raise RefusedError(f"{device.name} is {'scrap' if device.is_scrap else 'broken'}.")
    here = automatons.present(scene.fight, owner, device)
    standing = [one for one in here if not one.dead]
    if standing and len(here) >= device.count:
        _update(scene, owner, device, standing)
        return
    if here and len(here) >= device.count:
        way_out = "Downtime with its builder rebuilds it. To replace it now, first remove its row."
        scene.forbid(f"{device.name} is destroyed. {way_out}")
    if len(scene.fight.combatants) >= MOST_COMBATANTS:
        raise RefusedError(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    _check_specialties(scene, device, command.specialties)
    sheet = automatons.sheet_for(device, owner, tuple(dict.fromkeys(command.specialties)))
    sheet = replace(sheet, weapons=(Weapon(command.weapon),) if command.weapon else ())
    gear.check_sheet(sheet)
    who = roster.create(scene, sheet, numbered=device.count > 1)
    scene.change(who, side=owner.side, hidden=owner.hidden)
    if owner.is_waiting:
        scene.change(who, out=True, arrives=owner.arrives)
    scene.say(owner.id, f"brings in {scene[who].name}, a {automatons.KINDS[device.craft]}.")
    _set_aside(scene, who, _spares(device, owner))
    if owner.spot and scene.survey:
        settle(scene, who, [owner.spot.cell])
    follows = serve(scene, who, owner.id)
    if scene.fight.running:
        roster.join_running_fight(scene, [who], needs_priority=not follows)


def muster(scene: Scene, command: Muster) -> None:
    """One of the party's that comes late finds its master, as it would have at the start."""
    last = scene.fight.last_id
    carry_over.muster(scene, command)
    for one in scene.fight.combatants if scene.fight.running else ():
        if one.id > last and automatons.kind_of(one):
            find_master(scene, one.id)


def find_master(scene: Scene, who: int) -> None:
    owners = (
        one
        for one in scene.fight.combatants
        for device in automatons.owned_by(one)
        if one.in_play and scene[who] in automatons.present(scene.fight, one, device)
    )
    if scene[who].handler is None and (owner := next(owners, None)):
        serve(scene, who, owner.id)


def serve(scene: Scene, who: int, master: int) -> bool:
    """A steamer or a clockwork shares its master's turn, where it can."""
    leads = any(one.handler == who for one in scene.fight.combatants)
    if automatons.kind_of(scene[who]) == FUSE_BOX or scene[master].handler or leads:
        return False
    return leading.follow(scene, who, master)


def rebuild(scene: Scene, who: int, device: Device, owner: Combatant) -> None:
    old = scene[who]
    outfit(scene, who, automatons.rebuilt(old.sheet, device, owner, limbs.idle(old)))
    if scene[who].sheet.machine != old.sheet.machine:
        _set_aside(scene, who, _spares(device, owner))


def switch_augments(scene: Scene, command: SwitchAugments) -> None:
    who, target = scene.actor(command.who), scene[scene.living(scene.find(command.target))]
    machine, wanted = target.sheet.machine, set(command.idle)
    if not (machine and automatons.kind_of(target)):
        raise RefusedError(f"{target.name} is no crafted automaton.")
    if unknown := sorted(wanted - machine.augments.keys()):
        raise RefusedError(f"{target.name} has no {listed(unknown, 'or')}.")
    was = limbs.idle(target) & machine.augments.keys()
    if wanted == was:
        raise RefusedError("That changes nothing.")
    room = max(automatons.slots_of(machine), automatons.slots_taken(machine, was))
    if automatons.slots_taken(machine, wanted) > room:
        scene.forbid(f"{target.name} has room for {room} slots of augments at work.")
    has_spares = automatons.slots_taken(machine) > automatons.slots_of(machine)
    if not has_spares and (scene.fight.running or machine.craft != CLOCKWORK):
        scene.forbid(f"{target.name} has no spare augments to swap.")
    if scene.are_apart(who, target.id):
        scene.forbid(f"{scene[who].name} is not next to {target.name}.")
    if points.spend(scene, who, SWAP_COST):
        changes = [f"{name} on" for name in sorted(was - wanted)]
        changes += [f"{name} off" for name in sorted(wanted - was)]
        price = points.price(scene, who, SWAP_COST)
        scene.say(who, f"switches {target.name}'s {listed(changes)}{price}.")
        _set_aside(scene, target.id, wanted)


def _device(scene: Scene, owner: Combatant, name: str | None) -> Device:
    found = [device for device in automatons.owned_by(owner) if name in (None, device.name)]
    if not found:
        raise RefusedError(f"{owner.name} has no automaton{f' called {name}' if name else ''}.")
    return min(
        found, key=lambda each: len(automatons.present(scene.fight, owner, each)) >= each.count
    )


def _update(scene: Scene, owner: Combatant, device: Device, standing: list[Combatant]) -> None:
    before = scene.fight
    for old in standing:
        rebuild(scene, old.id, device, owner)
        if old.handler is None:
            serve(scene, old.id, owner.id)
    if scene.fight == before:
        raise RefusedError(f"{device.name} is already here.")
    scene.say(owner.id, f"puts {listed(one.name for one in standing)} in order.")


def _check_specialties(scene: Scene, device: Device, names: tuple[str, ...]) -> None:
    for name in names:
        if name not in book().specialties:
            raise BadInputError(f"{name!r} is not among the book's specialties")
        of_spirit = [k for k, attribute in ATTRIBUTE_OF.items() if attribute == "spirit"]
        if book().specialties[name].group in of_spirit and "Personality" not in device.options:
            scene.forbid(f"{name} is of the spirit, and {device.name} has no personality.")
    most = automatons.SPECIALTIES_BY_MARQUE[device.marque - 1] * (device.craft == FUSE_BOX)
    if len(set(names)) > most:
        scene.forbid(f"{device.name} has room for {most or 'none'} of these specialties.")


def _spares(device: Device, owner: Combatant) -> list[str]:
    """The last augments, as far as they overflow into Interchangeable Parts' slots (p. 196)."""
    parts = book().specialties.get("Interchangeable Parts (automatons)")
    if parts not in abilities_of(owner).values():
        return []
    skill = owner.sheet.skills.get("automata", 0)
    room, spares = sum(skill >= least for least in _SKILL_FOR_MARQUE), list[str]()
    for name in reversed(device.augments):
        left = automatons.slots_taken(device, spares)
        fits = automatons.slots_taken(device) - automatons.slots_taken(device, [*spares, name])
        if left > automatons.slots_of(device) and fits <= room:
            spares.append(name)
    return spares


def _set_aside(scene: Scene, who: int, idle: Collection[str]) -> None:
    kept = (effect for effect in scene[who].effects if effect.status != limbs.SET_ASIDE)
    aside = (Effect(limbs.SET_ASIDE, part=name) for name in sorted(idle))
    scene.change(who, sheet=automatons.tuned(scene[who].sheet, idle, afresh=True))
    effects.set_effects(scene, who, (*kept, *aside))


RULES: Rules = {Activate: activate, Muster: muster, SwitchAugments: switch_augments}
