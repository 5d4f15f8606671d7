"""Armor augments (pp. 192-195)."""

from tephra_desk.rulesets.tephra import abilities, attack, damage, deeds, dice, effects, gear
from tephra_desk.rulesets.tephra.book import book, side_of
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Grab
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.handlers import arms, brute
from tephra_desk.rulesets.tephra.harm import FEET_PER_WOUND
from tephra_desk.rulesets.tephra.numbers import soak_class
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

CUSHIONED_FEET = (30, 40, 50, 60)
CRUSHING = (3, 6, 9, 12)
RAZOR_DAMAGE = 4  # For each marque.
STEAM_FEET = (5, 10, 15, 20)
_UNHURT_BY_FIRE, _HURT, _HAND = "unhurt by fire", "hurt", "hand struck"


def switch_bracings(use: Use, _who: int) -> None:
    arms.switch(use, "unbraced", "undoes the {}'s bracings", "fastens the {}'s bracings")


def switch_steam(use: Use, _who: int) -> None:
    arms.switch(use, "steam-off", "shuts off the {}'s steam", "lets the {} steam")


def in_the_steam(case: Case) -> bool:
    scene, who = brute.scene_of(case), case.moment.who
    feet = scene.distance(case.owner.id, who, case.moment.attack)
    if feet is None:
        return scene.fact(who, f"in {case.owner.name}'s steam", default=False)
    return feet <= STEAM_FEET[case.effect.tier - 1]


def break_fall(use: Use, _who: int) -> None:
    """Leaves the fall that would take as many wounds without it."""
    per_wound = CUSHIONED_FEET[use.effect.tier - 1]
    use.moment.amount = use.moment.amount // per_wound * FEET_PER_WOUND
    use.say(use.owner, f"takes a wound only for each {per_wound} feet")


def soak_anyway(use: Use, who: int) -> None:
    scene, moment = use.scene, use.moment
    if not arms.is_first(use, "soaked"):
        return
    row, worn = scene.key(who, "damage-row"), soak_class(use.me, moment)
    asked = dice.question(scene, who, "defense", row, moment, purpose="soak")
    defense = dice.roll(scene, asked)
    soaked = worn * tier_of(defense.total)
    scene.caption(defense, f"tier {tier_of(defense.total)} × soak {worn} = {soaked}")
    moment.amount = max(moment.amount - soaked, 0)
    damage.show(scene, row, moment.amount)
    if "fire" in moment.about:
        scene.memory[_UNHURT_BY_FIRE, who] = not moment.amount


def note_attack(use: Use, who: int) -> None:
    """A weapon's blow is noted before its damage, and any other after it."""
    memory, exchange = use.scene.memory, use.moment.attack
    if exchange:
        memory[_UNHURT_BY_FIRE, who] = "fire" in attack.elements(use.scene, exchange)
    else:
        memory[_UNHURT_BY_FIRE, who] = not memory.pop((_HURT, who), False)


def note_hurt(use: Use, who: int) -> None:
    use.scene.memory[_UNHURT_BY_FIRE, who] = False
    use.scene.memory[_HURT, who] = True


def soaked_the_fire(case: Case) -> bool:
    return bool(brute.scene_of(case).memory.get((_UNHURT_BY_FIRE, case.owner.id)))


def fire_tier(case: Case) -> int:
    return case.moment.status.tier if case.moment.status else 0


def being_grabbed(case: Case) -> bool:
    return bool(_grabbers(case.owner))


def crush_hands(use: Use, who: int) -> None:
    scene = use.scene
    for grabber in _grabbers(use.me):
        title, row = f"{scene[grabber].name} lets go first", scene.key(grabber, "grip-row")
        if scene.decides(grabber, "lets go", title, row, default=False):
            scene.say(grabber, f"lets go of {use.me.name}.", "result")
            held = (hold for victim, hold in effects.held_by(scene, grabber) if victim == who)
            effects.lose(scene, who, held)
        else:
            arms.hurt(use, grabber, CRUSHING[use.effect.tier - 1])


def cut_grabber(use: Use, who: int) -> None:
    """A whip or a net keeps the hands clear."""
    scene, exchange = use.scene, use.moment.attack
    if exchange is None:
        return
    touch = Effect("hands-on", source=who, until="breather")
    if exchange.arm.label == gear.UNARMED:
        effects.gain(scene, exchange.attacker, touch)
        _cut(use, exchange.attacker)
    elif old := effects.twin_of(scene[exchange.attacker].effects, touch):
        effects.lose(scene, exchange.attacker, [old])


def cut_holder(use: Use, who: int) -> None:
    holder = use.scene[use.moment.who]
    by_hand = effects.twin_of(holder.effects, Effect("hands-on", source=who))
    if by_hand and holder.id in _grabbers(use.me):
        _cut(use, holder.id)


def at_the_plating(case: Case) -> bool:
    part = attack_of(case).part
    name = part.name.replace("hand", "arm") if part else ""
    name = "head" if name in ("eyes", "ears") else name
    plates = armament.copies(arms.made_of(case), "Reinforced Plating")
    return any((where or "head", marque) == (name, case.effect.tier) for where, marque in plates)


def plant_rods(use: Use, who: int) -> None:
    deeds.add_status(use, AddStatus(add="on-rods"), who)
    abilities.take_stance(use.scene, who, book().abilities[gear.FOOTING])


def leave_footing(use: Use, who: int) -> None:
    effects.leave_stances(use.scene, who, [s for s in use.me.stances if s.status == gear.FOOTING])


def against_a_grab(case: Case) -> bool:
    return isinstance(attack_of(case).command, Grab)


def note_hand(use: Use, who: int) -> None:
    """A disarm does not say which hand it is for."""
    part = use.attack.part
    use.scene.memory[_HAND, who] = side_of(part.name) if part and part.location == "hand" else None


def welded_in_that_hand(case: Case) -> bool:
    owner, fixed = case.owner, armament.fixed_weapons(case.owner)
    side = brute.scene_of(case).memory.get((_HAND, owner.id))
    if side is None:
        return gear.usual_arm(owner).index in fixed
    return any(item.index in fixed and side in item.hands for item in gear.items(owner))


def _grabbers(wearer: Combatant) -> list[int]:
    return list({e.source: e for e in wearer.effects if e.status == "grabbed" and e.source})


def _cut(use: Use, grabber: int) -> None:
    """Of ridges and spikes, on armor or shield, only the worst cuts."""
    if not arms.is_first(use, "cut"):
        return
    me, amounts = use.me, [0]
    if armament.armor_works(me):
        amounts.append(RAZOR_DAMAGE * armament.marque_of(me.sheet.armor_made, "Razor-Ridged"))
        amounts.append(
            use.scene.house_rules.heart * armament.marque_of(me.sheet.armor_made, "Spiked")
        )
    if armament.is_in_hand(me, "deflector"):
        amounts.append(RAZOR_DAMAGE * armament.marque_of(me.sheet.deflector_made, "Razor-Ridged"))
    arms.hurt(use, grabber, max(amounts))
