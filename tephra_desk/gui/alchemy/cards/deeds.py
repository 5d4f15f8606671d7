"""Cards for spells, powers and moving."""

from collections.abc import Sequence
from functools import partial

from tephra_desk.core.grid import Cell
from tephra_desk.core.interview import Entry
from tephra_desk.core.modifiers import total
from tephra_desk.core.questions import Choice
from tephra_desk.core.wording import counted
from tephra_desk.gui.alchemy.cards.attacks import declared
from tephra_desk.gui.alchemy.typed import Form
from tephra_desk.gui.cards.form import AREA, IncompleteError
from tephra_desk.gui.cards.placing import place
from tephra_desk.rulesets.alchemy import commands
from tephra_desk.rulesets.alchemy.fighting import areas, numbers, repertoire
from tephra_desk.rulesets.alchemy.fighting.actions import helpless
from tephra_desk.rulesets.alchemy.fighting.aiming import is_kind
from tephra_desk.rulesets.alchemy.fighting.casting import MISFIRE_TARGET
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.rolling import best_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, in_feet
from tephra_desk.rulesets.alchemy.state import DYING, Combatant, Fight
from tephra_desk.rulesets.alchemy.vocabulary import Change, Power, Spell
from tephra_desk.rulesets.alchemy.wording import cost_text
from tephra_desk.table.board.marks import Area
from tephra_desk.table.board.survey import survey_of

POWER = "Power"
_ONLY = "Only the selected"
_ON_THE_MOVE_CARD = ("Move", "Run")


def cast(form: Form) -> commands.Cast:
    who = form.actor()
    spells = repertoire.spells(who)
    if not spells:
        form.title("casts")
        raise IncompleteError(f"{who.name} knows no spell.")
    labels = {name: f"{name} · {cost_text(spell)}" for name, spell in spells.items()}
    spell = spells[form.pick("Spell", "W", labels, next(iter(spells)))]
    form.title(f"casts {spell.name}")
    form.note = f"TN {spell.tn}. {spell.summary}"
    details = declared(form, repertoire.spell_options(who), ranged=False)
    mana = _mana(form, spell)
    targets, centre = _aim(form, who, spell)
    form.follow = partial(_follow_a_misfire, form, spell)
    return commands.Cast(
        who=who.name, spell=spell.name, target=targets, centre=centre, mana=mana, **details
    )


def _follow_a_misfire(form: Form, spell: Spell, entries: Sequence[Entry]) -> None:
    """The title and the map show where it lands."""
    choices = (each for each in entries if isinstance(each, Choice))
    picked = [each.chosen for each in choices if each.question.purpose == MISFIRE_TARGET]
    if struck := next((one for one in form.fight.combatants if one.name in picked), None):
        form.heading[1:] = [f"misfires {spell.name} on {struck.name}"]
        form.values[AREA] = None
        if struck.spot and spell.area and not spell.cone:
            _outlined(form, spell, struck.spot.cell)


def use(form: Form) -> commands.Use:
    """Any action but an attack: the combatant's own first, and then everybody's."""
    who = form.actor()
    content, usable = kit_of(who.sheet).content, repertoire.on_the_card(who, form.fight)
    borrowed = repertoire.lent(who, form.fight).keys() - repertoire.usable(who).keys()
    common = {*content.actions, *content.ship_actions, *borrowed}
    left_out = _ON_THE_MOVE_CARD + ("Stand Up",) * (not who.has("Prone"))
    powers = (each for name, each in usable.items() if name not in left_out)
    return _use(form, who, sorted(powers, key=lambda power: power.name in common))


def use_an_item(form: Form) -> commands.Use:
    who = form.actor()
    doses, usable = kit_of(who.sheet).content.consumables, repertoire.on_the_card(who, form.fight)
    items = [each for name, each in usable.items() if doses.get(name) == each]
    return _use(form, who, items)


def first_aid(form: Form) -> commands.Use:
    """Heal, or Mend Gear. While a friend needs it, somebody else may be selected by chance."""
    who = form.actor(_in_place_of(form.fight, form.session.actor()))
    verb = len(form.heading)
    form.title(f"uses {repertoire.HEAL} on")
    heal = repertoire.usable(who).get(repertoire.HEAL)
    heal = form.need(heal, f"{who.name} cannot give first aid.")
    dying = dying_friends(form.fight, who)
    needy = dying or gears_to_mend(form.fight)
    nearest = min(needy, key=partial(_apart, form, who), default=None)
    patient = form.target(
        fallback=nearest.id if nearest else None,
        fits=lambda one: one in dying if dying else not needy or _is_hurt_friend(one),
    )
    aid = (patient and repertoire.first_aid_for(patient)) or heal
    form.heading[verb], form.note = f"uses {aid.name} on", aid.summary
    return commands.Use(who=who.name, name=aid.name, target=(form.need_target(patient).name,))


def _apart(form: Form, one: Combatant, other: Combatant) -> int:
    """0 where no map says, since nothing then keeps them out of reach."""
    survey = survey_of(form.fight, form.session.desk.house_rules)
    return survey.distance(one.spot, other.spot) if survey and one.spot and other.spot else 0


def gears_to_mend(fight: Fight) -> list[Combatant]:
    """Out of a fight, since no rest will do it."""
    hurt = filter(_is_hurt_friend, () if fight.running else fight.combatants)
    return [one for one in hurt if repertoire.is_mended(one)]


def _is_hurt_friend(one: Combatant) -> bool:
    return one.in_play and one.with_party and one.hp < numbers.max_health(one).value


