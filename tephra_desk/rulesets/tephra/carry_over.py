"""How somebody comes into a fight: fresh, or with the hurts of the last."""

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, look_up
from tephra_desk.rulesets.tephra import clocks, effects, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.armament import fixed_weapons
from tephra_desk.rulesets.tephra.influences import has_flag, rule_of
from tephra_desk.rulesets.tephra.numbers import max_hp, max_wounds
from tephra_desk.rulesets.tephra.proofreading import proofread
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import (
    HOLDING,
    SEATS,
    Carried,
    Combatant,
    Effect,
    Fight,
    Veteran,
)
from tephra_desk.rulesets.tephra.terms import TOP_TIER


def fresh(who: int, name: str, sheet: Sheet) -> Combatant:
    """Augments and fittings may raise the pools above the stat block's."""
    one = Combatant(
        id=who,
        name=name,
        sheet=sheet,
        hp=sheet.hp,
        wounds=sheet.wounds,
        ap=sheet.ap,
        weapons=tuple(map(gear.fresh, sheet.weapons)),
        deflector=Carried(hand=sheet.deflector_hand),
    )
    return replace(one, hp=max_hp(one).value, wounds=max_wounds(one).value)


def veteran_of(one: Combatant) -> Veteran:
    """As the next fight will find them. Nobody there is a source any more."""
    lasting = (effect for effect in one.effects if not _is_of_this_fight(effect))
    return Veteran(
        sheet=replace(one.sheet, name=one.name),
        hp=one.hp,
        wounds=one.wounds,
        effects=tuple(replace(effect, source=None, counting=False) for effect in lasting),
        out=one.out,
        dead=one.dead,
    )


def check_fight(fight: Fight) -> None:
    sources = {effect.source for each in fight.combatants for effect in each.effects}
    armed = all(len(each.weapons) == len(each.sheet.weapons) for each in fight.combatants)
    if not (armed and sources <= {None, *(each.id for each in fight.combatants)}):
        raise BadInputError(f"The combatants of {fight.title} contradict one another.")
    for one in fight.combatants:
        check_veteran(Veteran(sheet=one.sheet, hp=one.hp, wounds=one.wounds, effects=one.effects))


def check_veteran(veteran: Veteran) -> None:
    gear.check_sheet(veteran.sheet)
    for effect in veteran.effects:
        if not 1 <= effect.tier <= TOP_TIER:
            raise BadInputError(f"A status has a tier from 1 to {TOP_TIER}, not {effect.tier}.")
        if effect.homemade is None:
            look_up(book().statuses, effect.status, "status")
        else:
            proofread(rule_of(effect), book())


def _is_of_this_fight(effect: Effect) -> bool:
    rule = rule_of(effect)
    marks = (
        bool(rule.of) and "source" in rule.takes and rule.until == "breather" and not rule.counts_as
    )
    bound = has_flag(effect, "held-fast") or effect.status in (*SEATS, HOLDING)
    return bool(bound or rule.upkeep or rule.held_by or marks)


def take_up(scene: Scene, who: int, veteran: Veteran) -> None:
    scene.change(who, wounds=veteran.wounds)
    staying = filter(_is_of_this_fight, scene[who].effects)
    brought = (replace(effect, source=None) for effect in veteran.effects)
    effects.set_effects(scene, who, (*brought, *staying))
    clocks.refresh(scene, who)
    _change_hands(scene, who)


def _change_hands(scene: Scene, who: int) -> None:
    """Between fights there is time to move things to the hand that works."""
    one = scene[who]
    for item in gear.items(one) if gear.useless_hands(one) else ():
        if len(item.hands) == 1 and item.index not in fixed_weapons(one):
            gear.update(scene, who, item, hand=gear.working_hand(one, item.carried))
