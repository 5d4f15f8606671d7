"""What a combatant can name in a command."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy import known
from tephra_desk.rulesets.alchemy.area_names import KEPT_UP, keeps
from tephra_desk.rulesets.alchemy.arms import Arm
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.state import Combatant, Fight
from tephra_desk.rulesets.alchemy.vocabulary import Extra, Flag, Power, Spell

HEAL, MEND = "Heal", "Mend Gear"
_ACTIVE = ("free", "minor", "major", "long")
_FOR_ITS_OWNER = Flag(rule="for-its-owner")
USED_UP = "encounter/used up "  # Before its name, among the uses: its place in the list, from 1.


def weapons(one: Combatant) -> tuple[Arm, ...]:
    """Those in hand first."""
    return tuple(sorted(kit_of(one.sheet).arms, key=lambda arm: arm.stowed))


def spells(one: Combatant) -> dict[str, Spell]:
    return {spell.name: spell for spell in known.spells_of(one.sheet)}


def attack_actions(one: Combatant) -> dict[str, Power]:
    """For the `action` of an attack or a volley."""
    return _by_name(filter(is_attack, _active(one, belongings(one))))


def usable(one: Combatant) -> dict[str, Power]:
    """For `use`: the common actions, and then its powers, blessings, potions and grenades."""
    return _by_name(power for power in _active(one, belongings(one)) if not is_attack(power))


def lent(one: Combatant, fight: Fight) -> dict[str, Power]:
    """Also for `use`: the powers of others that anybody may use on them, such as Mend Gear."""
    others = (each for each in fight.combatants if not (each.dead or one.is_ship))
    return _by_name(p for each in others for p in kit_of(each.sheet).powers if is_lent(p))


def is_lent(power: Power) -> bool:
    return _FOR_ITS_OWNER in power.effects


def first_aid_for(patient: Combatant) -> Power | None:
    """A Gear is mended instead of healed, and a ship is neither."""
    powers = usable(patient)
    return powers.get(MEND) or powers.get(HEAL)


def is_mended(one: Combatant) -> bool:
    return MEND in usable(one)


def on_the_card(one: Combatant, fight: Fight) -> dict[str, Power]:
    """All for `use`, and what this fight has used up, so that nothing changes its number."""
    own = (power for power in _active(one, belongings_at_first(one)) if not is_attack(power))
    return _by_name((*own, *lent(one, fight).values()))


def attack_options(one: Combatant, arm: Arm) -> dict[str, Power]:
    """For an attack's `with`."""
    options = (power for power in (*arm.powers, *belongings(one)) if power.use == "option")
    return _by_name(power for power in options if "spell" not in power.when)


def spell_options(one: Combatant) -> dict[str, Power]:
    """For a casting's `with`."""
    powers = (*kit_of(one.sheet).powers, *belongings(one))
    return _by_name(power for power in powers if power.use == "option" and "spell" in power.when)


def belongings(one: Combatant) -> tuple[Power, ...]:
    """The blessings and consumables, which using uses up."""
    kit = kit_of(one.sheet)
    return (*kit.blessings, *(kit.content.consumables[name] for name in one.sheet.consumables))


def belongings_at_first(one: Combatant) -> list[Power]:
    """One of each, with those that this fight has used up in their old places."""
    content, held = kit_of(one.sheet).content, _by_name(belongings(one))
    known = content.blessings | content.consumables | held
    places = {k.removeprefix(USED_UP): n for k, n in one.used.items() if k.startswith(USED_UP)}
    names = [name for name in held if name not in places]
    for name in sorted(places, key=places.__getitem__):
        names.insert(places[name] - 1, name)
    return [known[name] for name in names if name in known]


def is_attack(power: Power) -> bool:
    return any(isinstance(verb, Extra) and verb.what == "attack" for verb in power.effects)


def _active(one: Combatant, carried: Iterable[Power]) -> list[Power]:
    """Reloading is a command of its own."""
    kit = kit_of(one.sheet)
    common = kit.content.ship_actions if one.is_ship else kit.content.actions
    in_hand = (power for arm in kit.arms if not arm.stowed for power in arm.powers)
    powers = (*common.values(), *kit.powers, *in_hand, *carried, *_to_keep_up(one))
    return [power for power in powers if power.use in _ACTIVE and power.name != "Reload"]


def _to_keep_up(one: Combatant) -> list[Spell]:
    """Once in each turn after that of the casting."""
    running = [effect for effect in one.effects if effect.counting]
    return [
        replace(spell, use="minor", mana=spell.step, most=0)
        for spell in (known.spells_of(one.sheet) if running else ())
        if KEPT_UP in spell.effects and any(keeps(each, spell.name) for each in running)
    ]


def _by_name(powers: Iterable[Power]) -> dict[str, Power]:
    """Of two of a name, the first."""
    found: dict[str, Power] = {}
    for power in powers:
        found.setdefault(power.name, power)
    return found
