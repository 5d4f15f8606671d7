"""A combatant's numbers as they are now, each with its reasons."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tephra_desk.core.modifiers import Explained, Modifier, total
from tephra_desk.rulesets.tephra.book import Armor, book, side_of
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.crafts.armament import armor_is_on
from tephra_desk.rulesets.tephra.influences import CALM, bearing_on, gunner_of, may_bear
from tephra_desk.rulesets.tephra.moments import AT_REST, Moment
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field
from tephra_desk.rulesets.tephra.terms import ARMOR_SIZES, ATTRIBUTES, COMBAT_STATS
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import Dice, Ignore, Modify, Rule, Stat, StatusRule

SLOWEST = 5  # Anybody can crawl (p. 23).
SIGHT = "sight"

Grouped = tuple[str, Modifier]


class Bearing(Struct):
    """All that bears on one number."""

    modifiers: tuple[Modifier, ...] = ()
    suggestions: tuple[Modifier, ...] = ()  # Hang on something that only the narrator knows.
    shaping: list[tuple[Modify, str]] = []  # Scales and caps, with their labels.
    dice: list[tuple[Dice, Case]] = []


def on_roll(
    roller: Combatant,
    stat: str,
    field: Field,
    moment: Moment = AT_REST,
    more: Iterable[Grouped] = (),
) -> Bearing:
    """For a combat statistic, an attribute or a skill."""
    sheet = roller.sheet
    on_sheet = stat in COMBAT_STATS or stat in ATTRIBUTES
    own = Modifier(stat, sheet.bonus(stat) if on_sheet else sheet.skills.get(stat, 0))
    if stat in ("accuracy", "strike") and (gunner := gunner_of(roller, moment)):
        # The gunner's is the bonus that a specialty may replace.
        own, more = (
            Modifier(f"{gunner.name}'s {stat}", gunner.sheet.bonus(stat)),
            [("", own), *more],
        )
    if stat == "evade" and sheet.armor != "none":
        more = [("armor", Modifier(f"{sheet.armor} armor", _armor_felt(roller).evade)), *more]
    keys = [stat, "rolls"]
    keys += ["attributes"] if stat in ATTRIBUTES else [] if on_sheet else ["skills"]
    keys += ["resists"] * moment.resisting
    return _gather(roller, keys, field, moment, own, more)


def roll_modifiers(
    roller: Combatant,
    stat: str,
    field: Field,
    moment: Moment = AT_REST,
    more: Iterable[Grouped] = (),
) -> tuple[Modifier, ...]:
    return on_roll(roller, stat, field, moment, more).modifiers


def modifiers(bearer: Combatant, stat: Stat, moment: Moment = AT_REST) -> tuple[Modifier, ...]:
    if not may_bear(bearer, stat, moment):
        return ()
    return _gather(bearer, (stat,), CALM, moment, None, ()).modifiers


def causes_of(bearer: Combatant, stat: Stat, moment: Moment) -> list[str]:
    """The labels of whatever adds to a number, scales it or caps it."""
    return _labels(_gather(bearer, (stat,), CALM, moment, None, ()))


def _labels(found: Bearing) -> list[str]:
    labels = [each.label for each in found.modifiers if each.value]
    return list(dict.fromkeys(labels + [label for _, label in found.shaping]))


def adjusted(bearer: Combatant, stat: Stat, base: int, moment: Moment = AT_REST) -> int:
    """Never below 0."""
    if may_bear(bearer, stat, moment):
        found = _gather(bearer, (stat,), CALM, moment, None, ())
        base = _shaped(base + total(found.modifiers), found, [])
    return base if base > 0 else 0


def harm_taken(bearer: Combatant, amount: int, moment: Moment) -> tuple[int, str]:
    """With what changed it, in brackets. One gathering, so that no tier is rolled twice."""
    if not may_bear(bearer, "harm", moment):
        return max(amount, 0), ""
    found = _gather(bearer, ("harm",), CALM, moment, None, ())
    taken = max(_shaped(amount + total(found.modifiers), found, []), 0)
    causes = _labels(found) if taken != amount else []
    return taken, f" ({', '.join(causes)})" if causes else ""


def derived(
    bearer: Combatant,
    stat: Stat,
    base: int,
    field: Field = CALM,
    moment: Moment = AT_REST,
    more: Iterable[Grouped] = (),
) -> Explained:
    if field is CALM and not (more or may_bear(bearer, stat, moment)):
        return Explained(max(base, 0), (f"{base} on the stat block",))
    found = _gather(bearer, (stat,), field, moment, None, more)
    reasons = [f"{base} on the stat block", *map(str, found.modifiers)]
    value = _shaped(base + total(found.modifiers), found, reasons)
    return Explained(max(value, 0), tuple(reasons))


def _shaped(value: int, found: Bearing, reasons: list[str]) -> int:
    """Scaled and then capped, with a line added to `reasons` for each."""
    for verb, label in found.shaping:
        if verb.scale:
            value = value // 2 if verb.scale == "half" else value * 2
            reasons.append(f"{verb.scale}: {label}")
    for verb, label in found.shaping:
        if verb.cap is not None and value > verb.cap:
            value = verb.cap
            reasons.append(f"at most {verb.cap}: {label}")
    return value


def speed(
    mover: Combatant, field: Field, *, flying: bool = False, moment: Moment = AT_REST
) -> Explained:
    sheet = mover.sheet
    base = sheet.flight if flying else sheet.speed
    armor = [("armor", Modifier(f"{sheet.armor} armor", _armor_felt(mover).speed))]
    found = derived(
        mover, "flight" if flying else "speed", base, CALM if flying else field, moment, armor
    )
    if found.value < min(base, SLOWEST):
        return Explained(min(base, SLOWEST), (*found.reasons, f"never below {SLOWEST}"))
    return found


def max_hp(bearer: Combatant) -> Explained:
    return derived(bearer, "max-hp", bearer.sheet.hp)


def max_wounds(bearer: Combatant) -> Explained:
    return derived(bearer, "max-wounds", bearer.sheet.wounds)


def full_pool(bearer: Combatant, moment: Moment = AT_REST) -> Explained:
    """The points that a refresh gives."""
    return derived(bearer, "ap", bearer.sheet.ap, CALM, moment)


def soak_class(defender: Combatant, moment: Moment = AT_REST) -> int:
    sheet = defender.sheet
    worn = book().armor[sheet.armor].soak if sheet.soak is None else sheet.soak
    useless = sheet.armor != "none" and not armor_is_on(defender)
    return adjusted(defender, "soak-class", 0 if useless else worn, moment)


def armor_name(defender: Combatant) -> str:
    sheet = defender.sheet
    if sheet.armor != "none":
        return f"{sheet.armor} armor"
    if defender.is_vehicle:
        return "hull"
    if not soak_class(defender):
        return "no armor"
    return "plating" if sheet.machine else "natural armor"


def label_of(rule: Rule, effect: Effect) -> str:
    """Statuses are in lower case; abilities keep their names."""
    name = (
        rule.name.lower() if effect.status in book().statuses or type(rule) is Rule else rule.name
    )
    of_the_body = isinstance(rule, StatusRule) and not rule.limb  # Though a limb's wound caused it.
    side = None if of_the_body else side_of(effect.part)
    return f"{name} ({side})" if side else name


def _armor_felt(wearer: Combatant) -> Armor:
    size = ARMOR_SIZES.index(wearer.sheet.armor)
    return book().armor[ARMOR_SIZES[max(size - adjusted(wearer, "armor-ease", 0), 0)]]


def _gather(
    bearer: Combatant,
    keys: Sequence[str],
    field: Field,
    moment: Moment,
    own: Modifier | None,
    more: Iterable[Grouped],
) -> Bearing:
    found, added, ignored = Bearing(), list(more), set[str]()
    for verb, case in bearing_on(bearer, keys, moment, field):
        if isinstance(verb, Ignore):
            ignored.update(verb.what)
        elif isinstance(verb, Dice):
            found.dice.append((verb, case))
        elif isinstance(verb, Modify) and (modifier := _modifier(verb, case)):
            if verb.only_if:
                found.suggestions += (
                    Modifier(f"{modifier.label}, if {verb.only_if}", modifier.value),
                )
            elif verb.instead:
                own = (
                    modifier
                    if not own or verb.instead == "always" or modifier.value > own.value
                    else own
                )
            else:
                group = verb.group and verb.group + (side_of(case.effect.part) or "")
                added.append((group, modifier))
                found.shaping += [(verb, modifier.label)] * bool(verb.scale or verb.cap is not None)
    every = [("own", own), *added] if own else added
    if ignored:
        every = [pair for pair in every if not _is_ignored(*pair, ignored)]
        found.shaping = [s for s in found.shaping if not s[1].startswith(tuple(ignored))]
    found.modifiers = _largest_of_each_group(every)
    return found


def _modifier(verb: Modify, case: Case) -> Modifier | None:
    try:
        return Modifier(label_of(case.rule, case.effect), value_of(verb.by, case))
    except UnknownWithoutPlayError:
        return None


def _is_ignored(group: str, modifier: Modifier, ignored: set[str]) -> bool:
    if modifier.value > 0:
        return "bonuses" in ignored or (group == "own" and "own" in ignored)
    return bool({"penalties", group} & ignored) or modifier.label.startswith(tuple(ignored))


def _largest_of_each_group(found: Iterable[Grouped]) -> tuple[Modifier, ...]:
    kept: dict[str | int, Modifier] = {}
    for place, (group, modifier) in enumerate(found):
        key = group or place
        if modifier.value and (key not in kept or abs(modifier.value) > abs(kept[key].value)):
            kept[key] = modifier
    return tuple(kept.values())
