"""Cards for attacking, grabbing, throwing and sundering."""

from collections.abc import Sequence
from typing import Any

from tephra_desk.core.modifiers import total
from tephra_desk.core.wording import capital, listed
from tephra_desk.gui.cards.form import AIMED_AT, titled
from tephra_desk.gui.cards.volleying import attackers_among
from tephra_desk.gui.tephra.cards.armor import new_armor
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import abilities, arming, commands, deflecting, gear, points
from tephra_desk.rulesets.tephra.attack import melee_arm
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Blindly, Gripping
from tephra_desk.rulesets.tephra.cover import covered_parts
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted, modifiers
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.sunder import devices_at_risk, within_reach
from tephra_desk.table import order
from tephra_desk.table.board import sight
from tephra_desk.table.board.survey import survey_of
from tephra_desk.table.terms import DEGREES, Degree

_BLIND: dict[Blindly, str] = {"no": "Aimed", "blindly": "Blindly, −4", "guessing": "At a guess, −8"}
_OPTION_KEYS = "PIUYJ"
_KEYS_BY_FACE = "1234567890-="  # The keyboard's top row.
_OTHER_ITEM = "Something else"


def attack(form: Form) -> commands.Attack:
    who, target = _two(form, "attacks")
    had = who.sheet.weapons
    who, arm = _own_or_new_weapon(form, who)
    at = _location(form, target or who, None)
    part = body_of(target or who).part(at or "")
    trips = part is not None and part.location == "leg"
    slow = trips and form.pick("Leg", "G", {False: "To trip", True: "To slow"}, False)
    keys = iter(_OPTION_KEYS)
    options = tuple(
        name
        for name, option in abilities.attack_options(form.fight, who, arm).items()
        if form.switch(f"{name} · +{option.cost} AP", next(keys, ""), hint=option.summary)
    )
    aimed = _aimed(form, who, target, arm)
    armor = new_armor(form, [target] if target else [])
    nonlethal = form.switch("Non-lethal", "K", rare=True)
    return commands.Attack(
        target=form.need_target(target).name,
        at=at,
        leg="slow" if slow else "trip",
        nonlethal=nonlethal,
        options=options,
        new_weapon=who.sheet.weapons != had,
        new_armor=armor,
        **aimed,
    )


def volley(form: Form) -> commands.Volley:
    leader = form.actor()
    squad = [each for each in order.slot_of(form.fight, leader.id) if each.in_play]
    targets = form.targets(besides=squad)
    attackers = attackers_among(form, squad)
    form.note = "Each attacks once. Alt and a letter adds a target; they are shared out evenly."
    armor = new_armor(form, targets)
    return commands.Volley(who=attackers, target=form.names(targets), new_armor=armor)


def grab(form: Form) -> commands.Grab:
    who, target = _two(form, "grabs")
    fit = [a for a in gear.arms(who) if a.label == gear.UNARMED or "flexible" in a.weapon.variants]
    arm = _weapon(form, who, fit, fit[-1])
    at = _location(form, target or who, "torso")
    aimed = _aimed(form, who, target, arm)
    return commands.Grab(target=form.need_target(target).name, at=at or "torso", **aimed)


def sunder(form: Form) -> commands.Sunder:
    who, target = _two(form, "sunders")
    held = [item.label for item in within_reach(target)] if target else []
    held += devices_at_risk(target) if target else ()
    labels = {name: f"Their {name}" for name in held} | {_OTHER_ITEM: _OTHER_ITEM}
    item = form.pick("Item", "I", labels, next(iter(labels)))
    if item == _OTHER_ITEM:
        item = form.text("Item's name", "vial") or "vial"
    arm = _weapon(form, who, gear.arms(who), _best_arm(form, who))
    aimed = _aimed(form, who, target, arm)
    return commands.Sunder(target=form.need_target(target).name, item=item, **aimed)


def coup_de_grace(form: Form) -> commands.CoupDeGrace:
    who, target = _two(form, "finishes")
    arm = _weapon(form, who, [a for a in gear.arms(who) if a.is_melee], melee_arm(who), costs=False)
    nonlethal = form.switch("Knock out", "K")
    name = form.need_target(target).name
    return commands.CoupDeGrace(who=who.name, target=name, weapon=arm.label, nonlethal=nonlethal)


def throw(form: Form) -> commands.Throw:
    who, target = _two(form, "throws")
    return commands.Throw(who=who.name, target=form.need_target(target).name)


def break_free(form: Form) -> commands.BreakFree:
    who = form.actor()
    form.title("breaks free")
    grips: dict[Gripping | None, str] = {
        None: "The better attribute",
        "brute": "Brute",
        "dexterity": "Dexterity",
    }
    return commands.BreakFree(who=who.name, attribute=form.pick("Attribute", "W", grips, None))


def let_go(form: Form) -> commands.LetGo:
    who = form.actor()
    form.title("lets go")
    return commands.LetGo(who=who.name)


def _two(form: Form, verb: str) -> tuple[Combatant, Combatant | None]:
    who = form.actor()
    form.title(verb)
    last = form.fight.get(form.session.last_targets.get(who.id))
    return who, form.target(besides=who, fallback=last.id if last and last.in_play else None)


