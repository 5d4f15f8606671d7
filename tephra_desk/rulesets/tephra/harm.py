"""Damage and healing without an attack: plain blows, blasts (p. 18) and falls (p. 23)."""

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.grid import Cell
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.tephra import damage, dice, favors, grips, points, resists, walking
from tephra_desk.rulesets.tephra.commands import Damage, Fall, Heal
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted, armor_name, soak_class
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.table.board.marks import Area
from tephra_desk.table.board.survey import caught_in
from tephra_desk.table.by_hand import keep_looks

DODGE_COST = 1
FEET_PER_WOUND = 20
WOUNDS_SAVED_PER_TIER = 2


class Dodge(Struct, frozen=True):
    total: int
    price: str
    way: tuple[Cell, ...]  # Out of the area, where the map has one.


def deal(scene: Scene, command: Damage) -> None:
    amounts = (0, command.amount) if command.wounds else (command.amount, 0)
    about = command.about + ("blast",) * bool(command.blast)
    source = scene.find(command.source) if command.source else None
    area = command.centre and Area("blast", command.centre, command.feet)
    victims = _victims(scene, command, area)
    if command.blast and len(victims) > 1:
        scene.say(None, f"A blast catches {listed(scene[who].name for who in victims)}.")
    for who in victims:
        part = None if command.at is None else damage.find_part(scene[who], command.at)
        blow = Blow(*amounts, part=part, nonlethal=command.nonlethal, source=source, about=about)
        if command.blast:
            blast(scene, who, command.blast, blow, soak=command.soak, area=area)
        else:
            soak_and_take(scene, who, blow, soak=command.soak)


def blast(
    scene: Scene, who: int, tier: int, blow: Blow, *, soak: bool = True, area: Area | None = None
) -> bool:
    """False if the victim gets clear of it."""
    row = scene.key(who, "damage-row")
    if scene.fire("blast", who, amount=tier, against=blow.source).cancelled or _dodges(
        scene, who, tier, row, area
    ):
        return False
    soak_and_take(scene, who, blow, soak=soak, row=row)
    return True


def try_to_dodge(
    scene: Scene, who: int, row: str, area: Area | None, *, needs_way_out: bool
) -> Dodge | None:
    """Pays and rolls. None if the victim cannot try, or does not."""
    victim = scene[who]
    cost = points.cost_of(scene, who, "dodge-cost", DODGE_COST)
    if points.why_not(scene.fight, victim, cost, "react") or flagged(victim, "held-fast"):
        return None
    if favors.would_misspend(scene.fight, victim, cost):
        return None
    way: tuple[Cell, ...] = ()
    if area and victim.spot and scene.survey:
        route = walking.way_out(scene, who, area)
        if route is None and needs_way_out:
            scene.say(who, "is too far from the blast's edge to dodge.", "result")
            return None
        way = route.cells if route else ()
    title = f"{victim.name} tries to dodge ({cost} AP)"
    if not scene.decides(who, "dodge", title, row, default=True):
        return None
    if not points.pay(scene, who, cost, "react"):
        return None
    roll = resists.resist(scene, who, "dexterity", row, Moment(about=("blast",)), "dexterity")
    return Dodge(roll.total, points.price(scene, who, cost), way)


def soak_and_take(scene: Scene, who: int, blow: Blow, *, soak: bool = True, row: str = "") -> None:
    shown, row = soak or bool(row), row or scene.key(who, "damage-row")
    amount, soaked = blow.amount + blow.to_wounds, _soak(scene, who, blow, row) if soak else 0
    dealt = max(amount - soaked, 0)
    if shown:
        damage.show(scene, row, dealt)
    working = f"{amount} − {soaked} = {dealt}" if soaked else str(dealt)
    scene.say(who, f"takes {working} {'non-lethal ' * blow.nonlethal}damage.")
    left = replace(blow, to_wounds=dealt) if blow.to_wounds else replace(blow, amount=dealt)
    damage.strike(scene, who, left, row if shown else "")
    scene.announce("attacked", who, against=blow.source, about=blow.about)


def heal(scene: Scene, command: Heal) -> None:
    for who in scene.living_among(command.target):
        old = scene[who]
        damage.heal(scene, who, command.amount, wounds=command.wounds)
        keep_looks(scene, old)


def fall(scene: Scene, command: Fall) -> None:
    for who in scene.living_among(command.target):
        row, name = f"{scene[who].name}/fall", scene[who].name
        falling = scene.fire("falling", who, amount=command.feet, about=("fall",))
        wounds = 0 if falling.cancelled else max(falling.amount, 0) // FEET_PER_WOUND
        landing = ""
        if wounds or scene.ask.has_answer("dexterity"):
            asked = dice.question(
                scene, who, "dexterity", row, falling, title=f"{name}'s dexterity"
            )
            dexterity = dice.roll(scene, asked).total
            wounds = max(wounds - WOUNDS_SAVED_PER_TIER * (tier_of(dexterity) - 1), 0)
            scene.ask.tell(Verdict(row, counted(wounds, "wound"), "bad" if wounds else "plain"))
            landing = f"dexterity {plain(dexterity)}, "
        scene.say(who, f"falls {command.feet} feet: {landing}{counted(wounds, 'wound')}.")
        damage.strike(scene, who, Blow(to_wounds=wounds, fall=True, about=("fall",)))


def _victims(scene: Scene, command: Damage, area: Area | None) -> list[int]:
    if command.target or not (area and scene.survey):
        return scene.living_among(command.target)
    if caught := caught_in(scene.survey, scene.fight, area):
        return [each.id for each in caught]
    raise RefusedError("Nobody is in that area.")


def _dodges(scene: Scene, who: int, tier: int, row: str, area: Area | None) -> bool:
    """Unlike other resists, a dodge need only equal the tier."""
    tried = try_to_dodge(scene, who, row, area, needs_way_out=True)
    if tried is None:
        return False
    clear = tier_of(tried.total) >= tier
    deed = "dodges" if clear else "fails to dodge"
    scene.say(who, f"{deed} a tier {tier} blast{tried.price}: dexterity {plain(tried.total)}.")
    start = scene[who].spot
    walking.follow(scene, who, tried.way if clear else tried.way[:-1])
    if clear or scene[who].spot != start:
        scene.announce("dived", who)
    if clear:
        grips.leap_clear(scene, who)
        scene.ask.tell(Verdict(row, "Dodged", "good"))
    return clear


def _soak(scene: Scene, who: int, blow: Blow, row: str) -> int:
    moment = scene.moment(who, against=blow.source, about=blow.about)
    soaked = worn = soak_class(scene[who], moment)
    if worn:
        title = f"{scene[who].name}'s defense"
        defense = dice.roll(scene, dice.question(scene, who, "defense", row, moment, title=title))
        soaked *= tier_of(defense.total)
        scene.caption(defense, f"tier {tier_of(defense.total)} × soak {worn} = {soaked}")
    soaked = adjusted(scene[who], "soak", soaked, moment)
    if not worn:
        scene.ask.tell(
            Figure(row, f"{scene[who].name}'s soak", str(soaked), armor_name(scene[who]))
        )
    return soaked
