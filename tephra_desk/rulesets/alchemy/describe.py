"""A combatant's pools, numbers, actions and conditions in words, for the log and the panels."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.modifiers import Explained, signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.alchemy.arms import Arm
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.fighting import actions, numbers
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.state import DYING, ITS_USER, Combatant, Effect, Fight
from tephra_desk.rulesets.alchemy.vocabulary import Damage, Flag, Modify
from tephra_desk.rulesets.alchemy.wording import UNTIL_WORDS, check_text, effect_text

HEALTH = ("Fresh", "Hurt", "Bloodied", "Badly hurt", "Down")


class Pool(Struct, frozen=True):
    name: str
    now: int
    most: Explained
    spare: int = 0

    def __str__(self) -> str:
        return f"{self.now} of {self.most.value} {self.name}" + f" +{self.spare}" * bool(self.spare)


def health_word(one: Combatant) -> str:
    return "Structure" if one.is_ship else "Health"


def pools(one: Combatant) -> list[Pool]:
    """Health or Structure first; then mana and crew, where it has any."""
    found = [Pool(health_word(one), one.hp, numbers.max_health(one), one.spare_hp)]
    if (mana := numbers.max_mana(one)).value or one.spare_mana:
        found.append(Pool("mana", one.mana, mana, one.spare_mana))
    if ship := one.sheet.ship:
        found.append(Pool("crew", one.crew, Explained(ship.crew, ())))
    return found


def figures(one: Combatant) -> dict[str, Explained]:
    """By heading, with all that now lies on it."""
    kit, armor, speed = kit_of(one.sheet), numbers.armor(one), numbers.speed(one)
    if one.is_wreck:
        speed = Explained(0, ("0 while disabled or destroyed",))
    if one.is_ship:
        return {"Defense": numbers.dodge(one), "Hull Resistance": armor, "Speed": speed}
    found = {"Parry": numbers.parry(one), "Dodge": numbers.dodge(one), "Armor": armor}
    found |= {"Notice": numbers.notice(one), "Speed": speed}
    if (flight := numbers.speed(one, Moment(flying=True))).value:
        found["Flight"] = flight
    if one.sheet.mana:
        found[kit.figures.spellpower_name] = numbers.spellpower(one)
    return found


def actions_left(one: Combatant) -> tuple[int, int]:
    """Major, and minor."""
    return actions.left(one)


def actions_in_hand(one: Combatant) -> str:
    """Such as "1 major and 1 minor"."""
    named = zip(actions.left(one), ("major", "minor"), strict=True)
    return listed(f"{count} {kind}" for count, kind in named if count) or "no actions"


def shots_left(one: Combatant, arm: Arm) -> int | None:
    """None for a weapon that is never loaded."""
    return max(arm.kind.magazine - one.fired.get(arm.name, 0), 0) if arm.kind.reload else None


def guns_loaded(one: Combatant) -> dict[str, int]:
    """Of a ship, by kind."""
    kinds, mounted = kit_of(one.sheet).content.ship_guns, one.sheet.ship and one.sheet.ship.guns
    return {
        name: max(min(count, count * kinds[name].magazine - one.fired.get(name, 0)), 0)
        for name, count in (mounted or {}).items()
    }


def shots_aboard(one: Combatant) -> dict[str, int]:
    """Of a ship, by kind of ammunition."""
    kinds, ship = kit_of(one.sheet).content.ship_ammunition, one.sheet.ship
    return {
        name: max(units * kinds[name].shots - one.opened.get(name, 0), 0)
        for name, units in (ship.ammunition if ship else {}).items()
    }


def effect_title(effect: Effect) -> str:
    return effect.name


def effect_chip(effect: Effect) -> str:
    """The title with what is left of it, as short as can be read at a glance."""
    if effect.rounds is None:
        return effect.name
    if effect.condition and effect.name == DYING:
        last = effect.rounds == 1 and effect.counting
        return "Dies this turn" if last else f"Dies in {counted(effect.rounds, 'round')}"
    return f"{effect.name} · {effect.rounds}"


def effect_end(effect: Effect) -> str:
    if effect.is_of_an_area:
        return "while in its area"
    if effect.cause == ITS_USER:
        return "through its user's next turn"
    if effect.rounds is None:
        return UNTIL_WORDS[effect.until]
    if effect.rounds > 1:
        return f"for {effect.rounds} rounds"
    return f"through {'this' if effect.counting else 'their next'} turn"


def effect_changes(effect: Effect) -> str:
    """Such as "+2 defense"; empty where it is more than plain numbers."""
    sums = Counter[tuple[tuple[str, ...], tuple[str, ...]]]()
    for verb in effect.rule.effects:
        if isinstance(verb, Modify) and isinstance(verb.by, int) and verb.by:
            sums[verb.stats, verb.when] += verb.by
    return ", ".join(_change(stats, when, by) for (stats, when), by in sums.items())


def _change(stats: tuple[str, ...], when: tuple[str, ...], by: int) -> str:
    if stats == ("spell-shield",):
        return f"{by} Health"
    if stats == ("tests",) and "resisting" in when:
        arcana = (each.removeprefix("arcana ") for each in when if each.startswith("arcana "))
        what = "".join(f" {listed(each.split('|'), 'or')} spells" for each in arcana)
        return f"{signed(by)} to resist{what or ' spells' * ('spell' in when)}"
    kind = "".join(f"{each} " for each in when if each in ("melee", "ranged"))
    tests = (each.removeprefix("test ") for each in when if each.startswith("test "))
    kind += "".join(f"{listed(each.split('|'), 'or')} " for each in tests)
    return f"{signed(by)} {kind}{listed(stat.replace('-', ' ') for stat in stats)}"


def effect_rule(effect: Effect) -> str:
    """What it does. Of a spell or a dose that has struck, only what is still to come."""
    power, rule = book().spells.get(effect.name) or book().consumables.get(effect.name), effect.rule
    struck = power and any(isinstance(verb, Damage) for verb in power.effects)
    if not struck or effect.condition or rule.on:
        return rule.summary
    changes = effect_changes(effect)
    parts = [changes]
    for verb in rule.effects:
        if isinstance(verb, Damage):
            each = effect_text(replace(verb, amount=str(verb.amount).removesuffix("+0")))
            parts.append(f"{each} each round, which the desk deals")
        elif verb == Flag(rule="cumulative"):
            parts.append("worse with each failed resist")
        elif not (changes and isinstance(verb, Modify) and verb.by):
            parts.append(effect_text(verb))
    said = capital(", ".join(filter(None, parts)))
    return f"{said}." + f" Resist: {check_text(rule.resist)}." * bool(rule.resist)


def effect_details(fight: Fight, effect: Effect) -> str:
    """Its end and its source. What it does is `effect_rule`."""
    source = fight.get(effect.source)
    notes = (effect_changes(effect), effect_end(effect), effect.cause * effect.condition)
    return capital(" · ".join(filter(None, (*notes, f"from {source.name}" if source else ""))))


def shown_effects(one: Combatant) -> list[Effect]:
    return list(one.effects)


def apparent_health(one: Combatant) -> int:
    """A place in `HEALTH`."""
    most = numbers.max_health(one).value
    signs = (one.hp < most, 2 * one.hp <= most, 4 * one.hp <= most, not one.hp)
    return max(one.looks, sum(signs))


def kind_of(sheet: Sheet) -> str:
    """Such as "Dwarf Fighter · level 3"."""
    role = capital(sheet.role) + ", an ally" * (sheet.ally and sheet.role != "adventurer")
    made = sheet.build and f"{sheet.build.race} {sheet.build.character_class}"
    ship = sheet.ship and f"Size {sheet.ship.size} ship"
    return (sheet.description or made or ship or role) + f" · level {sheet.level}" * bool(
        sheet.level
    )
