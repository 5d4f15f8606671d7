"""Eyewear, of which one piece is looked through at a time (pp. 252-254)."""

from msgspec.structs import replace

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts.device_state import (
    carried,
    device_of,
    forget,
    parts_with,
    remember,
)
from tephra_desk.rulesets.tephra.crafts.doses import is_maker
from tephra_desk.rulesets.tephra.crafts.throwing import can_work
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.terms import DEGREES

_CHOSEN = "looking-through"
_SHADED = "marques of a flash that the tint takes off"
_TINT_PER_MARQUE = 3


def worn_by(one: Combatant) -> str | None:
    """The slot of the piece last put on, or else of the first that needs no working out."""
    pieces, chosen = carried(one, "eyewear"), parts_with(one, _CHOSEN)
    slots = [slot for slot, piece in pieces.items() if piece.name in chosen]
    slots += [slot for slot, p in pieces.items() if p.grade != "beta" or is_maker(one, p)]
    return next(iter(slots), None)


def is_worn(case: Case) -> bool:
    return worn_by(case.owner) == case.effect.part


def another_piece_or_none_worn(case: Case) -> bool:
    return not is_worn(case)


def put_on(use: Use, who: int) -> None:
    scene, piece, cost = use.scene, device_of(use.case()), use.ability.cost
    if not points.spend(scene, who, cost):
        return
    scene.say(who, f"puts on {piece.name}{points.price(scene, who, cost)}.")
    if can_work(scene, who, replace(piece, marque=1)):
        forget(use.scene, who, _CHOSEN)
        remember(use.scene, who, _CHOSEN, piece.name)


def make_out(use: Use, who: int) -> None:
    cover = use.scene[who].cover
    if DEGREES.index(cover.degree) <= use.tier():
        use.scene.change(who, cover=replace(cover, hiding=False))
        use.say(who, f"shows through the cover to {use.me.name}")


def note_the_dive(use: Use, who: int) -> None:
    """One roll resists a bomb's damage and its flash, and the tint helps only with the flash."""
    if (roll := use.moment.roll) and not roll.fumbled:
        shaded = roll.total + _TINT_PER_MARQUE * use.tier()
        use.scene.memory[_SHADED, who] = tier_of(shaded) - tier_of(roll.total)


def shade_the_flash(use: Use, who: int) -> None:
    blindness, spared = use.moment.status, use.scene.memory.get((_SHADED, who), 0)
    if blindness and blindness.turns and spared:
        use.moment.cancelled = blindness.turns <= spared
        use.moment.status = replace(blindness, turns=blindness.turns - spared)
        use.say(who, f"is spared {counted(spared, 'turn')} of it")
