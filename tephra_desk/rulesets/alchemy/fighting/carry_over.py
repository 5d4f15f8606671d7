"""How somebody comes into a fight: fresh, with another stat block, or with the last one's hurts."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.alchemy.area_names import FILLS, keeps
from tephra_desk.rulesets.alchemy.building import built
from tephra_desk.rulesets.alchemy.fighting import effects
from tephra_desk.rulesets.alchemy.fighting.scene import Scene
from tephra_desk.rulesets.alchemy.known import spells_of
from tephra_desk.rulesets.alchemy.proofreading import check_wording
from tephra_desk.rulesets.alchemy.sheet import Sheet, check_sheet
from tephra_desk.rulesets.alchemy.state import (
    AT_MERCY,
    FALLEN,
    ITS_USER,
    Combatant,
    Effect,
    Fight,
    Veteran,
)
from tephra_desk.rulesets.alchemy.vocabulary import Change, Damage

_CARRIED = ("mana", "armor_lost", "used", "progress", "tasks", "crew_lost", "opened")


def fresh(who: int, name: str, sheet: Sheet) -> Combatant:
    sheet = _built(sheet)
    return Combatant(id=who, name=name, sheet=sheet, hp=sheet.hp, mana=sheet.mana)


def refitted(old: Combatant, sheet: Sheet) -> Combatant:
    """The fallen stay down, and nobody else falls."""
    sheet = _built(sheet)
    hp = old.hp and max(old.hp + sheet.hp - old.sheet.hp, min(sheet.hp, 1))
    hp = hp if old.sheet.hp or old.has(*FALLEN) or old.dead else sheet.hp
    mana = max(old.mana + sheet.mana - old.sheet.mana, 0)
    worn = old.armor_lost * (sheet.armor == old.sheet.armor)
    return replace(old, sheet=sheet, hp=hp, mana=mana, armor_lost=worn)


def outlasting_the_fight(one: Combatant) -> tuple[Effect, ...]:
    """What has already burned or healed in this turn has spent that round."""
    kept = []
    for each in _taken_along(one, one.effects):
        if each.cause == ITS_USER:
            continue
        recurs = not each.rule.on and any(isinstance(v, Damage | Change) for v in each.rule.effects)
        if each.rounds and each.counting and recurs:
            kept += [replace(each, rounds=each.rounds - 1)] * (each.rounds > 1)
        elif each.rounds is not None or each.until in ("day", "ended"):
            kept.append(each)
    return effects.stop_counting(kept)


def veteran_of(one: Combatant) -> Veteran:
    """As the next fight will find them. Nobody there is a source any more, or alongside."""
    ally = one.sheet.ally or (one.is_ship and not one.is_adventurer)  # Its side is not kept.
    lasting = outlasting_the_fight(one)
    kept = (replace(each, source=None) for each in lasting if each.name not in AT_MERCY)
    return Veteran(
        sheet=replace(one.sheet, name=one.name, ally=ally),
        hp=one.hp,
        mana=one.mana,
        effects=tuple(kept),
        armor_lost=one.armor_lost,
        used={key: count for key, count in one.used.items() if key.startswith("day/")},
        progress=one.progress,
        tasks=one.tasks,
        crew_lost=one.crew_lost,
        opened=one.opened,
        out=one.out,
        dead=one.dead,
    )


def take_up(scene: Scene, who: int, veteran: Veteran) -> None:
    brought = tuple(
        replace(each, source=None) for each in _taken_along(scene[who], veteran.effects)
    )
    scene.change(who, effects=brought, **{name: getattr(veteran, name) for name in _CARRIED})


def check_veteran(veteran: Veteran) -> None:
    check_sheet(veteran.sheet)
    for effect in veteran.effects:
        check_wording(effect.rule)


def check_fight(fight: Fight) -> None:
    sources = {effect.source for each in fight.combatants for effect in each.effects}
    if not sources <= {None, *(each.id for each in fight.combatants)}:
        raise BadInputError(f"The combatants of {fight.title} contradict one another.")
    for one in fight.combatants:
        check_veteran(Veteran(sheet=one.sheet, hp=one.hp, effects=one.effects))


def _taken_along(one: Combatant, held: Iterable[Effect]) -> Iterator[Effect]:
    """An area stays where it was made, unless it is a spell that surrounds its caster."""
    for each in held:
        if FILLS not in each.rule.effects or any(
            keeps(each, spell.name) and not spell.range for spell in spells_of(one.sheet)
        ):
            yield each


def _built(sheet: Sheet) -> Sheet:
    """The same object where nothing changes, so that copies share their kit."""
    made = built(sheet)
    return sheet if made == sheet else made
