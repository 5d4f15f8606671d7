"""What goes from fight to fight: the party with its hurts, and what was prepared."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from tephra_desk.core.edits import with_edits
from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.wording import listed
from tephra_desk.table import order, roster
from tephra_desk.table.board import laying_out
from tephra_desk.table.by_hand import keep_looks
from tephra_desk.table.commands import Muster, NewFight, Refit
from tephra_desk.table.customs import Customs
from tephra_desk.table.profile import Profile
from tephra_desk.table.scene import Scene
from tephra_desk.table.state import Combatant, Fight, Veteran
from tephra_desk.table.terms import LARGEST_NUMBER, LONGEST_NAME, MOST_COMBATANTS

F = TypeVar("F", bound=Fight)
Game = type[Customs[Any]]


def new_fight(scene: Scene, command: NewFight) -> None:
    if scene.fight.combatants:
        raise RefusedError("This fight already has combatants.")
    prepared = command.prepared or type(scene.fight)()
    check_fight(prepared, type(scene))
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
        scene.surprise(who)


def muster(scene: Scene, command: Muster) -> None:
    """Brings in members of the party, or brings those who are here up to date."""
    here = {origin: scene.find(name) for origin, name in command.already.items()}
    arrivals = [_arrive(scene, each) for each in command.party if each.origin not in here]
    updated = [here[each.origin] for each in command.party if each.origin in here]
    for veteran in command.party:
        if veteran.origin in here:
            scene.check_veteran(veteran)
            _put(
                scene,
                _renamed(scene.fight, scene[here[veteran.origin]], veteran.sheet, type(scene)),
            )
            _take_up(scene, here[veteran.origin], veteran)
    laying_out.let_in(scene, arrivals)
    for ids, deed in ((arrivals, "brings in {}."), (updated, "brings {} up to date.")):
        if ids:
            scene.narrate(deed.format(listed(scene[who].name for who in ids)))
    if arrivals and scene.fight.running:
        roster.join_running_fight(scene, arrivals, needs_priority=True)


def refit(scene: Scene, command: Refit) -> None:
    for sheet in command.sheets.values():
        scene.check_sheet(sheet)
    before = scene.fight
    after = with_sheets(before, command.sheets, type(scene), command.were)
    changed: dict[str, list[tuple[Combatant, Combatant]]] = {}
    for old, new in zip(before.combatants, after.combatants, strict=True):
        if new != old:
            words = _differences(old.sheet, new.sheet, scene.maxima)
            changed.setdefault(words, []).append((old, new))
    for one in after.combatants:
        scene.check_sheet(one.sheet)
    if not changed:
        raise RefusedError("Every stat block here is already up to date.")
    scene.line_up(after.combatants)
    for words, pairs in changed.items():
        for old, _ in pairs:
            keep_looks(scene, old)
        living = [
            new.name + f" ({old.hp} → {new.hp} HP)" * (old.hp != new.hp)
            for old, new in pairs
            if not new.dead
        ]
        scene.narrate(
            f"brings the stat blocks of {listed(living) or 'the dead'} up to date: {words}."
        )


def _differences(old: Profile, new: Profile, maxima: tuple[str, ...]) -> str:
    """Numbers in full, and anything else by its heading."""
    numbers, others = [], []
    for name in type(new).__struct_fields__:
        had, got = getattr(old, name), getattr(new, name)
        word = name.upper() if name in ("hp", "ap") else name.replace("_", " ")
        if had != got and type(had) is type(got) is int:
            numbers.append(f"{'maximum ' * (name in maxima)}{word} {plain(had)} → {plain(got)}")
        elif had != got:
            others.append(word)
    return ", ".join(numbers + others)


def with_sheets(
    fight: F, sheets: Mapping[str, Profile], game: Game, were: Mapping[str, Profile] | None = None
) -> F:
    """Each combatant with the present sheet of its origin."""
    for one in fight.combatants:
        sheet = sheets.get(one.origin, one.sheet)
        if were and one.origin in were:
            sheet = _updated(one.sheet, were[one.origin], sheet, game)
        if sheet != one.sheet:
            new = _renamed(fight, one, sheet, game)
            fight = replace(
                fight, combatants=tuple(new if c is one else c for c in fight.combatants)
            )
    return fight


def _updated(own: Profile, old: Profile, new: Profile, game: Game) -> Profile:
    """What the narrator has added to a maximum stays on top of the new one."""
    maxima = {}
    for name in game.maxima:
        has, had, got = (getattr(each, name) for each in (own, old, new))
        if has > had:
            maxima[name] = min(got + has - had, LARGEST_NUMBER)
    return replace(with_edits(own, old, new), **maxima)


def as_new(fight: F, game: Game) -> F:
    """A played fight's NPCs, unhurt and with nobody's turn begun."""
    fresh = [
        replace(
            game.fresh(each.id, each.name, each.sheet),
            squad=each.squad,
            side=each.side,
            spot=each.spot,
        )
        for each in sorted(fight.combatants, key=lambda each: each.id)
        if not each.is_adventurer
    ]
    together = order.slots(replace(fight, combatants=tuple(fresh)))
    combatants = tuple(member for slot in together for member in slot)
    kept = {name: getattr(fight, name) for name in game.kept_for_a_rerun}
    return type(fight)(combatants=combatants, **kept)


def check_fight(fight: Fight, game: Game) -> None:
    """Raises `BadInputError` for a fight that the rules could not have made."""
    ids = {each.id for each in fight.combatants}
    names = {each.name for each in fight.combatants}
    links = {fight.active} | {each.handler for each in fight.combatants}
    distinct = len(ids) == len(names) == len(fight.combatants) <= MOST_COMBATANTS
    if not (distinct and links <= {None, *ids} and max(ids, default=0) <= fight.last_id):
        raise BadInputError(f"The combatants of {fight.title} contradict one another.")
    if fight.board:
        laying_out.check_board(fight.board)
    for each in fight.combatants:
        if each.spot and not (fight.board and each.spot.cell in fight.board.grid):
            raise BadInputError(f"{each.name} stands beyond the map of {fight.title}.")
    game.check_fight(fight)


def _arrive(scene: Scene, veteran: Veteran) -> int:
    scene.check_veteran(veteran)
    if len(scene.fight.combatants) == MOST_COMBATANTS:
        raise RefusedError(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    who = roster.create(scene, veteran.sheet, numbered=False)
    _take_up(scene, who, veteran)
    return who


def _take_up(scene: Scene, who: int, veteran: Veteran) -> None:
    scene.change(who, hp=veteran.hp, out=veteran.out, dead=veteran.dead, origin=veteran.origin)
    scene.take_up(who, veteran)


def _put(scene: Scene, one: Combatant) -> None:
    scene.line_up(one if each.id == one.id else each for each in scene.fight.combatants)


def _renamed(fight: Fight, one: Combatant, sheet: Profile, game: Game) -> Combatant:
    """Thug 3 becomes Tough 3, unless that name is taken."""
    name = one.name.replace(one.sheet.name, sheet.name, 1)
    free = len(name) <= LONGEST_NAME and all(each.name != name for each in fight.combatants)
    refitted: Combatant = game.refitted(replace(one, name=name) if free else one, sheet)
    return refitted
