"""Trinkets that light, shelter or leave the ground (pp. 257-262)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.grid import Cell, crossing
from tephra_desk.rulesets.tephra import cover, deeds, points
from tephra_desk.rulesets.tephra.crafts.armament import status_on
from tephra_desk.rulesets.tephra.crafts.device_state import forget, remember
from tephra_desk.rulesets.tephra.handlers.light import BEAM_PER_MARQUE
from tephra_desk.rulesets.tephra.handlers.trinkets import pays, require_own_turn, spend_one
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Cover, find_status
from tephra_desk.rulesets.tephra.terms import TOP_TIER
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.table.board.marks import FEET, MOST_MARKS, Area, Mark, Obstacle, Wall
from tephra_desk.table.terms import DEGREES, LARGEST_NUMBER, LONGEST_NAME, Degree

_LINE = 50
_BULL_FEET = 50
_DOOR = "door-up"
_OFF = "off"


def turn_the_knob(use: Use, who: int) -> None:
    scene, lit = use.scene, find_status(use.me, "illumitorch")
    reaches = [f"{feet} feet" for feet in range(BEAM_PER_MARQUE * use.tier(), 0, -FEET)]
    reach = scene.picks(who, "light", "Lights", [_OFF] * bool(lit) + reaches)
    forget(scene, who, "illumitorch")
    if reach == _OFF:
        use.say(who, "puts the torch out")
        return
    feet = int(reach.partition(" ")[0])
    deeds.add_status(use, AddStatus(add="illumitorch", amount=feet), who)
    if spot := use.me.spot:
        draw(scene, Area("aura", spot.cell, feet, who, label_for("Torch", use.me)))


def go_dark(use: Use, _who: int) -> None:
    erase(use.scene, *areas(use, "Torch"))


def door(use: Use, who: int) -> None:
    """On the map where a place is chosen, and otherwise its owner's cover."""
    scene, slot = use.scene, use.effect.part
    standing = status_on(use.me, _DOOR, slot)
    if use.tier() < TOP_TIER:
        require_own_turn(use)
    if not pays(use, max(3 - use.tier(), 0), f"puts the door {'away' if standing else 'up'}"):
        return
    if standing:
        forget(scene, who, _DOOR, slot)
    elif use.cell and (cell := place_for(use)) and scene.survey:
        draw(scene, Obstacle(cell, cell, "heavy"))
        remember(scene, who, _DOOR, slot, 1 + cell[1] * scene.survey.grid.columns + cell[0])
    else:
        scene.change(who, cover=replace(use.me.cover, degree="heavy"))
        remember(scene, who, _DOOR, slot)


def fold_door(use: Use, who: int) -> None:
    """The status's amount counts the cells up to the door's, or is 0 for its owner's cover."""
    scene, cover = use.scene, use.me.cover
    if use.effect.amount and scene.survey:
        row, column = divmod(use.effect.amount - 1, scene.survey.grid.columns)
        erase(scene, Obstacle((column, row), (column, row), "heavy"))
    elif cover.degree == "heavy":
        scene.change(who, cover=Cover(soft=cover.soft))


def batter(use: Use, who: int) -> None:
    """What shelters the target: their own cover, or else the map's nearest to them."""
    scene, cover = use.scene, use.scene[who].cover
    if (scene.distance(use.owner, who) or 0) > _BULL_FEET + FEET:
        scene.forbid(f"{scene[who].name}'s cover is beyond a throw of {_BULL_FEET} feet.")
    mark = _shelter(scene, use.me, scene[who]) if cover.degree == "none" else None
    degree = mark.cover if mark else cover.degree
    if degree in ("none", "total"):
        raise RefusedError(f"{scene[who].name} has no cover that it can batter down.")
    left: Degree = DEGREES[max(DEGREES.index(degree) - use.tier(), 0)]
    if mark is None:
        scene.change(who, cover=Cover(left, soft=cover.soft))
    elif isinstance(mark, Wall):
        erase(scene, mark)
        draw(scene, *[replace(mark, cover=left)] * (left != "none"))
    else:
        draw(scene, replace(mark, cover=left))
    use.say(who, f"is left with {'no' if left == 'none' else left} cover")
    spend_one(use)


