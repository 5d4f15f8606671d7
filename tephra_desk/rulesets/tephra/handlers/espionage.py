"""Espionage (pp. 108-111)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import deeds, dice, effects, gear, reacting
from tephra_desk.rulesets.tephra.book import book, side_of
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Sunder
from tephra_desk.rulesets.tephra.gear import Arm, Item
from tephra_desk.rulesets.tephra.handlers import extra_attacks
from tephra_desk.rulesets.tephra.health import HEALTH, PLAYING_DEAD
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.sunder import within_reach
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.table.board import sight

GOGGLES = 3
_DEAD = "Dead"
NOBODY = "nobody"


def could_join_in(case: Case) -> bool:
    """Without a map, the narrator knows who is in reach."""
    use, ally = case.in_use(), case.role("recipient")
    feet = ally and use.scene.distance(ally.id, use.attack.target)
    if not (ally and feet):
        return True
    return any(
        arm.is_melee and feet <= adjusted(ally, "reach", arm.reach) for arm in gear.arms(ally)
    )


def fight_is_over(case: Case) -> bool:
    return case.in_use().scene.fight.phase == "over"


def acts_first(case: Case) -> bool:
    fight = case.in_use().scene.fight
    if not fight.running:
        return fight.phase == "set-up"
    nobody_has_acted = not any(one.in_play and one.turn == "done" for one in fight.combatants)
    return fight.round == 1 and case.owner.turn == "now" and nobody_has_acted


def attacks_with_a_palmed_weapon(case: Case) -> bool:
    return _is_palmed(case.owner, case.moment.arm)


def remember_the_hit(use: Use, who: int) -> None:
    """The moment of a disarm does not say which hand it is."""
    part = use.attack.part
    use.scene.memory["side hit", who] = part and side_of(part.name)


def would_lose_a_palmed_weapon(case: Case) -> bool:
    owner, attack = case.owner, case.moment.attack
    if attack and isinstance(attack.command, Sunder):
        name = attack.command.item
        item = gear.find_item(owner, name) if name else next(iter(within_reach(owner)), None)
    elif side := case.in_use().scene.memory.get(("side hit", owner.id)):
        item = next((held for held in within_reach(owner) if side in held.hands), None)
    else:
        item = gear.usual_arm(owner)
    return _is_palmed(owner, item)


def keep_it_quiet(use: Use, who: int) -> None:
    scene = use.scene
    listeners = {
        one.name: one.id
        for one in scene.fight.combatants
        if one.in_play and one.is_against(use.me) and one.id != use.attack.target
    }
    name = scene.picks(who, "listener", "Who is listening", [NOBODY, *listeners])
    if name in listeners and not use.tier_for(listeners[name]):
        use.say(listeners[name], "hears the attack")
    else:
        use.say(who, "goes unheard")


def can_follow_up(case: Case) -> bool:
    use, arm, foe = case.in_use(), gear.weapon_for(case.owner, "melee"), case.role("other")
    if arm is None or foe is None or not foe.in_play:
        return False
    return extra_attacks.can_pay(use, use.ability.cost + reacting.usual_cost(case.owner, arm))


def follow_up(use: Use, who: int) -> None:
    if arm := gear.weapon_for(use.me, "melee"):
        deeds.reflexive_attack(use, arm, who)


def vanish_behind_heavy_cover(use: Use, who: int) -> None:
    cover, attack = use.me.cover, use.attack
    degree = attack.command.cover or sight.better(cover.degree, attack.screen)
    if degree == "heavy" and not cover.total:
        use.scene.forbid(f"{use.scene[who].name}'s heavy cover is total against ranged attacks.")


def is_behind_cover(case: Case) -> bool:
    scene, me = case.in_use().scene, case.owner
    return me.cover.degree != "none" or any(
        sight.cover_of(scene.survey, scene.fight, foe, me) != "none"
        for foe in scene.fight.combatants
        if foe.in_play and foe.is_against(me)
    )


def contort(use: Use, who: int) -> None:
    scene = use.scene
    if scene.fire("ducking", who).cancelled:
        scene.forbid(f"{use.me.name} is kept from getting out of sight.")
    scene.change(who, cover=replace(use.me.cover, ducked=True, exposed=()))
    use.say(who, "folds into total cover")


def unfold(use: Use, who: int) -> None:
    """Behind cover that is large enough to hide anybody, they stay down."""
    cover = use.me.cover
    if cover.ducked and book().cover[cover.degree].hiding is None:
        use.scene.change(who, cover=replace(cover, ducked=False, hiding=False))
        use.scene.say(who, "is no longer in total cover.", "result")


def throw_dirt(use: Use, who: int) -> None:
    scene, me = use.scene, use.owner
    row = scene.key(me, "dirt-row")
    shielded = scene.fact(who, "the eyes are protected", default=False)
    aim, duck = dice.throw(
        scene,
        [
            dice.question(
                scene,
                me,
                "accuracy",
                row,
                Moment(against=who, attacking=True),
                purpose="dirt",
                title="Accuracy, with dirt",
            ),
            dice.question(
                scene,
                who,
                "evade",
                row,
                Moment(against=me),
                purpose="duck",
                title="Evade, against dirt",
                more=[Modifier("protected eyes", GOGGLES * shielded)],
            ),
        ],
    )
    hit, tie = dice.prevails(scene, me, aim.total, who, duck)
    scene.ask.tell(Verdict(row, "Hit", "good") if hit else Verdict(row, "Miss"))
    totals = f"{plain(aim.total)} against {plain(duck.total)}{tie}"
    scene.say(me, f"{'hits' if hit else 'misses'} {scene[who].name} with dirt: {totals}.")
    if hit:
        deeds.add_status(use, AddStatus(add="dirt-in-the-eyes", amount="espionage"), who)


def _is_palmed(owner: Combatant, item: Item | None) -> bool:
    """Light weapons are concealable (p. 74), though not by a gnome."""
    known = abilities_of(owner)
    too_small = "Smaller Weapons" in known and "Deep Pockets" not in known
    if too_small or not isinstance(item, Arm):
        return False
    return item.weapon.kind.startswith("light") and (item.is_melee or "Pinpoint Shot" in known)


def feign(use: Use, who: int) -> None:
    """What the player screen shows. It always gives an adventurer's true pools."""
    scene = use.scene
    if use.me.is_adventurer:
        return
    lies_still = find_status(use.me, "prone") is not None
    guises = [_DEAD] * lies_still + list(HEALTH[-2:])
    guise = scene.picks(who, "seems", "To the players, seems", guises)
    stage = HEALTH.index(HEALTH[-1] if guise == _DEAD else guise)
    scene.change(who, looks=max(use.me.looks, stage))
    if guise == _DEAD:
        effects.gain(scene, who, effects.new_effect(PLAYING_DEAD, Effect("")))
