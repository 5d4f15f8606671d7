"""Statuses and cover in words, for the log and the panels alike."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import limbs
from tephra_desk.rulesets.tephra.crafts.hazard_places import WATCH, mark_of
from tephra_desk.rulesets.tephra.influences import granted_by, has_flag, lost_parts, rule_of
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Cover, Effect, Fight, find_status
from tephra_desk.rulesets.tephra.terms import Until
from tephra_desk.rulesets.tephra.values import plain_value
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    AddStatus,
    EndStatus,
    Flag,
    Modify,
    Resource,
    Rule,
    Strike,
    Trigger,
    Verb,
)
from tephra_desk.rulesets.tephra.wielded import Arm, Item

_SENSES = ("sight", "hearing", "bearings")
UNTIL_WORDS: dict[Until, str] = {
    "breather": "until a breather",
    "downtime": "until downtime",
    "removed": "until removed",
}
_ENDS: dict[Trigger, str] = {
    "attack": "they attack",
    "attacking": "they attack",
    "attacked": "they are attacked",
    "blast": "a blast comes",
    "dived": "they dive",
    "falling": "they fall",
    "fight-start": "a fight starts",
    "move": "they move",
    "moved": "they move",
    "pushed": "they are pushed",
    "refresh": "their turn ends",
    "spent": "they spend a point",
    "turn-end": "their turn ends",
    "turn-start": "their turn begins",
}
_SOURCES_ENDS: dict[Trigger, str] = {
    "death": "dies",
    "dived": "dives",
    "moved": "moves",
    "pushed": "is pushed",
    "turn-start": "begins a turn",
}
_WITH_ANY_TURN = EndStatus(on="turn-end", whose="anyone")
# Statuses whose amount is a count of points, and what runs it down.
_RUN_DOWN = {
    "burning-inside": "spent or forgone",
    "contorted": "spent or forgone",
    "heavy-push": "taken",
}


def points_left(effect: Effect) -> int:
    """The points that would end it; 0 if none can."""
    rule = rule_of(effect)
    if rule.eased_per_point:
        return -(-effect.amount // rule.eased_per_point)
    cost = plain_value(rule.ap_to_end, effect)
    return max(cost - effect.paid, 1) if cost else 0


def effect_title(effect: Effect) -> str:
    """Such as "Bleeding 4", "Fear tier 2" or "Sprained left arm"."""
    rule = rule_of(effect)
    title = rule.name
    if rule.limb and effect.part:
        named_for_limb = title.endswith(rule.limb)
        title = (
            title.replace(rule.limb, effect.part) if named_for_limb else f"{title}, {effect.part}"
        )
    if "tier" in rule.takes:
        title += f" tier {effect.tier}"
    if not effect.amount:
        return title
    if effect.status in _RUN_DOWN:
        return f"{title} ({effect.amount} AP left)"
    return f"{title} {effect.amount}"


def effect_chip(effect: Effect) -> str:
    """The title with what is left of it, as short as can be read at a glance."""
    if has_flag(effect, "dying") and effect.turns is not None:
        last = effect.turns == 1 and effect.counting
        return "Dies this turn" if last else f"Dies in {counted(effect.turns, 'turn')}"
    title = effect_title(effect)
    if effect.turns is not None:
        return f"{title} · {effect.turns}"
    left = points_left(effect)
    return f"{title} · {left} AP" if left and not effect.amount else title


def effect_summary(bearer: Combatant, effect: Effect) -> str:
    """Of a part that a prosthetic replaces, only what its loss still costs."""
    rule, fitted = rule_of(effect), limbs.replaced(bearer)
    if not limbs.stands_in(rule, effect.part, fitted):
        return rule.summary
    left = limbs.remainder(rule, effect.part, fitted).effects
    wounds = sum(plain_value(verb.by, effect) for verb in left if isinstance(verb, Modify))
    handless = ", but has no hand: nothing two-handed" * any(isinstance(v, Flag) for v in left)
    return f"{signed(wounds)} maximum wounds. A prosthetic stands in{handless}."


def effect_end(effect: Effect, source: Combatant | None = None, hazard: str = "") -> str:
    if rule_of(effect).held_by == WATCH:
        return f"until clear of {hazard or 'it'}"
    if upkeep := rule_of(effect).upkeep:
        return f"for {upkeep} AP a turn"
    if _WITH_ANY_TURN in rule_of(effect).effects:
        return "until the present turn ends"
    if effect.turns is None and effect.amount and effect.status in _RUN_DOWN:
        return f"until its points are {_RUN_DOWN[effect.status]}"
    if effect.turns is None and any(_owes_points(verb) for verb in rule_of(effect).effects):
        return "until their pool is full again"
    if effect.turns is None and (ends := _early_ends(effect, source)):
        return f"until {listed(ends, 'or')}"
    if effect.turns is None:
        left = points_left(effect)
        return f"{left} AP to end" if left else UNTIL_WORDS[effect.until]
    if effect.turns > 1:
        return f"{effect.turns} turns left"
    return f"until the end of {'this' if effect.counting else 'their next'} turn"


def effect_details(fight: Fight, bearer: Combatant, effect: Effect) -> str:
    rule = rule_of(effect)
    source = fight.get(effect.source)
    around = (h.name for h in fight.hazards if mark_of(fight, h, bearer.id) == effect.status)
    notes = [effect_end(effect, source, listed(around))]
    if source:
        notes.append(f"from {source.name}")
    if rule.healing_to_end > 1:
        notes.append(f"{rule.healing_to_end - effect.paid} healing needed")
    if rule.page:
        notes.append(f"p. {rule.page}")
    return capital(" · ".join(notes))


def injury_words(rule: Rule, damage: int) -> str:
    """Its summary, with the turns that this blow comes to in place of their rate."""
    words = rule.summary
    for verb in rule.effects:
        if isinstance(verb, AddStatus) and verb.damage_per_turn:
            turns = counted(verb.turns_for(damage), "turn")
            words = words.replace(f"a turn per {verb.damage_per_turn} damage", f"for {turns}")
    return words


def points_in_hand(bearer: Combatant) -> str:
    return "" if bearer.is_vehicle else f"{bearer.ap} of {bearer.sheet.ap} AP"


def missed(bearer: Combatant, ended: Iterable[Effect]) -> list[Effect]:
    """Of what has just ended, that whose going makes a difference."""
    return [each for each in ended if not (rule_of(each).quiet or _is_outdone(bearer, each))]


def _is_outdone(bearer: Combatant, ended: Effect) -> bool:
    rule = rule_of(ended)
    if rule.limb not in ("", "any") and ended.part in lost_parts(bearer):
        return True
    eased = _grouped_penalties(ended)
    for effect in bearer.effects:
        standing = _grouped_penalties(effect)
        as_bad = eased and all(standing.get(group, 0) <= by for group, by in eased.items())
        if as_bad or rule_of(effect).counts_as == ended.status:
            return True
    return False


def _grouped_penalties(effect: Effect) -> dict[str, int]:
    """Of each group, only the worst counts."""
    return {
        verb.group: verb.by
        for verb in rule_of(effect).effects
        if isinstance(verb, Modify) and verb.group in _SENSES and isinstance(verb.by, int)
    }


def shown_effects(bearer: Combatant) -> list[Effect]:
    return [effect for effect in bearer.effects if not rule_of(effect).quiet]


def cost_words(ability: Ability) -> str:
    as_attack = any(isinstance(v, Strike) and v.cost == "weapon" for v in ability.effects)
    usual = "as an attack" + f" +{ability.cost} AP" * bool(ability.cost)
    return ability.cost_words or (usual if as_attack else f"{ability.cost} AP")


def ability_terms(ability: Ability) -> str:
    """Such as "attack +1 AP" or "reflex · 2 AP"."""
    words = {
        "passive": "",
        "stance": "stance",
        "attack-option": f"attack +{ability.cost} AP",
        "action": f"{'reflex · ' * ability.reflexive}{cost_words(ability)}",
        "reaction": f"reflex · {cost_words(ability)}",
    }
    return words[ability.activation]


def kind_of(sheet: Sheet) -> str:
    """Such as "Human duelist · level 3"."""
    role = capital(sheet.role) + ", an ally" * (sheet.ally and sheet.role != "adventurer")
    return (sheet.description or role) + f" · level {sheet.level}" * bool(sheet.level)


def cover_title(cover: Cover) -> str:
    if cover.hiding:
        return "Hiding"
    degree = "total" if cover.total else cover.degree
    return "" if degree == "none" else f"{degree.capitalize()} cover"


def gear_title(item: Item) -> str:
    """What is amiss with it, if anything is."""
    place = item.carried.place
    if place in ("dropped", "broken"):
        return f"{place.capitalize()} {item.label}"
    return "Unready" if isinstance(item, Arm) and item.is_empty and place == "held" else ""


def _early_ends(effect: Effect, source: Combatant | None) -> list[str]:
    """What ends it without a breather."""
    rule = rule_of(effect)
    ends = [_ENDS[trigger] for trigger in rule.ends_on if trigger in _ENDS]
    ends += ["they stand"] * ("stand" in granted_by(effect))
    theirs = [
        _SOURCES_ENDS[verb.on]
        for verb in rule.effects
        if verb.on in _SOURCES_ENDS
        and verb == EndStatus(on=verb.on, whose="others", when=("subject is marked",))
    ]
    if theirs:
        ends.append(f"{source.name if source else 'its target'} {listed(theirs, 'or')}")
    if rule.held_by and not points_left(effect):
        cause = book().statuses.get(rule.held_by)
        ends.append(f"{cause.name if cause else rule.held_by} ends")
    return list(dict.fromkeys(ends))


def effect_gained(bearer: Combatant, effect: Effect, source: Combatant | None) -> str:
    """For the log, before it lands. What adds up gives the new total."""
    title = effect_title(effect)
    had = find_status(bearer, effect.status) if rule_of(effect).adds_up else None
    if had and had.amount:
        effect = replace(effect, amount=had.amount + effect.amount)
        title += f", making {effect.amount}"
    return f"gains {title}, {effect_end(effect, source)}."


def _owes_points(verb: Verb) -> bool:
    return isinstance(verb, Resource) and verb.change == "owe-points"
