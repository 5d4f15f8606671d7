"""The conditions that an effect's `when` can name."""

import operator
import re
from collections.abc import Callable
from functools import cache

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.tephra.book import book, side_of
from tephra_desk.rulesets.tephra.cases import ROLES, Case, UnknownWithoutPlayError, handler
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.made import Made
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ARMOR_SIZES
from tephra_desk.rulesets.tephra.values import attack_of, quantity
from tephra_desk.table.board.marks import FEET

Test = Callable[[Case], object]
_COMPARISON = re.compile(r"(.+) (>=|<=|=) (.+)")
_OPERATORS = {">=": operator.ge, "<=": operator.le, "=": operator.eq}


def all_hold(conditions: tuple[str, ...], case: Case) -> bool:
    for text in conditions:  # noqa: SIM110  A generator here costs a twentieth of a forecast.
        if not condition(text)(case):
            return False
    return True


def could_hold(conditions: tuple[str, ...], case: Case) -> bool:
    """For offering something before play has settled every fact."""
    for text in conditions:
        try:
            if not condition(text)(case):
                return False
        except UnknownWithoutPlayError:
            continue
    return True


@cache
def condition(text: str) -> Test:
    if " | " in text:
        tests = [condition(each) for each in text.split(" | ")]
        return lambda case: any(test(case) for test in tests)
    first, _, rest = text.partition(" ")
    if first == "not":
        denied = condition(rest)
        return lambda case: not denied(case)
    if first in ("if", "usually"):
        return lambda case: _fact(case, rest, default=first == "usually")
    if found := _COMPARISON.fullmatch(text):
        return _comparison(*found.groups())
    if "." in first:
        return handler(text)
    if first in _OF_THE_MOMENT:
        return lambda case: _OF_THE_MOMENT[first](case, rest)
    role, own = (first, rest) if first in ROLES else ("self", text)
    word, _, argument = own.partition(" ")
    if word not in _OF_A_COMBATANT:
        raise BadInputError(f"{text!r} is no condition")
    return lambda case: (one := case.role(role)) and _OF_A_COMBATANT[word](case, one, argument)


def _comparison(left: str, sign: str, right: str) -> Test:
    measure = quantity(left)
    bound = (lambda _case: int(right)) if right.lstrip("-").isdigit() else quantity(right)
    return lambda case: _OPERATORS[sign](measure(case), bound(case))


def _fact(case: Case, words: str, *, default: bool) -> bool:
    if case.moment.scene is None:
        raise UnknownWithoutPlayError
    return case.moment.scene.fact(case.owner.id, words, default=default)


def _sized(size: str, wanted: str) -> bool:
    """ "heavy+" is heavy or more, and "medium-" medium or less."""
    name = wanted.rstrip("+-")
    sizes: tuple[str, ...] = ARMOR_SIZES
    if name not in sizes:
        return False
    over = (sizes.index(size) if size in sizes else 0) - sizes.index(name)
    return over == 0 or (over > 0 and wanted.endswith("+")) or (over < 0 and wanted.endswith("-"))


def _weapon(case: Case, wanted: str) -> bool:
    arm = case.moment.arm
    if arm is None:
        return False
    weapon = arm.weapon
    traits = {arm.kind.family, weapon.kind, weapon.material, *weapon.variants, arm.carried.ammo}
    traits |= {"one-handed"} if len(arm.hands) == 1 else {"two-handed"} if arm.hands else set()
    traits |= {"natural"} if weapon.natural else set()
    return wanted in traits or _sized(weapon.kind.split()[0], wanted)


def _is_its_weapon(case: Case) -> bool:
    arm, attack = case.moment.arm, case.moment.attack
    if arm is None or (attack and attack.attacker != case.owner.id):
        return False
    return case.effect.part == arm.slot and _is_active(case, arm.weapon)


def _is_active(case: Case, weapon: Made) -> bool:
    """A spare part is not, nor is an augment on the other half of a combination weapon."""
    if not (isinstance(case.rule, Augment) and case.effect.part.startswith("weapon")):
        return True
    fitted = armament.copies(weapon, armament.parted(case.rule.name)[0])
    return any(marque == case.effect.tier for _, marque in fitted)


def _is_held(case: Case) -> bool:
    """Of armor, that it is worn and whole."""
    owner, slot = case.owner, case.effect.part
    if slot == "armor":
        return armament.armor_works(owner)
    return armament.is_in_hand(owner, slot) and _is_active(
        case, armament.made_at(owner.sheet, slot)
    )


