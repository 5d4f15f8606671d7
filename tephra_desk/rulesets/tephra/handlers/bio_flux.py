"""Healing and reshaping the living (pp. 221-222). The bio-zapper's specialties are in `zappers`."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import damage, deeds, effects
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.device_state import (
    carried,
    parts_with,
    remember,
)
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.narrator import refitted
from tephra_desk.rulesets.tephra.numbers import max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import MOST_DEVICES
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

_HASTY = "Hasty essence"
_SLOTS, _MORE_SLOTS = 3, 2
_SKILL_FOR_MARQUE = (0, 5, 15, 25)
_A_WOUND = "1 wound"


def invigorate(use: Use, who: int) -> None:
    knows = abilities_of(use.me)
    amount = use.tier() * (10 if "Bio-Invigoration Expert" in knows else 6)
    if who == use.owner and "Self-Administer" not in knows:
        amount //= 2
    if "Medical Marvel" in knows:
        excess = use.scene[who].hp + amount - max_hp(use.scene[who]).value
        if excess > 0:
            deeds.add_status(use, AddStatus(add="overhealed", amount=excess), who)
    damage.heal(use.scene, who, amount)


def renew(use: Use, who: int) -> None:
    scene, patient = use.scene, use.scene[who]
    from_wounds = {
        verb.add
        for location in book().locations.values()
        for verb in location.wound.effects
        if isinstance(verb, AddStatus) and verb.add != "prone"
    }
    hurts = {effect_title(e): e for e in patient.effects if e.status in from_wounds}
    options = [*hurts, *[_A_WOUND] * (patient.wounds < max_wounds(patient).value)]
    if not options:
        raise RefusedError(f"{patient.name} has no wound and no wound effect.")
    healed = scene.picks(use.owner, "heals", "Heals", options)
    if healed in hurts:
        use.say(who, f"is rid of: {healed.lower()}")
        effects.lose(scene, who, [hurts[healed]], pool_follows=True)
    else:
        damage.heal(scene, who, 1, wounds=True)


def manipulate(use: Use, who: int) -> None:
    scene, subject = use.scene, use.scene[who]
    has = [name for device in carried(subject, "essence").values() for name in device.augments]
    has = [name.partition(" (")[0] for name in has]
    live = [name for name in has if name not in parts_with(subject, "essence-undone")]
    adding = [name for name in _known(use.me) if name not in has]
    undoing = {f"Undo {name}": name for name in live}
    hostile = subject.allegiance != use.me.allegiance
    options = [*undoing, *adding] if hostile else [*adding, *undoing]
    if not options:
        raise RefusedError(f"{use.me.name} knows no augment that {subject.name} lacks.")
    change = scene.picks(use.owner, "augment", "Augment", options)
    if change not in undoing:
        change = _checked(use, subject, _augment(change), live)
    title = f"{subject.name} resists"
    unwilling = who != use.owner and scene.decides(who, "unwilling", title, "", default=hostile)
    if unwilling and not use.tier_for(who):
        return
    if not effects.gain(scene, who, effects.new_effect("hasty-essence", use.effect)):
        return
    if change in undoing:
        remember(scene, who, "essence-undone", undoing[change])
        use.say(who, f"is without {undoing[change]} until a breather")
        return
    marque = sum(use.value("bio-flux") >= skill for skill in _SKILL_FOR_MARQUE) or 1
    device = Device("essence", _HASTY, augments={change: marque}, maker=use.me.sheet.name)
    _carry(scene, who, (*scene[who].sheet.devices, device))
    use.say(who, f"has {change} until a breather")


def revert(use: Use, who: int) -> None:
    devices = use.scene[who].sheet.devices
    _carry(use.scene, who, tuple(d for d in devices if (d.craft, d.name) != ("essence", _HASTY)))


def _augment(name: str) -> Augment:
    return book().augments[f"essence/{name}"]


def _known(scientist: Combatant) -> list[str]:
    """All of them, where the stat block does not say."""
    every = [each.name for each in book().augments.values() if each.group == "essence"]
    return [name for name in every if name in scientist.sheet.learned] or every


def _checked(use: Use, subject: Combatant, augment: Augment, live: list[str]) -> str:
    """The name under which it goes on, with any choice."""
    scene, knows = use.scene, abilities_of(use.me)
    own = subject.id == use.owner and "Beta Essence" in knows
    slots = _SLOTS + _MORE_SLOTS * (own or "Prototype Essence" in knows)
    slots -= "Depleted Essence" in abilities_of(subject)
    if len(subject.sheet.devices) >= MOST_DEVICES:
        raise RefusedError(f"{subject.name} can carry no more devices.")
    if sum(_augment(name).slots for name in live) + augment.slots > slots:
        scene.forbid(f"{subject.name} has too few essence slots free for {augment.name}.")
    for needed in augment.needs:
        if needed not in live:
            scene.forbid(f"{augment.name} needs {needed}.")
    if not augment.choices:
        return augment.name
    return f"{augment.name} ({scene.picks(use.owner, 'choice', augment.name, augment.choices)})"


def _carry(scene: Scene, who: int, devices: tuple[Device, ...]) -> None:
    """The pools grow and shrink with their maximums, but the going of an augment deals no harm."""
    old = scene[who]
    new = refitted(old, replace(old.sheet, devices=devices))
    hp = max(new.hp, min(old.hp, max_hp(new).value))
    wounds = max(new.wounds, min(old.wounds, max_wounds(new).value))
    scene.change(who, sheet=new.sheet, hp=hp, wounds=wounds)
