"""The card that lists the gases and explosives on the field, and acts on one."""

from typing import Any

from tephra_desk.core.wording import capital
from tephra_desk.gui.cards.form import IncompleteError
from tephra_desk.gui.cards.placing import place
from tephra_desk.gui.tephra.cards.devices import aim
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_commands import HandleExplosive, SetHazard
from tephra_desk.rulesets.tephra.crafts.hazard_places import WINDS, hazard_line


def hazards(form: Form) -> Command:
    fight = form.fight
    if not fight.hazards:
        form.title("Hazards")
        raise IncompleteError("No gas or explosive is on the field.")
    form.note = "\n".join(hazard_line(fight, each) for each in fight.hazards)
    by_name = {each.name: each for each in fight.hazards}
    hazard = by_name[form.pick("Hazard", "H", {n: n for n in by_name}, fight.hazards[-1].name)]
    deeds = _deeds(hazard)
    deed: Any = form.options("Deed", deeds, next(iter(deeds)))
    if deed in ("trigger", "pull-off", "throw"):
        who, cell = form.actor(), place(form) if deed == "throw" else None
        form.title(f"handles {hazard.name}")
        at = aim(form, who, cell, aimed=True, area=True) if deed == "throw" else ()
        return HandleExplosive(who=who.name, name=hazard.name, deed=deed, target=at, at=cell)
    form.title("Hazards")
    if deed == "wind":
        winds = {tier: capital(words) for tier, words in WINDS.items()}
        return SetHazard(
            name=hazard.name, deed=deed, wind=form.pick("Wind", "W", winds, hazard.wind)
        )
    if deed != "place":
        return SetHazard(name=hazard.name, deed=deed)
    if cell := place(form):
        form.title("at the marked place")
        return SetHazard(name=hazard.name, deed=deed, at=cell)
    form.title("on")
    return SetHazard(name=hazard.name, deed=deed, target=tuple(c.name for c in form.targets()))


def _deeds(hazard: Hazard) -> dict[str, str]:
    """The likeliest first."""
    deeds: dict[str, str] = {}
    if hazard.kind in ("explosive", "vial"):
        deeds |= {"trigger": "Trigger it · 1 AP"} if hazard.fuse == "remote" else {}
        deeds |= {"pull-off": "Pull it off"} if hazard.on else {"throw": "Pick it up and throw it"}
        deeds |= {"set-off": "It goes off now"}
    deeds |= {"end": "It is gone", "place": "Move it, or say who is in it"}
    deeds |= {"wind": "Change the wind"} if hazard.kind == "gas" else {}
    return deeds | ({"show": "Show the players"} if hazard.hidden else {"hide": "Hide it"})