def _armor(one: Combatant, wanted: str) -> bool:
    """Destroyed armor is as good as none, but weighs as much as ever."""
    if wanted.endswith("-") or wanted == "none":
        return _sized(one.sheet.armor, wanted)
    fitting = wanted == one.sheet.armor_material or _sized(one.sheet.armor, wanted)
    return fitting and armament.armor_works(one)


def _is_ranged(case: Case) -> bool:
    attack, arm = case.moment.attack, case.moment.arm
    return attack.ranged if attack else arm is not None and not arm.is_melee


def _called(case: Case, location: str) -> bool:
    if case.moment.attack is None and case.moment.scene is None:
        raise UnknownWithoutPlayError
    part = case.moment.attack.part if case.moment.attack else None
    return part is not None and location in ("", part.location)


def _with(case: Case, name: str) -> bool:
    attack = case.moment.attack
    if attack is None:
        raise UnknownWithoutPlayError
    options = [use.rule.name for use in attack.uses if use.is_the_attackers(attack)]
    return name in options if name else bool(options)


def _has(case: Case, one: Combatant, status: str) -> bool:
    name, known = status.removeprefix("my "), book().statuses
    for effect in one.effects:
        named = name in (effect.status, effect.status in known and known[effect.status].counts_as)
        if named and (name == status or effect.source == case.owner.id):
            return True
    return False


def _is(case: Case, one: Combatant, what: str) -> bool:
    match what:
        case "me":
            return one.id == case.owner.id
        case "marked":
            return one.id == case.effect.source
        case "foe":
            return case.moment.opposes(one, case.owner)
        case "ally":
            return one.id != case.owner.id and one.allegiance == case.owner.allegiance
        case "acting":
            return one.turn == "now"
    return what in (*one.tags, one.sheet.role)


def _within(case: Case, one: Combatant, feet: str) -> bool:
    scene = case.moment.scene
    return scene is None or scene.within(case.owner.id, one.id, int(feet), case.moment.attack)


def _holding(one: Combatant, what: str) -> bool:
    sheet = one.sheet
    return (
        sheet.deflector == what
        and sheet.deflector_made.works
        and armament.is_in_hand(one, "deflector")
    )


def _at_source(case: Case) -> bool:
    return case.effect.source is not None and case.effect.source == case.moment.against


_OF_THE_MOMENT: dict[str, Callable[[Case, str], object]] = {
    "melee": lambda case, _: case.moment.arm is not None and not _is_ranged(case),
    "ranged": lambda case, _: _is_ranged(case),
    "thrown": lambda case, _: attack_of(case).thrown,
    "weapon": _weapon,
    "this-weapon": lambda case, _: _is_its_weapon(case),
    "item-is": lambda case, status: armament.status_on(case.owner, status, case.effect.part),
    "held": lambda case, _: _is_held(case),
    "called": _called,
    "with": _with,
    "reflex": lambda case, _: attack_of(case).reflex,
    "deflected": lambda case, _: attack_of(case).deflected,
    "attacking": lambda case, _: case.moment.attacking,
    "resisting": lambda case, _: case.moment.resisting,
    "about": lambda case, what: what in case.moment.about,
    "stat": lambda case, names: case.moment.stat in names.split(),
    "chosen-stat": lambda case, _: case.moment.stat == case.effect.part,
    "fatal": lambda case, _: case.moment.fatal,
    "lighting": lambda case, words: (
        case.in_use().scene.field_for(case.owner.id).lighting in words.split()
    ),
    "against-source": lambda case, _: _at_source(case),
    "attacking-source": lambda case, _: _at_source(case) and case.moment.attacking,
    "using-that-side": lambda case, _: side_of(case.effect.part) in case.moment.hands,
    "on-a-hand": lambda case, _: case.effect.part.endswith("hand"),
    "counting": lambda case, _: case.effect.counting,
    "flat-out": lambda case, _: case.moment.flat_out,
}
_OF_A_COMBATANT: dict[str, Callable[[Case, Combatant, str], object]] = {
    "has": _has,
    "is": _is,
    "in": lambda _, one, stance: any(stance in ("", each.status) for each in one.stances),
    "knows": lambda _, one, name: name in book().known_to(one.sheet).by_name,
    "armor": lambda _, one, size: _armor(one, size),
    "holding": lambda _, one, what: _holding(one, what),
    "covered": lambda _, one, _argument: one.cover.degree != "none",
    "hiding": lambda _, one, _argument: one.cover.hiding,
    "within": _within,
    "adjacent": lambda case, one, _: _within(case, one, str(FEET)),
}