def hover(use: Use, who: int) -> None:
    scene, height = use.scene, _height(use.me)
    if flagged(use.me, "held-fast"):
        scene.forbid(f"{use.me.name} is grabbed and must break free to move.")
    steps = range(FEET * use.tier(), 0, -FEET)
    ways = {f"up {feet} feet": feet for feet in steps}
    ways |= {f"down {feet} feet": -feet for feet in steps if feet <= height}
    way = scene.picks(who, "way", "Goes", list(ways))
    cost = points.cost_of(scene, who, "move-cost", 1)
    if points.spend(scene, who, cost, "move"):
        _rise(use, ways[way], points.price(scene, who, cost, "move"))


def scale(use: Use, _who: int) -> None:
    _rise(use, 10 * use.tier())


def shoot_hook(use: Use, who: int) -> None:
    spend_one(use)
    use.say(who, f"has the hook fast, up to {_LINE} feet away")
    let_fly(use, who)


def let_fly(use: Use, _who: int) -> None:
    cover.let_fly(use.scene, use.owner)


def wind_in(use: Use, _who: int) -> None:
    _rise(use, max(min(10 + 10 * use.tier(), _LINE - _height(use.me)), 0))


def float_down(use: Use, who: int) -> None:
    forget(use.scene, who, "aloft")
    if spot := use.me.spot:
        use.scene.change(who, spot=replace(spot, up=0))
    use.say(who, "floats down unharmed")


def _height(one: Combatant) -> int:
    aloft = find_status(one, "aloft")
    return one.spot.up if one.spot else aloft.amount if aloft else 0


def _rise(use: Use, feet: int, price: str = "") -> None:
    scene, who, height = use.scene, use.owner, min(_height(use.me) + feet, LARGEST_NUMBER)
    forget(scene, who, "aloft")
    if spot := use.me.spot:
        scene.change(who, spot=replace(spot, up=height))
    elif height:
        remember(scene, who, "aloft", "", height)
    scene.say(who, f"is now {height} feet up{price}." if height else f"lands{price}.", "result")


def place_for(use: Use) -> Cell | None:
    """Where the card pointed, which must be within reach, or else the owner's own cell."""
    survey, spot = use.scene.survey, use.me.spot
    if not (survey and spot and use.cell):
        return spot.cell if spot else None
    if use.cell not in survey.grid:
        raise RefusedError("That is off the map.")
    if survey.feet(spot.cell, use.cell) > FEET:
        use.scene.forbid(f"{use.rule.name} goes next to {use.me.name}.")
    return use.cell


def _shelter(scene: Scene, eye: Combatant, target: Combatant) -> Obstacle | Wall | None:
    if not ((survey := scene.survey) and eye.spot and target.spot):
        return None
    start, end = survey.grid.centre(target.spot.cell), survey.grid.centre(eye.spot.cell)
    cells = survey.grid.cells_along(start, end)
    found: list[tuple[float, Obstacle | Wall]] = [
        (place / len(cells), Obstacle(cell, cell, survey.cover(cell)))
        for place, cell in enumerate(cells)
        if survey.cover(cell) != "none"
    ]
    found += [(at, w) for w in survey.lines if (at := crossing(start, end, w.start, w.end))]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def label_for(what: str, owner: Combatant) -> str:
    return f"{what} of {owner.name}"[:LONGEST_NAME]


def areas(use: Use, what: str) -> list[Area]:
    marks = use.scene.fight.board.marks if use.scene.fight.board else ()
    return [
        each for each in marks if isinstance(each, Area) and each.label == label_for(what, use.me)
    ]


def draw(scene: Scene, *marks: Mark) -> None:
    if board := scene.fight.board:
        if len(board.marks) + len(marks) > MOST_MARKS:
            raise RefusedError(f"A map holds at most {MOST_MARKS} marks.")
        scene.change_fight(board=replace(board, marks=(*board.marks, *marks)))


def erase(scene: Scene, *marks: Mark) -> None:
    if board := scene.fight.board:
        kept = tuple(each for each in board.marks if each not in marks)
        scene.change_fight(board=replace(board, marks=kept))
