"""The narrator is always right: setting numbers and stat blocks by hand."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.table import order, roster
from tephra_desk.table.audience import is_seen
from tephra_desk.table.commands import Edit, Set
from tephra_desk.table.scene import Scene
from tephra_desk.table.state import Combatant

_STATES = {
    "hidden": ("shown to the players", "hidden from the players"),
    "out": ("back in the fight", "out of the fight"),
    "dead": ("alive", "dead"),
}
_BEFORE_A_FIGHT = _STATES | {"out": ("present", "absent")}
_ON_ARRIVAL = _STATES | {"out": ("arrived", "out of the fight")}
_SIDES = {"ally": "an ally", "neutral": "neutral", "foe": "a foe"}


def set_numbers(scene: Scene, command: Set) -> None:
    before = scene.fight
    for who in scene.find_all(command.target):
        old = scene[who]
        pools = scene.set_pools(who, command)
        keep_looks(scene, old)
        if command.true_looks and scene[who].looks:
            scene.change(who, looks=0)
            scene.narrate(f"lets the players see how {old.name} really is.")
        if command.priority is not None and command.priority != old.priority:
            for member in order.slot_of(scene.fight, who):
                scene.change(member.id, priority=command.priority)
            order.place_by_priority(scene, who)
        states = {name: getattr(command, name) for name in _STATES}
        scene.change(who, **{name: value for name, value in states.items() if value is not None})
        if command.out is False:
            scene.change(who, arrives=None)
        if command.side and command.side != old.allegiance:
            scene.change(who, side=command.side)
        _tell(scene, old, [*pools, (scene.priority_word, old.priority, scene[who].priority)])
        if (died := scene[who].dead and not old.dead) or scene[who].out:
            scene.leave(who, died=died)
    if scene.fight == before:
        raise RefusedError("That changes nothing.")
    if scene.fight.running:
        roster.welcome_back(scene, [each.id for each in before.combatants if not each.in_play])


def edit(scene: Scene, command: Edit) -> None:
    """Damage taken stays taken. A new name renames only a lone target."""
    sheet, targets = command.sheet, scene.find_all(command.target)
    scene.check_sheet(sheet)
    for who in targets:
        old = scene[who]
        renamed = len(targets) == 1 and sheet.name != old.sheet.name
        name = sheet.name.strip() if renamed else old.name
        if name != old.name and any(each.name == name for each in scene.fight.combatants):
            raise RefusedError(f"Somebody else is already called {name}.")
        new = scene.refitted(replace(old, name=name), sheet)
        scene.line_up(new if each.id == who else each for each in scene.fight.combatants)
        keep_looks(scene, old)
        now = f", now {name}" if name != old.name else ""
        scene.narrate(f"edits the stat block of {old.name}{now}.")


def keep_looks(scene: Scene, old: Combatant) -> None:
    """What the narrator adds to an NPC by hand does not show, unless it corrects a slip."""
    new = scene[old.id]
    shown, true = scene.apparent_health(old), scene.apparent_health(replace(new, looks=0))
    touched = (new.hp, new.looks) != (old.hp, old.looks)
    touched = touched or true != scene.apparent_health(replace(old, looks=0))
    if not (scene.fight.running and touched and shown > true) or old.is_played:
        return
    back_to_full = true == 0 and new.sheet == old.sheet
    title = f"The players see {new.name} look better"
    seen = scene.decides(old.id, "shows", title, "", default=back_to_full, kind="fact")
    scene.change(old.id, looks=0 if seen else shown)


def _tell(scene: Scene, old: Combatant, pools: list[tuple[str, int | None, int | None]]) -> None:
    def shown(number: int | None) -> str:
        return "none" if number is None else plain(number)

    new = scene[old.id]
    numbers = [f"{shown(was)} → {shown(now)} {name}" for name, was, now in pools if was != now]
    wording = _ON_ARRIVAL if old.is_waiting else _STATES
    states = [
        words[getattr(new, name)]
        for name, words in (_BEFORE_A_FIGHT if scene.fight.phase == "set-up" else wording).items()
        if getattr(old, name) != getattr(new, name)
    ]
    if (
        old.hidden
        and not new.hidden
        and not is_seen(replace(new, arrives=None, out=False), scene.survey)
    ):
        states.append("but still under fog")
    states += [_SIDES[new.allegiance]] * (new.allegiance != old.allegiance)
    if words := ", ".join(numbers + states):
        scene.narrate(f"sets {old.name}: {words}." if numbers else f"marks {old.name} as {words}.")
