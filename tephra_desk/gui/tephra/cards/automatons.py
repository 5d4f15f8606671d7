"""Cards for automatons."""

from random import Random

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.core.wording import listed
from tephra_desk.gui.cards.form import ACTOR, IncompleteError, titled
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.gui.session import Order
from tephra_desk.gui.tephra.cards import deeds
from tephra_desk.gui.tephra.cards.kept_machines import as_it_was_left
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import abilities, commands, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import automatons, limbs
from tephra_desk.rulesets.tephra.crafts.automaton_commands import Activate, SwitchAugments
from tephra_desk.rulesets.tephra.crafts.automatons import FUSE_BOX, KINDS, STEAMER, kind_of
from tephra_desk.rulesets.tephra.crafts.operating import is_driven
from tephra_desk.rulesets.tephra.state import Combatant


def activate(form: Form) -> Activate | commands.Muster:
    owners = [one for one in form.fight.combatants if automatons.owned_by(one) and not one.dead]
    owners.sort(key=lambda one: not automatons.left_out(form.fight, one))
    who = form.actor(_likeliest(form, owners))
    form.title("brings in")
    devices = {device.name: device for device in automatons.owned_by(who)}
    if not devices:
        raise IncompleteError(f"{who.name} has no automaton. Make one in the workshop first.")
    here = {
        name
        for name, device in devices.items()
        if len(automatons.present(form.fight, who, device)) >= device.count
    }
    labels = {
        name: f"{name} · {'bring up to date' if name in here else KINDS[device.craft]}"
        for name, device in devices.items()
    }
    device = devices[form.options("Automaton", labels, min(labels, key=here.__contains__))]
    form.note = book().crafts[device.craft].summary
    if device.name in here:
        return Activate(who=who.name, device=device.name)
    spare = device.count - len(automatons.present(form.fight, who, device))
    if who.with_party and (
        kept := as_it_was_left(form, automatons.embodied(device, who), spare=spare)
    ):
        return kept
    form.note = f"{_arrival(form, who, device.name)}{form.note}"
    weapon = form.pick("Weapon", "W", titled(list(book().weapons)), gear.UNARMED)
    specialties: tuple[str, ...] = ()
    if device.craft == FUSE_BOX:
        most = automatons.SPECIALTIES_BY_MARQUE[device.marque - 1]
        typed = form.text("Specialties", f"up to {most}, with commas", first=True)
        specialties = tuple(_specialty(words) for words in typed.split(",") if words.strip())
        form.note = f"It knows {listed(specialties)}." if specialties else form.note
    armed = None if weapon == gear.UNARMED else weapon
    return Activate(who=who.name, device=device.name, weapon=armed, specialties=specialties)


def _arrival(form: Form, who: Combatant, device: str) -> str:
    """Its own wounds, since augments change those that its craft's summary gives."""
    session = form.session
    asking = Interview(Random(), lambda _question: True)
    try:
        after = session.desk.preview(Activate(who=who.name, device=device), asking).fight
    except (RefusedError, BadInputError):
        return ""
    new = [one for one in after.combatants if one.id > form.fight.last_id]
    return f"{device} arrives with {new[0].wounds} wounds.\nBefore augments: " if new else ""


def use_an_augment(form: Form) -> Order:
    able = [one for one in _machines(form) if abilities.usable(one, "action")]
    if machine := _likeliest(form, able):
        form.values.setdefault(ACTOR, machine.id)
    return deeds.special(form)


def master(form: Form) -> commands.Lead:
    form.title("A master for an automaton")
    driven = sorted(filter(is_driven, _machines(form)), key=lambda one: one.handler is not None)
    machine = _pick_machine(form, driven, "No steamer or clockwork is here.")
    others = [o for o in form.fight.combatants if not (o.dead or o.handler or o.sheet.machine)]
    others.sort(key=lambda one: (one.id == machine.handler, one.allegiance != machine.allegiance))
    labels: dict[str | None, str] = {one.name: one.name for one in others}
    labels |= {None: "Nobody"}
    chosen = form.options("Master", labels, next(iter(labels)))
    form.note = "It shares their turn, and " + (
        "spends their AP." if kind_of(machine) == STEAMER else "its directives serve them."
    )
    return commands.Lead(target=machine.name, handler=chosen)


def switch(form: Form) -> SwitchAugments:
    who = form.actor()
    form.title("switches augments")
    machine = _pick_machine(form, _machines(form), "No automaton is here.")
    fitted = machine.sheet.machine.augments if machine.sheet.machine else {}
    was = limbs.idle(machine)
    idle = tuple(
        name
        for place, name in enumerate(fitted, 1)
        if not form.switch(name, str(place) * (place < 10), default=name not in was)
    )
    form.note = "Swapping spares is 3 AP. Between fights, a clockwork's directives switch freely."
    if set(idle) == was & fitted.keys():
        raise IncompleteError("Choose which augments are at work.")
    return SwitchAugments(who=who.name, target=machine.name, idle=idle)


def _machines(form: Form) -> list[Combatant]:
    return [one for one in form.fight.combatants if kind_of(one) and not one.dead]


def _likeliest(form: Form, among: list[Combatant]) -> Combatant | None:
    selection = form.session.selection
    return min(among, key=lambda c: (c not in selection, c.out, c.turn != "now"), default=None)


def _pick_machine(form: Form, among: list[Combatant], advice: str) -> Combatant:
    usual, by_id = form.need(_likeliest(form, among), advice), {one.id: one for one in among}
    return by_id[form.pick("Automaton", "A", {one.id: one.name for one in among}, usual.id)]


def _specialty(words: str) -> str:
    found = best_matches(words, {name: name for name in book().specialties})
    if not found:
        raise IncompleteError(f"No specialty is called {words.strip()}.")
    return next(iter(found))
