"""Cards for weapons and a ship's guns."""

from collections.abc import Mapping
from typing import Any

from tephra_desk.core.wording import counted
from tephra_desk.gui.alchemy.typed import Form
from tephra_desk.gui.cards.form import IncompleteError
from tephra_desk.gui.cards.volleying import attackers_among
from tephra_desk.rulesets.alchemy import commands, describe
from tephra_desk.rulesets.alchemy.arms import Arm
from tephra_desk.rulesets.alchemy.fighting import arming, broadsides, repertoire
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.vocabulary import Power
from tephra_desk.table import order

_OPTION_KEYS = "PYJIU"  # The last two are also stunts' keys, which then give way.


def attack(form: Form) -> commands.Attack | commands.Fire:
    who = form.actor()
    if who.is_ship:
        return _fire(form, who)
    form.title("attacks")
    arms = {arm.name: arm for arm in repertoire.weapons(who)}
    labels = {name: _arm_label(who, arm) for name, arm in arms.items()}
    kinds = kit_of(who.sheet).content.weapons
    under = {
        kind: ("Another weapon", kinds[kind].group or "Others")
        for kind in sorted(arming.kinds_on_offer(who), key=lambda kind: kinds[kind].group)
    }
    new = {kind: f"New: {kind}" for kind in under}
    chosen = form.pick("Weapon", "W", labels | new, next(iter(arms)), under=under)
    who = arming.armed_with(who, chosen) if chosen in new else who
    arm = next(each for each in repertoire.weapons(who) if each.name == chosen)
    targets = _targets(form, who, several=arm.kind.cone)
    action = _action(form, who)
    details = declared(form, repertoire.attack_options(who, arm), ranged=arm.ranged)
    nonlethal = form.switch("Non-lethal", "K", rare=True)
    return commands.Attack(
        who=who.name,
        target=form.names(targets),
        weapon=arm.name,
        new_weapon=chosen in new,
        action=action,
        nonlethal=nonlethal,
        **details,
    )


def volley(form: Form) -> commands.Volley:
    leader = form.actor()
    squad = [each for each in order.slot_of(form.fight, leader.id) if each.in_play]
    targets = form.targets(besides=squad)
    attackers = attackers_among(form, squad)
    form.note = "Each attacks once. Alt and a letter adds a target; they are shared out evenly."
    return commands.Volley(who=attackers, target=form.names(targets))


def declared(form: Form, options: Mapping[str, Power], *, ranged: bool) -> dict[str, Any]:
    """The fields that attacks, volleys and spells share."""
    keys = iter(_OPTION_KEYS)
    taken = [
        each
        for name, each in options.items()
        if form.switch(name, next(keys, ""), hint=each.summary)
    ]
    trades = any(each.trade for each in taken)
    trade = form.number("Points moved", "X", 0, signed=True) if trades else 0
    mapped = form.payer is not None and form.payer.spot is not None
    distance = form.number("Yards", "F", rare=mapped or not ranged)
    return {
        "options": tuple(each.name for each in taken),
        "trade": trade or 0,
        "distance": distance,
    }


def coup_de_grace(form: Form) -> commands.CoupDeGrace:
    who = form.actor()
    form.title("finishes")
    return commands.CoupDeGrace(who=who.name, target=form.need_target(form.target(who)).name)


def reload(form: Form) -> commands.Reload:
    who = form.actor()
    form.title("reloads")
    if not who.fired:
        raise IncompleteError(f"{who.name} has nothing to reload.")
    labels = {name: name for name in who.fired}
    return commands.Reload(who=who.name, weapon=form.options("Weapon", labels, next(iter(labels))))


def ready(form: Form) -> commands.Ready:
    who = form.actor()
    form.title("draws or stows")
    own = {each.label or each.name for each in who.sheet.weapons}
    arms = [arm for arm in repertoire.weapons(who) if arm.stowed or arm.name in own]
    if not arms:
        raise IncompleteError(f"{who.name} carries no weapon.")
    stowed = {arm.name: f"Draw {arm.name}" for arm in arms if arm.stowed} | {"": "Draw nothing"}
    held = {arm.name: f"Stow {arm.name}" for arm in arms if not arm.stowed} | {"": "Stow nothing"}
    weapon = form.options("Weapon", stowed, next(iter(stowed)))
    return commands.Ready(
        who=who.name, weapon=weapon, stow=form.pick("Stow", "S", held, next(iter(held)))
    )


def _fire(form: Form, who: Combatant) -> commands.Fire:
    form.title("fires on")
    loaded = describe.guns_loaded(who)
    if not loaded:
        raise IncompleteError(f"{who.name} has no guns. Fit some in the shipyard.")
    allowed = max(broadsides.guns_allowed(who), 1)
    usual = broadsides.heaviest(who, allowed)
    guns = {name: form.number(name, default=usual.get(name, 0)) or 0 for name in loaded}
    shots = {name: counted(left, "shot") for name, left in describe.shots_aboard(who).items()}
    stores = {"": "The usual ammunition"} | {name: f"{name} · {n}" for name, n in shots.items()}
    ammunition = form.pick("Ammunition", "W", stores, "")
    targets = _targets(form, who, several=ammunition == broadsides.CONE)
    action = _action(form, who)
    ready = ", ".join(f"{count} × {name}" for name, count in loaded.items())
    form.note = f"Loaded: {ready}. The captain can direct {allowed} in this round."
    if shots:
        form.note += f" Left: {', '.join(f'{n} of {name}' for name, n in shots.items())}."
    guns = {name: count for name, count in guns.items() if count}
    if not guns:
        raise IncompleteError("Type how many guns fire, or reload first.")
    options = repertoire.attack_options(who, broadsides.volley(who, guns, ammunition))
    details = declared(form, options, ranged=True)
    return commands.Fire(
        who=who.name,
        target=form.names(targets),
        guns=guns,
        ammunition=ammunition,
        action=action,
        **details,
    )


def _targets(form: Form, who: Combatant, *, several: bool) -> list[Combatant]:
    if several:
        return form.targets([who])
    last = form.fight.get(form.session.last_targets.get(who.id))
    target = form.target(besides=who, fallback=last.id if last and last.in_play else None)
    return [target] if target else []


def _action(form: Form, who: Combatant) -> str:
    ways = repertoire.attack_actions(who)
    action = form.pick("Action", "C", {name: name for name in ways}, "Attack")
    form.note = ways[action].summary * (action != "Attack")
    return action


def _arm_label(who: Combatant, arm: Arm) -> str:
    shots = describe.shots_left(who, arm)
    state = "stowed" if arm.stowed else "" if shots is None else counted(shots, "shot")
    return " · ".join(filter(None, (arm.name, arm.damage_text, state)))
