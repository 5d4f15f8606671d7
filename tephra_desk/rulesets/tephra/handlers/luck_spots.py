"""Spot of Misfortune (p. 153): a mark on the map, or else a status on whoever stands there."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import deeds, effects
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import quantity
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.table.board.marks import MOST_MARKS, Area
from tephra_desk.table.terms import LONGEST_NAME

_RANGE = 25
_LUCK_PER_SPOT = 3
_HELD = "status unlucky-spots"
_STANDING = "on-an-unlucky-spot"
_NOBODY = "nobody yet"


def mark(use: Use, who: int) -> None:
    scene = use.scene
    near = [
        one.name
        for one in scene.fight.combatants
        if one.in_play and one.is_against(use.me) and not _is_on_one(scene, use.me, one)
        if (scene.distance(who, one.id) or 0) <= _RANGE
    ]
    under = scene.picks(who, "under", "The spot is under", [*near, _NOBODY])
    if use.value(_HELD) < use.value("luck") // _LUCK_PER_SPOT:
        deeds.add_status(use, AddStatus(add="unlucky-spots", amount=1), who)
    elif not use.value(_HELD):
        use.say(who, "has too little luck to hold a spot")
        return
    else:
        use.say(who, "can hold no more spots, and gives up an old one for this")
        if not an_empty_spot(use.case()):
            _give_up_one(scene, use.me)
    if under in near:
        put_under(use, scene.find(under))


def put_under(use: Use, who: int) -> None:
    scene, board, spot = use.scene, use.scene.fight.board, use.scene[who].spot
    if board and spot and len(board.marks) < MOST_MARKS:
        area = Area("aura", spot.cell, 0, label=_label(use.me))
        scene.change_fight(board=replace(board, marks=(*board.marks, area)))
        use.say(who, "stands on an unlucky spot")
    else:
        deeds.add_status(use, AddStatus(add=_STANDING), who)


def an_empty_spot(case: Case) -> bool:
    """One that is neither on the map nor under anybody."""
    scene, owner = case.in_use().scene, case.owner
    return len(_areas(scene, owner)) + len(_standing(scene, owner)) < quantity(_HELD)(case)


def roller_is_on_one(case: Case) -> bool:
    scene = case.in_use().scene
    return _is_on_one(scene, case.owner, scene[case.moment.who])


def erase_all(use: Use, _who: int) -> None:
    _erase(use.scene, _areas(use.scene, use.me))


def _label(owner: Combatant) -> str:
    return f"Unlucky spot of {owner.name}"[:LONGEST_NAME]


def _areas(scene: Scene, owner: Combatant) -> list[Area]:
    marks = scene.fight.board.marks if scene.fight.board else ()
    return [each for each in marks if isinstance(each, Area) and each.label == _label(owner)]


def _standing(scene: Scene, owner: Combatant) -> list[tuple[int, Effect]]:
    return [
        (one.id, effect)
        for one in scene.fight.combatants
        for effect in one.effects
        if (effect.status, effect.source) == (_STANDING, owner.id)
    ]


def _is_on_one(scene: Scene, owner: Combatant, one: Combatant) -> bool:
    cell = one.spot.cell if one.spot and not one.spot.up else None
    by_status = any(who == one.id for who, _ in _standing(scene, owner))
    return by_status or any(area.centre == cell for area in _areas(scene, owner))


def _give_up_one(scene: Scene, owner: Combatant) -> None:
    if areas := _areas(scene, owner):
        _erase(scene, areas[:1])
    elif standing := _standing(scene, owner):
        who, effect = standing[0]
        effects.lose(scene, who, [effect])


def _erase(scene: Scene, areas: list[Area]) -> None:
    if areas and (board := scene.fight.board):
        kept = tuple(each for each in board.marks if each not in areas)
        scene.change_fight(board=replace(board, marks=kept))
