"""Cards with which the narrator sets things by hand."""

from msgspec.structs import replace

from tephra_desk.core.wording import capital
from tephra_desk.gui.cards.form import IncompleteError, titled
from tephra_desk.gui.tephra.cards.deeds import TERRAIN_LABELS
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import commands, gear
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.house_rules import GoDown, HouseRules
from tephra_desk.rulesets.tephra.priority import CIRCUMSTANCES
from tephra_desk.rulesets.tephra.terms import TOP_TIER, Place
from tephra_desk.stage import Chore
from tephra_desk.table.terms import LARGEST_NUMBER, Lighting

FIRST, ITEM = "first", "Item"
_PLACES: tuple[Place, ...] = ("held", "stowed", "dropped", "broken")
_LIGHTING: dict[Lighting, str] = {
    "clear": "Good light",
    "dim": "Dim or foggy, −2",
    "dark": "Dark, −4",
}
_WEATHER = {0: "Calm weather"} | {by: f"Wind and rain: cover +{by}" for by in range(1, 5)}
_GO_DOWN: dict[GoDown, str] = {
    "never": "Ordinary adversaries take fatal effects",
    "no-wounds": "Ordinary adversaries go down at 0 wounds",
    "no-hit-points": "Ordinary adversaries go down at 0 hit points",
}
_REPAIR_DEFAULTS = {
    "heart": ("Damage in a Heart", 0, LARGEST_NUMBER),
    "repair_tier": ("Tier to repair", 1, TOP_TIER),
    "kit_uses": ("Uses in a kit", 1, LARGEST_NUMBER),
    "kit_price": ("Princes for a kit", 0, LARGEST_NUMBER),
    "weapon_fitting_price": ("For a weapon's fitting", 0, LARGEST_NUMBER),
    "armor_fitting_price": ("For any other fitting", 0, LARGEST_NUMBER),
    "shoddy_percent": ("Shoddy price, %", 0, 100),
    "mishap_ruins": ("A mishap ruins up to", 0, 12),
    "mishap_strips": ("Strips a part up to", 0, 12),
    "mishap_wastes": ("Wastes the fee up to", 0, 12),
}


def set_numbers(form: Form) -> commands.Set:
    form.title("Set")
    targets = form.targets()
    names, one = form.names(targets), targets[0]
    first = form.values.get(FIRST, "HP")

    def typed(label: str, key: str, now: int | None) -> int | None:
        shown = now if len(targets) == 1 else None
        value = form.number(label, key, shown, first=label == first, signed=label == "Priority")
        return value if form.values.get(label) else None

    hp, wounds = typed("HP", "H", one.hp), typed("Wounds", "W", one.wounds)
    points, priority = typed("AP", "P", one.ap), typed("Priority", "R", one.priority)
    if one.priority is not None and len({each.slot for each in targets}) == 1:
        edges = {0: "No circumstance"} | {edge.value: f"Priority {edge}" for edge in CIRCUMSTANCES}
        if edge := form.pick("Circumstance", "G", edges, 0):
            priority = (one.priority if priority is None else priority) + edge
    dead = form.switch("Dead", "X", default=one.dead)
    if (hp, wounds, points, priority, dead) == (None, None, None, None, one.dead):
        raise IncompleteError("Type a new number. Going above a maximum raises the maximum.")
    return commands.Set(
        target=names,
        hp=hp,
        wounds=wounds,
        ap=points,
        priority=priority,
        dead=None if dead == one.dead else dead,
    )


def set_item(form: Form) -> commands.SetItem:
    form.title("Set the gear of")
    owner = form.need_target(form.target())
    items = {item.label: item for item in gear.items(owner)}
    if not items:
        raise IncompleteError(f"{owner.name} carries nothing. Add weapons in the stat block.")
    item = items[
        form.pick(ITEM, "I", {label: capital(label) for label in items}, next(iter(items)))
    ]
    carried = item.carried
    if gear.is_worn_out(owner, item.index):  # So that undoing the sunder is enough to mend it.
        carried = owner.deflector if item.index == gear.DEFLECTOR else owner.weapons[item.index]
        form.note = "It is broken while it is sundered to class 0."
    place = form.options("Place", titled(_PLACES), carried.place)
    ready, sundered = True, 0
    if isinstance(item, Arm):
        ready = not item.rolls_once or form.switch("Ready", "Y", default=not item.is_empty)
        sundered = form.number("Sundered by", "X", item.carried.sundered) or 0
    return commands.SetItem(
        target=owner.name, item=item.label, place=place, ready=ready, sundered=sundered
    )


def scene(form: Form) -> commands.SetScene:
    form.title("The scene")
    fight, field = form.fight, form.fight.field
    return commands.SetScene(
        title=form.text("Title", default=fight.title, first=True) or fight.title,
        round=form.number("Round", default=fight.round) if fight.running else None,
        lighting=form.pick("Lighting", "L", _LIGHTING, field.lighting),
        terrain=form.pick("Terrain", "R", TERRAIN_LABELS, field.terrain),
        weather=form.pick("Weather", "W", _WEATHER, field.weather),
    )


def house_rules(form: Form) -> Chore:
    form.title("House rules of this saga")
    now = form.session.desk.house_rules
    chosen = replace(
        now,
        adversary_twelves_roll_again=form.switch(
            "Ordinary adversaries' 12s roll again", "R", default=now.adversary_twelves_roll_again
        ),
        adversaries_go_down=form.pick("Going down", "G", _GO_DOWN, now.adversaries_go_down),
        ongoing_damage_brings_effects=form.switch(
            "Bleeding and burning bring wound effects",
            "B",
            default=now.ongoing_damage_brings_effects,
        ),
        long_diagonals=form.switch(
            "Two diagonal squares count as three", "D", default=now.long_diagonals
        ),
        repairs=form.switch("Repairs and customizing", "C", default=now.repairs),
    )
    if chosen.repairs:
        chosen = _repair_defaults(form, chosen)
    if chosen == now:
        raise IncompleteError("Change a switch, and apply it.")
    return form.session.desk.with_house_rules(chosen)


def _repair_defaults(form: Form, now: HouseRules) -> HouseRules:
    form.note = (
        "Repairs and fittings are not from the Playing Guide. Their page leaves these numbers "
        "undefined, so the defaults are our own: change them as you like."
    )
    mends = form.switch("A breather mends sundering", "M", default=now.breather_mends)
    typed = {
        field: form.number(label, "", getattr(now, field)) or 0
        for field, (label, _, _) in _REPAIR_DEFAULTS.items()
    }
    for field, (label, least, most) in _REPAIR_DEFAULTS.items():
        if not least <= typed[field] <= most:
            raise IncompleteError(f"{label}: type a number from {least} to {most}.")
    return replace(now, breather_mends=mends, **typed)
