"""An explosive going off (pp. 247-251)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import plain, total
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.rulesets.tephra import dice, effects, grips, harm, resists, walking
from tephra_desk.rulesets.tephra.book import Part, book
from tephra_desk.rulesets.tephra.crafts import gases
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.exposure import Exposure
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_field import Landing
from tephra_desk.rulesets.tephra.crafts.hazard_places import areas_of_hazard, names_in, reaches
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import modifiers
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.table.board.marks import Area, Spot
from tephra_desk.table.board.survey import FLARE_FEET

DAMAGE_PER_MARQUE = 10
FLARE_TURNS_PER_MARQUE = 2
BLAST = "blast in hand"  # In the scene's memory: its centre, for the augments that move people.
_ABOUT = ("blast", "explosive")


def detonate(scene: Scene, name: str, witness: int) -> None:
    """The narrator's dice are filed under the witness."""
    field.settle(scene)
    if (bomb := field.hazard_named(scene.fight, name)) is None:
        return
    field.remove(scene, bomb)
    if bomb.dud:
        scene.say(None, f"{bomb.name} fizzles: it is a dud.", "alarm")
        return
    scene.say(None, f"{bomb.name} goes off, and catches {names_in(scene.fight, bomb)}.", "alarm")
    if scene.between_turns and bomb.inside:  # The card is about something else.
        scene.ask.tell(Figure(scene.key(witness, "blast-heading"), "Goes off now", bomb.name))
    areas = areas_of_hazard(scene.fight, bomb)
    stirred = [each.name for each in scene.fight.hazards if _stirs(scene, bomb, each)]
    for who, core in _victims(scene, bomb, areas):
        if scene[who].in_play:
            _blast(scene, bomb, who, areas[-1] if areas else None, core=core)
    for each in stirred:
        if gas := field.hazard_named(scene.fight, each):
            gases.disturb(scene, gas, witness, gases.STAYS_AFTER_A_BLAST, "a blast")
    _leave_behind(scene, bomb)
    field.settle(scene)


def _victims(scene: Scene, bomb: Hazard, areas: list[Area]) -> list[tuple[int, bool]]:
    """With whether each is in the full blast. Those who will be moved make room for the next."""
    survey, found = scene.survey, []
    for who in bomb.inside:
        spot = scene[who].spot
        if survey and areas and spot and who != bomb.on:
            feet = survey.distance(Spot(areas[0].centre), spot)
            found.append((feet, who, feet <= bomb.feet))
        else:
            found.append((0, who, who not in bomb.fringe))
    if marque_of(bomb.device, "Implosion") or marque_of(bomb.device, "Knock Back"):
        found.sort(key=lambda each: each[0], reverse="Knock Back" in bomb.device.augments)
    return [(who, core) for _, who, core in found]


def _blast(scene: Scene, bomb: Hazard, who: int, area: Area | None, *, core: bool) -> None:
    device, row = bomb.device, scene.key(who, "damage-row")
    marque, by = device.marque - (not core), bomb.owner if scene.fight.get(bomb.owner) else None
    if not marque or scene.fire("blast", who, amount=marque, against=by, about=_ABOUT).cancelled:
        return
    dodged = 0 if bomb.on == who else _dive(scene, bomb, who, marque, row, area)
    if dodged >= marque or not scene[who].in_play:
        return
    damage_class = DAMAGE_PER_MARQUE + marque_of(device, "Damaging") + _demolition(scene, by, who)
    part = body_of(scene[who]).part(bomb.part) if bomb.on == who else None
    blow = Blow(damage_class * (marque - dodged), part=part, source=by, about=_ABOUT)
    harm.soak_and_take(scene, who, blow, row=row)
    if part and not scene[who].dead:
        _called_shot(scene, bomb, by, who, part)
    if core:
        scene.memory[BLAST] = area and area.centre
        exposure = Exposure(scene, device, by, who)
        exposure.resisted["dexterity"] = dodged
        exposure.run()


def _dive(scene: Scene, bomb: Hazard, who: int, marque: int, row: str, area: Area | None) -> int:
    """The marques that it takes off (p. 248)."""
    tried = harm.try_to_dodge(scene, who, row, area, needs_way_out=False)
    if tried is None:
        return 0
    powerful = bool(marque_of(bomb.device, "Powerful Blast"))
    off = min(max(tier_of(tried.total) - 1 - powerful, 0), marque)
    deed = "dives clear" if off == marque else "dives to the edge" if off else "fails to dive clear"
    scene.say(who, f"{deed} of {bomb.name}{tried.price}: dexterity {plain(tried.total)}.")
    if off:
        walking.follow(scene, who, tried.way if off == marque else tried.way[:-1])
        scene.announce("dived", who)
    if off == marque:
        grips.leap_clear(scene, who)
        scene.ask.tell(Verdict(row, "Dodged", "good"))
    return off


def _demolition(scene: Scene, by: int | None, victim: int) -> int:
    """Of all that raises a damage class, only Demoman counts for explosives (p. 112)."""
    if by is None:
        return 0
    bonuses = modifiers(scene[by], "damage-class", scene.moment(by, against=victim))
    return total(bonus for bonus in bonuses if bonus.label == "Demoman")


def _called_shot(scene: Scene, bomb: Hazard, by: int | None, who: int, part: Part) -> None:
    location, row = book().locations[part.location], scene.key(who, "resist-row")
    rule, cause = next(iter(location.called.values())), Moment(about=("called-shot", part.location))
    made = resists.resist(scene, who, location.resist, row, cause)
    fails, tie = dice.prevails(scene, by, bomb.accuracy, who, made)
    totals = f"{location.resist} {plain(made.total)} against {plain(bomb.accuracy)}{tie}"
    if not fails:
        scene.say(who, f"resists the called shot: {totals}.", "result")
    else:
        scene.say(who, f"fails to resist, {totals}. {rule.summary}.", "result")
        effects.apply(scene, who, rule, Effect("", part=part.name))


def _stirs(scene: Scene, bomb: Hazard, other: Hazard) -> bool:
    if other.kind != "gas":
        return False
    if scene.survey and bomb.cell and other.cell:
        return reaches(scene.survey, scene.fight, other, Spot(bomb.cell))
    return any(who in other.inside for who in bomb.inside)


def _leave_behind(scene: Scene, bomb: Hazard) -> None:
    """Smoke fills the place of the blast, and a flare lights it."""
    landing = Landing(bomb.cell, bomb.inside)
    remains = Hazard(name="Smoke", kind="smoke", device=bomb.device, owner=bomb.owner)
    if turns := marque_of(bomb.device, "Smoking"):
        field.let_loose(scene, replace(remains, feet=bomb.feet, turns=turns), landing)
    if turns := marque_of(bomb.device, "Flare") * FLARE_TURNS_PER_MARQUE:
        flare = replace(remains, name="Flare", kind="flare", feet=FLARE_FEET, turns=turns)
        field.let_loose(scene, flare, landing)