def _best_arm(form: Form, who: Combatant) -> Arm:
    """What was last wielded, even if it needs readying: quietly using fists would mislead."""
    in_hand = [arm for arm in gear.arms(who) if gear.why_not_in_hand(who, arm) is None]
    usual = gear.usual_arm(who)
    others = [arm for arm in in_hand if arm.index >= 0 and not arm.is_empty]
    affordable = [arm for arm in others if points.why_not(form.fight, who, arm.cost) is None]
    return affordable[0] if usual.is_empty and affordable else usual


def _weapon(
    form: Form, who: Combatant, arms: list[Arm], default: Arm, *, costs: bool = True
) -> Arm:
    labels = {arm.label: capital(arm.label) + f" · {_cost(who, arm)} AP" * costs for arm in arms}
    return gear.find_arm(who, form.pick("Weapon", "W", labels, default.label))


def _own_or_new_weapon(form: Form, who: Combatant) -> tuple[Combatant, Arm]:
    """Anybody may be given a weapon here. They are returned as they would then be."""
    labels = {a.label: f"{capital(a.label)} · {_cost(who, a)} AP" for a in gear.arms(who)}
    new = {kind: f"New: {kind}" for kind in arming.kinds_on_offer(who)}
    under = dict.fromkeys(new, "Another weapon") if who.sheet.weapons else None
    name = form.pick("Weapon", "W", labels | new, _best_arm(form, who).label, under=under)
    who = arming.armed_with(who, name) if name in new else who
    return who, gear.find_arm(who, name)


def _cost(who: Combatant, arm: Arm) -> int:
    return adjusted(who, "attack-cost", arm.cost, Moment(arm=arm, attacking=True))


def _location(form: Form, target: Combatant, default: str | None) -> str | None:
    covered = covered_parts(target)
    labels: dict[str | None, str] = {
        part.name: ("" if default else "Called: ")
        + part.name
        + " (covered)" * (part.name in covered)
        for part in body_of(target).parts
    }
    if default is None:
        labels[None] = "Not called"
    keys: dict[str | None, str] = {
        part.name: _KEYS_BY_FACE[part.faces[0] - 1] for part in body_of(target).parts if part.faces
    }
    labels = {part: capital(label) for part, label in labels.items()}
    at = form.pick(AIMED_AT, "L", labels, default, keys=keys)
    if at:
        form.session.point_at(at)
    return at


def location_keys(options: Sequence[str]) -> dict[str, str]:
    """For a list that the rules put, by the body that it fits best."""
    by_body = (
        {
            option: _KEYS_BY_FACE[part.faces[0] - 1]
            for option in options
            if (part := body.part(option.lower())) and part.faces
        }
        for body in book().bodies.values()
    )
    return max(by_body, key=len)


def _seen_through(who: Combatant, arm: Arm, degree: Degree) -> str:
    """What the attacker has that takes from the cover, such as Seeker."""
    against = modifiers(who, "their-cover", Moment(arm=arm, attacking=True))
    if not against or degree == "total":
        return ""
    gone = book().cover[degree].evade + total(against) <= 0
    return f": {'cancelled' if gone else 'lessened'} by {listed([m.label for m in against])}"


def _aimed(form: Form, who: Combatant, target: Combatant | None, arm: Arm) -> dict[str, Any]:
    """The fields that every aimed action has."""
    deflect = False
    if target and (guard := deflecting.guard_of(target, melee=arm.is_melee)):
        hint = f"{capital(guard.item.label)}: +{guard.evade} evade for 1 AP"
        deflect = form.switch("Deflects", "E", hint=hint)
    elif target:
        deflect = form.switch("Deflects", "E", rare=True)
    flies = not arm.is_melee or "throwing" in arm.weapon.variants
    survey, feet, screen = survey_of(form.fight, form.session.desk.house_rules), None, DEGREES[0]
    if survey and target and target.spot and who.spot:
        feet = survey.distance(who.spot, target.spot)
        screen = sight.cover_of(survey, form.fight, who, target)
    reach = adjusted(who, "reach", arm.reach, Moment(arm=arm, attacking=True))
    distance = form.number("Feet", "F", feet, rare=not (flies or (feet or 0) > reach))
    thrown = arm.is_melee and not arm.weapon.natural and form.switch("Thrown", "R", rare=not flies)
    blind: Blindly = "no"
    if thrown or not arm.is_melee:
        blind = form.pick("Sight", "V", _BLIND, "no", rare=not who.cover.total)
    covers: dict[Degree | None, str] = {None: "Their usual cover"}
    if target and screen != "none":
        degree = sight.better(screen, target.cover.degree)
        source = "by the map" if degree == screen else "their own"
        covers[None] = capital(f"{degree} cover, {source}") + _seen_through(who, arm, degree)
    covers |= {degree: f"{label} cover" for degree, label in titled(DEGREES[:-1]).items()}
    covers["none"] = "Cover waived"
    sheltered = screen != "none" or bool(target and target.cover.total)
    cover = form.pick("Cover", "C", covers, None, rare=not sheltered)
    return {
        "who": who.name,
        "weapon": arm.label,
        "deflect": deflect,
        "distance": None if distance == feet else distance,
        "thrown": thrown,
        "blind": blind,
        "cover": cover,
    }
