"""Whom a power reaches, on the map and without one."""

from collections.abc import Sequence

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.grid import Cell
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.alchemy.commands import Cast, Use
from tephra_desk.rulesets.alchemy.fighting import numbers, paying
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene, in_feet, in_yards
from tephra_desk.rulesets.alchemy.vocabulary import Change, Cure, Damage, Modify, Move, Power
from tephra_desk.table.board.marks import Area, Spot
from tephra_desk.table.board.sight import cover_of
from tephra_desk.table.board.survey import caught_in


def declared(
    scene: Scene, who: int, power: Power, command: Cast | Use, moment: Moment
) -> list[int]:
    """The targets that a command names or implies."""
    named = scene.living_among(command.target) if command.target else []
    if power.target == "self":
        return [who]
    if power.target in ("other", "chosen"):
        if not (named or is_kind(power)):
            raise RefusedError(f"Say whom {power.name} is for.")
        most = max(numbers.amount(power.targets, scene[who], moment, power.name), 1)
        if len(named) > most:
            scene.forbid(f"{power.name} takes in {counted(most, 'target')}, not {len(named)}.")
        distance = command.distance if isinstance(command, Cast) else None
        for target in named:
            check_reach(scene, who, target, power.name, power.range, distance)
        return named or [who]
    if command.centre is not None:
        return _about(scene, who, power, command.centre)
    if named:
        return named
    spot, placed = scene[who].spot, power.range or paying.is_consumable(scene[who], power)
    if not (placed or power.cone) and (power.target != "everyone" or (spot and scene.survey)):
        return around(scene, who, power, who)
    scene.forbid(f"Say who is caught in {power.name}.")
    return []


def found(scene: Scene, who: int, power: Power, moment: Moment) -> list[int]:
    """The targets of a stunt, a reaction or a mishap, which no command names."""
    if power.target == "self":
        return [who]
    if power.target == "other":
        return [] if moment.other is None else [moment.other]
    if moves_either(power) and moment.other not in (None, who):
        both = [each for each in (moment.other, who) if each is not None]
        return [pick(scene, who, power.name, both)]
    if power.target != "chosen" and not power.range:
        return around(scene, who, power, who)
    one = scene[who]
    near = [other for other in candidates(scene, who, power.range) if not is_kind(power)]
    friends = [c.id for c in scene.fight.combatants if c.in_play and not c.is_against(one)]
    order = sorted(near, key=lambda other: other != moment.other) if near else []
    order += sorted(friends, key=lambda other: other == who) if is_kind(power) else [who]
    chosen = pick(scene, who, power.name, order)
    return [chosen] if power.target == "chosen" else around(scene, who, power, chosen)


def candidates(scene: Scene, who: int, yards: int, *, of: int | None = None) -> list[int]:
    """Others who are not known to be too far from `of`, by default the user. Likeliest first."""
    one, centre = scene[who], who if of is None else of
    others = (each for each in scene.fight.combatants if each.in_play and each.id != who)
    near = [c for c in others if not yards or (scene.yards(centre, c.id) or 0) <= yards]
    near.sort(key=lambda c: (not c.is_against(one), c.is_ship != one.is_ship, not c.hp))
    return [c.id for c in near]


def besides(scene: Scene, who: int, struck: Sequence[int], yards: int, reach: int) -> list[int]:
    """Within `yards` of the first one struck, the likeliest first. Never only the wrong side."""
    one, first = scene[who], scene[struck[0]]
    reach = reach and max(reach, scene.yards(who, first.id) or 0)  # The narrator may have ruled so.
    near = [
        scene[each]
        for each in candidates(scene, who, yards, of=first.id)
        if each not in struck and not (reach and (scene.yards(who, each) or 0) > reach)
        if cover_of(scene.survey, scene.fight, one, scene[each]) != "total"
    ]
    if all(c.allegiance != first.allegiance and not c.is_against(one) for c in near):
        return []
    near.sort(
        key=lambda c: (
            c.allegiance != first.allegiance,
            c.is_ship != first.is_ship,
            not c.hp,
            scene.yards(first.id, c.id) or 0,
        )
    )
    return [c.id for c in near]


def pick(scene: Scene, who: int, name: str, among: list[int]) -> int:
    names = [scene[each].name for each in among]
    return scene.find(scene.picks(who, f"{name} target", f"{name} on", names))


def check_reach(
    scene: Scene, who: int, target: int, name: str, yards: int, distance: int | None
) -> None:
    apart = scene.yards(who, target) if distance is None else distance
    if yards and apart is not None and apart > yards:
        far = f"{scene[target].name} is {apart} yards away"
        scene.forbid(f"{far}, and {name} reaches {counted(yards, 'yard')}.")
    if cover_of(scene.survey, scene.fight, scene[who], scene[target]) == "total":
        scene.forbid(f"{scene[target].name} is out of {scene[who].name}'s sight.")


def moves_either(power: Power) -> bool:
    """Whether it is a stunt that moves its user or the one who was hit, as Skirmish does."""
    moves = any(isinstance(verb, Move) for verb in power.effects)
    return moves and power.use == "stunt" and power.target == "chosen" and not power.range


def named_in_log(scene: Scene, who: int, power: Power, targets: Sequence[int]) -> str:
    """Such as " on Ada and Bo". The user is named only if caught, or one among several."""
    is_plain = list(targets) == [who] and power.target != "everyone"
    return f" on {listed(scene[each].name for each in targets)}" if targets and not is_plain else ""


def is_kind(power: Power) -> bool:
    """Whether it is plainly meant for a friend."""
    harms = power.resist or any(isinstance(verb, Damage) for verb in power.effects)
    helps = (isinstance(verb, Change | Cure | Modify) for verb in power.effects)
    return not harms and any(helps)


def _about(scene: Scene, who: int, power: Power, centre: Cell) -> list[int]:
    survey, spot = scene.survey, scene[who].spot
    if survey is None or centre not in survey.grid:
        raise RefusedError("That is off the map.")
    if power.cone:
        raise RefusedError(f"{power.name} is a cone: say who is caught in it.")
    apart = in_yards(survey.distance(spot, Spot(centre))) if spot else 0
    if power.range and apart > power.range:
        scene.forbid(f"That is {apart} yards away, and {power.name} reaches {power.range}.")
    caught = caught_in(survey, scene.fight, Area("blast", centre, in_feet(power.area)))
    return [each.id for each in caught if fits(scene, who, power, each.id)]


def around(scene: Scene, who: int, power: Power, centre: int) -> list[int]:
    """Without a map, a side is taken to be near, and the narrator says who else is."""

    def is_near(other: int) -> bool:
        if other == centre or not power.area:
            return True
        if (apart := scene.yards(centre, other)) is not None:
            return apart <= power.area
        return power.target != "everyone" or scene.fact(other, f"caught in {power.name}")

    spared = who if power.target == "everyone" and centre == who else None
    present = (each.id for each in scene.fight.combatants if each.in_play and each.id != spared)
    return [other for other in present if fits(scene, who, power, other) and is_near(other)]


def fits(scene: Scene, who: int, power: Power, other: int) -> bool:
    if power.target == "allies":
        return scene[other].allegiance == scene[who].allegiance
    return power.target != "foes" or scene[other].is_against(scene[who])
