"""What goes from fight to fight: the party with its hurts, and what was prepared."""

from collections.abc import Mapping

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import clocks, effects, gear, order, roster
from tephra_desk.rulesets.tephra.board import laying_out
from tephra_desk.rulesets.tephra.book import book, look_up
from tephra_desk.rulesets.tephra.commands import Muster, NewFight, Refit, Veteran
from tephra_desk.rulesets.tephra.influences import has_flag, rule_of
from tephra_desk.rulesets.tephra.narrator import refitted
from tephra_desk.rulesets.tephra.proofreading import proofread
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import SEATS, Combatant, Effect, Fight
from tephra_desk.rulesets.tephra.terms import LONGEST_NAME, MOST_COMBATANTS, TOP_TIER


def veteran_of(one: Combatant) -> Veteran:
    """As the next fight will find them. Nobody there is a source any more."""
    lasting = (effect for effect in one.effects if not _is_of_this_fight(effect))
    return Veteran(
        replace(one.sheet, name=one.name),
        one.hp,
        one.wounds,
        tuple(replace(effect, source=None, counting=False) for effect in lasting),
        one.out,
        one.dead,
    )


def new_fight(scene: Scene, command: NewFight) -> None:
    if scene.fight.combatants:
        raise RefusedError("This fight already has combatants.")
    prepared = command.prepared or Fight()
    check_fight(prepared)
    unlettered = [replace(each, letter="") for each in prepared.combatants]
    scene.fight = replace(prepared, title=command.title)
    scene.line_up(unlettered)
    scene.narrate(f"sets up {command.title}.")
    party = [_arrive(scene, veteran) for veteran in command.party]
    for each in unlettered:
        scene.change(each.id, letter=roster.free_letter(scene.fight, each.name))
    scene.line_up(scene[who] for who in (*party, *(each.id for each in unlettered)))
    laying_out.let_in(scene, party)
    for who in party if command.off_guard else ():
        effects.gain(scene, who, effects.new_effect("off-guard", Effect("")))


def muster(scene: Scene, command: Muster) -> None:
    """Brings in members of the party, or brings those who are here up to date."""
    here = {origin: scene.find(name) for origin, name in command.already.items()}
    arrivals = [_arrive(scene, each) for each in command.party if each.origin not in here]
    updated = [here[each.origin] for each in command.party if each.origin in here]
    for veteran in command.party:
        if veteran.origin in here:
            check_veteran(veteran)
            _put(scene, _renamed(scene.fight, scene[here[veteran.origin]], veteran.sheet))
            _take_up(scene, here[veteran.origin], veteran)
    laying_out.let_in(scene, arrivals)
    for ids, deed in ((arrivals, "brings in {}."), (updated, "brings {} up to date.")):
        if ids:
            scene.narrate(deed.format(listed(scene[who].name for who in ids)))
    if arrivals and scene.fight.running:
        roster.join_running_fight(scene, arrivals, needs_priority=True)


def refit(scene: Scene, command: Refit) -> None:
    for sheet in command.sheets.values():
        gear.check_sheet(sheet)
    before, after = scene.fight, with_sheets(scene.fight, command.sheets)
    changed = [new.name for new in after.combatants if new not in before.combatants]
    if not changed:
        raise RefusedError("Every stat block here is already up to date.")
    scene.line_up(after.combatants)
    scene.narrate(f"brings the stat blocks of {listed(changed)} up to date.")


def with_sheets(fight: Fight, sheets: Mapping[str, Sheet]) -> Fight:
    """Each combatant with the present sheet of its origin."""
    for one in fight.combatants:
        if sheets.get(one.origin, one.sheet) != one.sheet:
            new = _renamed(fight, one, sheets[one.origin])
            fight = replace(
                fight, combatants=tuple(new if c is one else c for c in fight.combatants)
            )
    return fight


def as_new(fight: Fight) -> Fight:
    """A played fight's NPCs, unhurt and with nobody's turn begun."""
    fresh = [
        replace(roster.fresh(each.id, each.name, each.sheet), squad=each.squad, side=each.side)
        for each in sorted(fight.combatants, key=lambda each: each.id)
        if not each.is_adventurer
    ]
    together = order.slots(Fight(combatants=tuple(fresh)))
    combatants = tuple(member for slot in together for member in slot)
    return replace(fight, combatants=combatants, phase="set-up", round=0, active=None)


def check_fight(fight: Fight) -> None:
    """Raises `BadInputError` for a fight that the rules could not have made."""
    ids = {each.id for each in fight.combatants}
    names = {each.name for each in fight.combatants}
    links = {fight.active} | {each.handler for each in fight.combatants}
    links |= {effect.source for each in fight.combatants for effect in each.effects}
    distinct = len(ids) == len(names) == len(fight.combatants) <= MOST_COMBATANTS
    armed = all(len(each.weapons) == len(each.sheet.weapons) for each in fight.combatants)
    if not (distinct and armed and links <= {None, *ids} and max(ids, default=0) <= fight.last_id):
        raise BadInputError(f"The combatants of {fight.title} contradict one another.")
    if fight.board:
        laying_out.check_board(fight.board)
    for each in fight.combatants:
        if each.spot and not (fight.board and each.spot.cell in fight.board.grid):
            raise BadInputError(f"{each.name} stands beyond the map of {fight.title}.")
        check_veteran(Veteran(each.sheet, each.hp, each.wounds, each.effects))


def check_veteran(veteran: Veteran) -> None:
    gear.check_sheet(veteran.sheet)
    for effect in veteran.effects:
        if not 1 <= effect.tier <= TOP_TIER:
            raise BadInputError(f"A status has a tier from 1 to {TOP_TIER}, not {effect.tier}.")
        if effect.homemade is None:
            look_up(book().statuses, effect.status, "status")
        else:
            proofread(rule_of(effect), book())


def _is_of_this_fight(effect: Effect) -> bool:
    rule = rule_of(effect)
    marks = (
        bool(rule.of) and "source" in rule.takes and rule.until == "breather" and not rule.counts_as
    )
    bound = has_flag(effect, "held-fast") or effect.status in SEATS
    return bool(bound or rule.upkeep or rule.held_by or marks)


def _arrive(scene: Scene, veteran: Veteran) -> int:
    check_veteran(veteran)
    if len(scene.fight.combatants) == MOST_COMBATANTS:
        raise RefusedError(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    who = roster.create(scene, veteran.sheet, numbered=False)
    _take_up(scene, who, veteran)
    return who


def _take_up(scene: Scene, who: int, veteran: Veteran) -> None:
    pools = {"hp": veteran.hp, "wounds": veteran.wounds}
    scene.change(who, out=veteran.out, dead=veteran.dead, origin=veteran.origin, **pools)
    seats = (effect for effect in scene[who].effects if effect.status in SEATS)
    brought = (replace(effect, source=None) for effect in veteran.effects)
    effects.set_effects(scene, who, (*brought, *seats))
    clocks.refresh(scene, who)


def _put(scene: Scene, one: Combatant) -> None:
    scene.line_up(one if each.id == one.id else each for each in scene.fight.combatants)


def _renamed(fight: Fight, one: Combatant, sheet: Sheet) -> Combatant:
    """Thug 3 becomes Tough 3, unless that name is taken."""
    name = one.name.replace(one.sheet.name, sheet.name, 1)
    free = len(name) <= LONGEST_NAME and all(each.name != name for each in fight.combatants)
    return refitted(replace(one, name=name) if free else one, sheet)
