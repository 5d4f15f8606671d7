"""A combatant's numbers as they stand, each with its reasons."""

import math
from collections.abc import Iterable
from dataclasses import replace

from tephra_desk.core.modifiers import Explained, Modifier, total
from tephra_desk.rulesets.alchemy import building, formulas, known
from tephra_desk.rulesets.alchemy.fighting import dice
from tephra_desk.rulesets.alchemy.fighting.influences import Influence, flagged, influences
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST, Moment
from tephra_desk.rulesets.alchemy.formulas import Formula, Sum
from tephra_desk.rulesets.alchemy.state import DYING, Combatant
from tephra_desk.rulesets.alchemy.vocabulary import Stat

DISABLED_DEFENSE = 5
_NOTHING = Explained(0, ())


def worked_out(formula: Formula, one: Combatant, moment: Moment) -> Sum:
    """Its dice, and one number for all the rest."""
    read = formulas.read(formula)
    named = {term.quantity: _quantity(term.quantity, one, moment) for term in read.terms}
    own = Sum(terms=tuple(t for t in read.terms if t.quantity in formulas.SHEET_QUANTITIES))
    return Sum(read.dice, read.sides, read.fixed(named), reasons=own.modifiers(named, ""))


def amount(formula: Formula, one: Combatant, moment: Moment, label: str) -> int:
    """Any dice are rolled, under this label."""
    found = worked_out(formula, one, moment)
    if found.dice and moment.scene:
        return dice.roll_sum(moment.scene, one.id, label, found)
    return found.number


def changes(one: Combatant, base: int, found: list[Influence], moment: Moment) -> list[Modifier]:
    """What these influences add to the base. One that lasts for a single roll is spent."""
    lines = [Modifier(each.name, amount(each.verb.by, one, moment, each.name)) for each in found]
    lines += scalings(base + total(lines), found)
    spend(one, found, moment)
    return [line for line in lines if line.value]


def scalings(base: int, found: Iterable[Influence]) -> list[Modifier]:
    """What their `times` add, one after another."""
    lines: list[Modifier] = []
    for each in found:
        so_far = base + total(lines)
        scaled = (math.ceil if each.verb.round_up else math.floor)(so_far * each.verb.times)
        lines.append(Modifier(each.name, scaled - so_far))
    return lines


def spend(one: Combatant, found: Iterable[Influence], moment: Moment) -> None:
    spent = [each.effect for each in found if each.effect and each.effect.until == "once"]
    if spent and (scene := moment.scene):
        scene.change(one.id, effects=tuple(e for e in scene[one.id].effects if e not in spent))


def adjusted(one: Combatant, base: int, moment: Moment, *stats: Stat) -> int:
    return base + total(changes(one, base, influences(one, stats, moment), moment))


def explained(
    one: Combatant, base: Explained, moment: Moment, *stats: Stat, own: Iterable[Modifier] = ()
) -> Explained:
    """Never below 0."""
    lines = [line for line in own if line.value]
    lines += changes(one, base.value + total(lines), influences(one, stats, moment), moment)
    return Explained(max(base.value + total(lines), 0), (*base.reasons, *map(str, lines)))


def max_health(one: Combatant) -> Explained:
    kit = kit_of(one.sheet)
    return explained(
        one, kit.ship.structure if one.is_ship else kit.figures.health, AT_REST, "health"
    )


def max_mana(one: Combatant) -> Explained:
    return explained(one, kit_of(one.sheet).figures.mana, AT_REST, "mana")


def parry(one: Combatant, moment: Moment = AT_REST) -> Explained:
    if one.is_ship:
        return dodge(one, moment)
    return explained(one, kit_of(one.sheet).figures.parry, moment, "parry", "defense")


def dodge(one: Combatant, moment: Moment = AT_REST) -> Explained:
    """A ship has this one Defense."""
    kit = kit_of(one.sheet)
    if one.is_wreck:
        return Explained(DISABLED_DEFENSE, (f"{DISABLED_DEFENSE} while disabled or destroyed",))
    down = one.has(DYING) and not flagged(one, "acts-while-dying")
    stiff = DYING if down else flagged(one, "no-dexterity-defense", moment)
    lost = Modifier(stiff, -max(one.sheet.dexterity, 0) * bool(stiff))
    base = kit.ship.defense if one.is_ship else kit.figures.dodge
    return explained(one, base, moment, "defense", own=[lost])


def notice(one: Combatant, moment: Moment = AT_REST) -> Explained:
    return explained(one, kit_of(one.sheet).figures.notice, moment, "notice")


def armor(one: Combatant, moment: Moment = AT_REST) -> Explained:
    """A ship's Hull Resistance."""
    lost = Modifier("damage to it", -one.armor_lost)
    return explained(one, kit_of(one.sheet).armor, moment, "armor", own=[lost])


def speed(one: Combatant, moment: Moment = AT_REST) -> Explained:
    """In yards. In a moment of flying, the speed of flight. A ship that can fly is taken to."""
    kit = kit_of(one.sheet)
    if one.is_ship:
        speeds = kit.ship.speeds
        mode = max(speeds, key=lambda each: speeds[each].value, default="")
        aloft = replace(moment, flying=mode == "Flight")
        return explained(one, speeds.get(mode, _NOTHING), aloft, "speed")
    if not moment.flying:
        return explained(one, kit.figures.speed, moment, "speed")
    lent = not kit.figures.flight.reasons and influences(one, ["flight"], moment)
    penalty = Modifier("armor", -kit.figures.armor_penalty.value * bool(lent))
    return explained(one, kit.figures.flight, moment, "flight", own=[penalty])


def spellpower(one: Combatant, moment: Moment = AT_REST) -> Explained:
    base = kit_of(one.sheet).figures.spellpower
    focused = building.spellpower(one.sheet, moment.arcana) if moment.arcana else base
    return explained(one, focused, moment, "spellpower")


def _quantity(name: str, one: Combatant, moment: Moment) -> int:
    scene, arm, ship = moment.scene, moment.arm, one.sheet.ship
    if name in moment.numbers:
        return moment.numbers[name]
    other = scene.fight.get(moment.other) if scene else None
    match name:
        case "focus" if arm:
            return known.focus_bonus(one.sheet, arm.focus)
        case "magazine" if arm:
            return arm.kind.magazine
        case "stunt_die" if scene and moment.roll:
            return dice.stunt_die(scene, one.id, moment.roll)
        case "their_notice" if other:
            return notice(other).value
        case "spellpower" | "speed" if scene:
            # Asked for without a scene, these could be defined by themselves.
            still = replace(moment, scene=None)
            return (speed if name == "speed" else spellpower)(one, still).value
        case "size" if ship:
            return ship.size
        case "resistance" if ship:
            return kit_of(one.sheet).ship.resistance.value
    return kit_of(one.sheet).quantities.get(name, 0)
