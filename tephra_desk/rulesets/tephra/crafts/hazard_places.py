"""Where hazards are, whom they reach, and how they read."""

from tephra_desk.core.grid import Cell
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard, HazardKind
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.table.board.marks import UNLABELLED, Area, AreaKind, Spot
from tephra_desk.table.board.survey import Survey

WATCH = "near-hazards"  # On everybody while there are any. It holds the statuses of those inside.
WINDS = {1: "still air", 2: "a breeze", 3: "gusts", 4: "strong gusts"}
_DRAWN_AS: dict[HazardKind, AreaKind] = {
    "gas": "gas",
    "smoke": "gas",
    "explosive": "blast",
    "vial": "blast",
    "flare": "aura",
}


def centre_of(fight: Fight, hazard: Hazard) -> Cell | None:
    bearer = fight.get(hazard.on)
    cell = bearer.spot.cell if bearer and bearer.spot else hazard.cell
    return cell if cell and fight.board and cell in fight.board.grid else None


def areas_of_hazard(fight: Fight, hazard: Hazard, label: str = "") -> list[Area]:
    """None unless it is on the map. The first is its heart, and the last holds the label."""
    centre = centre_of(fight, hazard)
    if centre is None:
        return []
    ring = [(centre, hazard.feet + hazard.further)] * bool(hazard.further)
    circles, kind = [(centre, hazard.feet), *hazard.pockets, *ring], _DRAWN_AS[hazard.kind]
    *most, last = circles
    return [*(Area(kind, *each, label=UNLABELLED) for each in most), Area(kind, *last, label=label)]


def reaches(survey: Survey, fight: Fight, hazard: Hazard, spot: Spot) -> bool:
    return any(survey.reaches(area, spot) for area in areas_of_hazard(fight, hazard))


def caught_by(survey: Survey | None, fight: Fight, hazard: Hazard) -> tuple[int, ...]:
    """By the map where it can tell, and otherwise as last said. Gas spares what carries it."""
    placed = survey is not None and centre_of(fight, hazard) is not None
    caught = []
    for one in fight.combatants:
        if one.id == hazard.on:
            inside = hazard.kind != "gas"
        elif survey and placed and one.spot:
            inside = reaches(survey, fight, hazard, one.spot)
        else:
            inside = one.id in hazard.inside
        caught += [one.id] * (inside and one.in_play)
    return tuple(caught)


def names_in(fight: Fight, hazard: Hazard) -> str:
    return listed(one.name for one in fight.combatants if one.id in hazard.inside) or "nobody"


def hazard_label(hazard: Hazard) -> str:
    """Short enough for the map."""
    waits = "" if hazard.fuse == "timed" else hazard.fuse
    state = "dud" if hazard.dud else waits or str(hazard.turns or "")
    return " · ".join(filter(None, (hazard.name, state, "hidden" * hazard.hidden)))


def hazard_state(fight: Fight, hazard: Hazard) -> str:
    owner, bearer = fight.get(hazard.owner), fight.get(hazard.on)
    whose = f"{owner.name}'s" if owner else "the"
    if hazard.kind == "gas":
        words = f"hangs in {WINDS[hazard.wind]}"
    elif hazard.kind in ("smoke", "flare"):
        words = f"lasts {counted(hazard.turns or 0, 'turn')}"
    elif hazard.turns is None:
        words = f"waits on a {hazard.fuse} fuse"
    elif hazard.turns > 1:
        words = f"goes off in {hazard.turns} of {whose} turns"
    else:
        words = f"goes off as {whose} next turn {'ends' if hazard.kind == 'vial' else 'begins'}"
    return words + (f", on {bearer.name}" if bearer else "") + ", but is a dud" * hazard.dud


def hazard_line(fight: Fight, hazard: Hazard) -> str:
    place = "In its blast" if hazard.kind == "explosive" else "In it"
    return f"{hazard.name} {hazard_state(fight, hazard)}. {place}: {names_in(fight, hazard)}."


def mark_of(fight: Fight, hazard: Hazard, who: int) -> str:
    """The status of somebody who is inside it, or else nothing."""
    if who not in hazard.inside:
        return ""
    match hazard.kind:
        case "gas":
            return "in-fog" if "Fogging" in hazard.device.augments else "in-gas"
        case "smoke":
            return "in-smoke"
        case "flare":
            return "" if centre_of(fight, hazard) else "flare-lit"
        case "explosive" if not hazard.hidden:
            return "explosive-stuck" if hazard.on == who else "in-blast"
    return ""
