"""The card for using anything crafted that a combatant carries."""

from tephra_desk.core.grid import Cell
from tephra_desk.core.wording import capital
from tephra_desk.gui.cards.form import IncompleteError
from tephra_desk.gui.cards.placing import place
from tephra_desk.gui.tephra.cards.deeds import ABILITY, targets_for
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import abilities, commands
from tephra_desk.rulesets.tephra.abilities import AIMED, DOSE, PLACE
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.conditions import could_hold
from tephra_desk.rulesets.tephra.crafts.explosions import DAMAGE_PER_MARQUE
from tephra_desk.rulesets.tephra.crafts.hazard_commands import PushOn
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.describe import cost_words
from tephra_desk.rulesets.tephra.influences import details_of, rule_of
from tephra_desk.rulesets.tephra.moments import AT_REST
from tephra_desk.rulesets.tephra.state import Combatant, find_status
from tephra_desk.rulesets.tephra.vocabulary import Ability

_PUSH_ON = "Heavy push · +1 AP"
_NUMERALS = ("I", "II", "III", "IV")


def use_device(form: Form) -> commands.Command:
    who = form.actor()
    form.title("uses a device")
    titled_at = len(form.heading) - 1
    kit, pushed = _kit(who), find_status(who, "heavy-push")
    labels = {label: label for label in (*kit, *[_PUSH_ON] * bool(pushed))}
    if not labels:
        raise IncompleteError(f"{who.name} carries no device. Give one from the workshop.")
    wanted = (label for label, ways in kit.items() if form.values.get(ABILITY) in ways)
    usual = _PUSH_ON if pushed else min(kit, key=lambda label: _has_run_out(who, kit[label]))
    chosen = form.options("Device", labels, next(wanted, usual))
    if pushed and chosen == _PUSH_ON:
        form.note = rule_of(pushed).summary
        return PushOn(who=who.name)
    ways = {name: f"{name} · {cost_words(each)}" for name, each in kit[chosen].items()}
    ability, cell = kit[chosen][form.pick(ABILITY, "W", ways, next(iter(ways)))], place(form)
    form.note = " ".join(filter(None, (_contents(who, ability), ability.summary)))
    if DOSE in ability.about and ability.target == "everyone":
        item = abilities.device_of(who, ability.name)
        if item and AIMED in ability.about:
            form.heading[titled_at] = f"aims {item.label}"
        cell = cell if PLACE in ability.about else None
        targets = aim(form, who, cell, aimed=AIMED in ability.about, area=PLACE in ability.about)
    else:
        targets = targets_for(form, ability)
    return commands.Use(who=who.name, name=ability.name, target=targets, at=cell)


def aim(
    form: Form, who: Combatant, cell: Cell | None, *, aimed: bool, area: bool
) -> tuple[str, ...]:
    """Whom it is thrown at, and then whoever is beside them where the map cannot tell."""
    mapped = form.fight.board is not None and who.spot is not None
    if cell or (mapped and not aimed):
        form.title("at the marked place" if cell else "here")
        return ()
    form.title("at" if aimed else "beside")
    names = tuple(each.name for each in form.targets([who]))
    if aimed and not names:
        where = "a place on the map, or a target" if mapped and area else "a target"
        others = " Alt adds those beside them." * (not mapped)
        raise IncompleteError(f"Click {where}, or press Shift and its letter.{others}")
    if aimed and area and not mapped and form.switch("The thrower is in it too", "I"):
        return (*names, who.name)
    return names


def _kit(who: Combatant) -> dict[str, dict[str, Ability]]:
    """Each item's actions, under its label. What has run out keeps its place, and its key."""
    labels: dict[str, str] = {}
    kit: dict[str, dict[str, Ability]] = {}
    for name, ability in abilities.device_actions(who).items():
        item, case = (
            abilities.device_of(who, name),
            Case(who, ability, details_of(who, name), AT_REST),
        )
        if item is None or not could_hold(ability.when, case):
            continue
        left = item.made.left if DOSE in ability.about and isinstance(item.made, Device) else None
        label = capital(item.label) + f" ×{left}" * (left is not None)
        label = labels.setdefault(item.slot, f"{label} ({item.slot})" if label in kit else label)
        kit.setdefault(label, {})[name] = ability
    return kit


def _has_run_out(who: Combatant, ways: dict[str, Ability]) -> bool:
    items = (abilities.device_of(who, name) for name, way in ways.items() if DOSE in way.about)
    return any(item and isinstance(item.made, Device) and not item.made.left for item in items)


def _contents(who: Combatant, ability: Ability) -> str:
    item = abilities.device_of(who, ability.name)
    if item is None or DOSE not in ability.about or not isinstance(item.made, Device):
        return ""
    words = [f"Marque {_NUMERALS[item.made.marque - 1]}"] * (item.craft == "explosives")
    words += [f"{name} {_NUMERALS[marque - 1]}" for name, marque in item.made.augments.items()]
    contents = ", ".join(words) + "." * bool(words)
    if item.craft != "explosives":
        return contents
    each = DAMAGE_PER_MARQUE + item.made.augments.get("Damaging", 0)
    return f"{contents} {each * item.made.marque} damage, less soak."
