"""Arming, throwing and laying explosives, and the blasts that move people (pp. 247-251)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra import dice, effects, walking
from tephra_desk.rulesets.tephra.book import Part
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import doses, fuses, throwing
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.explosions import BLAST
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_field import Landing
from tephra_desk.rulesets.tephra.influences import abilities_of, body_of
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import FEET

FUSE_COST = 1
MAJOR_EXPLOSION_COST = 1
CONCEALMENT_PER_MARQUE = 3
FEET_MOVED = (5, 10, 10, 15)
PRONE_FROM = 3
_ARMING, _DUD = "arming", "dud"  # In the scene's memory.
_ANYWHERE = "Anywhere"


def throw(use: Use, who: int) -> None:
    """Hit or miss, it lands in the target's space, so only one that clings is rolled for."""
    scene, stock = use.scene, doses.stock_in(use.case())
    landing = field.landing_at(scene, use.chosen, use.cell)
    aimed = bool(use.chosen and not use.cell and fuses.clings(stock))
    part = _latched_at(use) if aimed and marque_of(stock, "Latch") else None
    throwing.check_the_way(scene, who, landing, throwing.range_of(stock))
    if (bomb := _arm(use, then=throwing.THROW_COST)) is None:
        return
    thrown = False
    if not aimed:
        thrown = throwing.lob(scene, who, bomb.device, landing)
    elif exchange := throwing.hurl(scene, who, stock, use.chosen[0], called=bool(part), part=part):
        thrown = True
        landing = field.landing_at(scene, list(dict.fromkeys([exchange.target, *use.chosen])))
        bomb = replace(bomb, on=fuses.sticks_to(scene, stock, landing, hit=exchange.hit))
        if part and exchange.accuracy and bomb.on == exchange.target:
            bomb = replace(bomb, part=part.name, accuracy=exchange.accuracy.total)
    fuses.lay(scene, bomb, landing if thrown else field.landing_at(scene, [who]))


def lay(use: Use, who: int) -> None:
    """At one's feet, or in the next space. Before a fight, anywhere."""
    scene = use.scene
    cell = use.cell or field.landing_at(scene, [who]).cell
    among = dict.fromkeys([who] * scene.fight.running + use.chosen)
    landing = Landing(field.landing_at(scene, [who], cell).cell, tuple(among))
    if scene.fight.running:
        throwing.check_the_way(scene, who, landing, FEET)
    if (bomb := _arm(use)) is None:
        return
    if bonus := CONCEALMENT_PER_MARQUE * marque_of(bomb.device, "Concealable"):
        row, more = scene.key(who, "conceal-row"), [Modifier("Concealable", bonus)]
        asked = dice.question(scene, who, "cunning", row, title="Cunning, to hide it", more=more)
        total = dice.roll(scene, asked).total
        scene.say(who, f"hides it: finding it takes a cunning of {plain(total)}.", "result")
    unseen = bool(bonus) or use.me.hidden or not scene.fight.running
    fuses.lay(scene, replace(bomb, hidden=unseen and not use.me.with_party), landing)


def is_arming(case: Case) -> bool:
    scene = case.moment.scene
    return scene is not None and scene.memory.get(_ARMING) == case.moment.who


def make_a_dud(use: Use, who: int) -> None:
    use.scene.memory[_DUD] = True
    use.say(who, "arms a dud")


def knock_back(use: Use, who: int) -> None:
    _move(use, who, "is thrown back", inward=False)
    if use.effect.tier >= PRONE_FROM and not use.scene[who].dead:
        use.say(who, "is knocked prone")
        effects.gain(use.scene, who, effects.new_effect("prone", Effect("")))


def implode(use: Use, who: int) -> None:
    _move(use, who, "is pulled in", inward=True)


def _move(use: Use, who: int, deed: str, *, inward: bool) -> None:
    scene, feet = use.scene, FEET_MOVED[use.effect.tier - 1]
    use.say(who, f"{deed} {feet} feet")
    if effects.knock_back(scene, who, feet) and (centre := scene.memory.get(BLAST)):
        spot = scene[who].spot
        if inward:
            walking.drag_toward(scene, who, feet, centre)
        elif spot and spot.cell == centre:
            walking.shove(scene, who, feet, use.owner)
        else:
            walking.shove_from(scene, who, feet, centre)


def _arm(use: Use, then: int = 0) -> Hazard | None:
    scene, who, stock = use.scene, use.owner, doses.stock_in(use.case())
    major = abilities_of(use.me).get("Major Explosion")
    title = f"Major Explosion ({MAJOR_EXPLOSION_COST} AP)"
    if major and not scene.decides(who, major.name, title, "", default=False):
        major = None
    cost = FUSE_COST - bool(marque_of(stock, "Quick-Set")) + MAJOR_EXPLOSION_COST * bool(major)
    scene.memory[_ARMING] = who
    dose = throwing.bring_out(use, cost, f"arms {stock.name}", then=then)
    scene.memory[_ARMING] = None
    if dose is None:
        return None
    bomb = replace(fuses.armed(scene, dose, who), dud=bool(scene.memory.pop(_DUD, False)))
    if major:
        tier = Use(scene, who, major, Effect(""), scene.moment(who)).tier()
        spreads = {f"{feet} ft": feet for feet in range(FEET * tier, -FEET, -FEET)}
        more = spreads[scene.picks(who, "spread", "It spreads further by", list(spreads))]
        bomb = replace(bomb, feet=bomb.feet + more)
    return bomb


def _latched_at(use: Use) -> Part | None:
    parts = {capital(part.name): part for part in body_of(use.scene[use.chosen[0]]).parts}
    title = "Latches to (a location is a called shot)"
    return parts.get(use.scene.picks(use.owner, "aim", title, [_ANYWHERE, *parts]))