def _in_place_of(fight: Fight, selected: Combatant | None) -> Combatant | None:
    """Out of a fight the selected one acts, but one who is down is more likely the patient."""
    if fight.running or (selected and _can_tend(selected)):
        return None

    def fitness(one: Combatant) -> tuple[bool, bool, int]:
        dying = dying_friends(fight, one)
        aid = repertoire.first_aid_for(selected if selected and selected in dying else dying[0])
        skill = total(best_of(one, aid.test.using)[1]) if aid and aid.test else 0
        return selected in dying, one.is_adventurer, skill

    return max(rescuers(fight), key=fitness, default=None)


def rescuers(fight: Fight) -> list[Combatant]:
    return [one for one in fight.combatants if _can_tend(one) and dying_friends(fight, one)]


def _can_tend(one: Combatant) -> bool:
    return one.in_play and not (helpless(one) or one.has(DYING))


def dying_friends(fight: Fight, who: Combatant) -> list[Combatant]:
    friends = (c for c in fight.combatants if c.in_play and c.allegiance == who.allegiance)
    return [each for each in friends if each.has(DYING) and not who.is_ship]


def move(form: Form) -> commands.Move:
    who = form.actor()
    form.title("moves")
    run = form.switch("Runs", "R", hint="A major action, for twice the speed.")
    can_fly = not who.is_ship and numbers.speed(who, Moment(flying=True)).value
    flying = bool(can_fly) and form.switch("Flying", "F", default=True)
    to = place(form)
    if who.spot and to is None:
        form.note = "Click a place on the map, or apply this and then drag the token."
    return commands.Move(who=who.name, to=to, run=run, flying=flying)


def _use(form: Form, who: Combatant, powers: Sequence[Power]) -> commands.Use:
    if not powers:
        form.title("uses")
        raise IncompleteError(f"{who.name} carries no potion or grenade.")
    by_name = {power.name: power for power in powers}
    labels: dict[str | None, str] = {name: _label(who, power) for name, power in by_name.items()}
    # With none chosen no die is waiting, so a digit picks one.
    hints: dict[str | None, str] = {name: power.summary for name, power in by_name.items()}
    chosen = form.options(POWER, labels, None if powers[1:] else powers[0].name, hints=hints)
    kept_up = isinstance(by_name.get(chosen or ""), Spell)
    form.title(f"{'keeps up' if kept_up else 'uses'} {chosen}" if chosen else "uses")
    power = by_name[form.need(chosen, "Press its number, or Up and Down.")]
    if _is_used_up(who, power):
        raise IncompleteError(f"{who.name} has no {power.name} left.")
    form.note = power.summary
    mana = _mana(form, power)
    trade = form.number("Points moved", "X", power.trade) if power.trade else 0
    if kept_up and areas.centre_of(form.fight, who, power):
        form.values[AREA] = None
        return commands.Use(who=who.name, name=power.name)
    targets, centre = _aim(form, who, power)
    if (
        power.target == "self"
        and power.name in who.sheet.consumables
        and form.switch("Given to another", "G", default=_would_save(form, who, power))
    ):
        form.title("on")
        targets = (form.need_target(form.target(who)).name,)
    return commands.Use(
        who=who.name, name=power.name, target=targets, centre=centre, mana=mana, trade=trade or 0
    )


def _would_save(form: Form, who: Combatant, power: Power) -> bool:
    """Only for a dying friend: anybody else may be selected from an earlier card."""
    other = next((each for each in form.session.selection if each.id != who.id), None)
    heals = any(isinstance(verb, Change) and verb.pool == "health" for verb in power.effects)
    return bool(heals and other and other.has(DYING) and other.allegiance == who.allegiance)


def _is_used_up(who: Combatant, power: Power) -> bool:
    return repertoire.USED_UP + power.name in who.used and power.name not in repertoire.usable(who)


def _label(who: Combatant, power: Power) -> str:
    if _is_used_up(who, power):
        return f"{power.name} · none left"
    count = who.sheet.consumables.get(power.name)
    return " · ".join(
        filter(None, (power.name + f" ×{count}" * bool(count), power.use, cost_text(power)))
    )


def _mana(form: Form, power: Power) -> int | None:
    return form.number("Mana", "A", power.mana) if power.most > power.mana else None


def _aim(form: Form, who: Combatant, power: Power) -> tuple[tuple[str, ...], Cell | None]:
    form.values[AREA] = None
    if power.target == "self":
        return (), None
    if power.target in ("other", "chosen"):
        form.title("on")
        return form.names(form.targets(() if is_kind(power) else [who])), None
    form.note += f" Radius: {counted(power.area, 'yard')}." * bool(power.area)
    if centre := None if power.cone else place(form):
        form.title("at the marked place")
        return (), _outlined(form, power, centre)
    form.title("on")
    is_placed = power.range or power.cone or power.name in who.sheet.consumables
    caught = form.targets([who] * (power.target != "allies"))
    if not is_placed:
        return tuple(each.name for each in caught) if form.switch(_ONLY, "L") else (), None
    if not caught:
        centre_it = (
            "Click its centre on the map, or select" if who.spot and not power.cone else "Select"
        )
        raise IncompleteError(f"{centre_it} those who are caught: Alt and a letter adds one.")
    spot = caught[0].spot if power.area and not (power.cone or caught[1:]) else None
    # A centre lies on the ground, where it could miss somebody who is aloft.
    if spot and not spot.up and not form.switch(_ONLY, "L"):
        form.title("and all around")
        return (), _outlined(form, power, spot.cell)
    return form.names(caught), None


def _outlined(form: Form, power: Power, centre: Cell) -> Cell:
    """The map shows how far it reaches."""
    form.values[AREA] = Area("blast", centre, in_feet(power.area))
    return centre
