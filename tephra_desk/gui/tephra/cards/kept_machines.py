"""The party's machines that are not in the fight, so that none is brought in afresh."""

from tephra_desk.gui.cards.form import IncompleteError
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.prep.party import member_id
from tephra_desk.prep.tephra.records import members
from tephra_desk.rulesets.tephra.commands import Muster
from tephra_desk.rulesets.tephra.crafts.made import Device


def as_it_was_left(form: Form, device: Device, *, spare: int) -> Muster | None:
    """Of the `spare` copies that are not here, the party's come first and the destroyed never."""
    desk, fight = form.session.desk, form.fight
    if form.session.workspace not in ("play", "encounters"):
        return None
    here = {member_id(desk.fight_id, one) for one in fight.combatants if desk.playing}
    kept = [
        member
        for member in members(desk.documents)
        if member.origin not in here and (made := member.sheet.machine)
        if (made.craft, made.name) == (device.craft, device.name)
        if not device.maker or made.maker == device.maker
    ]
    whole = [member for member in kept if not member.dead]
    if whole and desk.playing:
        form.note = "It is the party's, and comes as it was left."
        return Muster(party=(whole[0],))
    if kept and not whole and len(kept) >= spare:
        raise IncompleteError(
            f"{device.name} is destroyed. In Party, downtime with its builder rebuilds it. "
            "To replace it now, first remove its row there."
        )
    return None
