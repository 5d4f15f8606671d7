"""A stat block in the book's layout, with live numbers that explain themselves."""

from msgspec.structs import replace
from PySide6.QtCore import QRect

from tephra_desk.core.modifiers import Modifier, explain, signed
from tephra_desk.core.wording import capital, tallied
from tephra_desk.gui import theme
from tephra_desk.gui.panels.stat_block import EDIT, Tile, draw_kind, draw_rule, draw_tiles, new_line
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.theme import Colour, px
from tephra_desk.gui.widgets.drawing import RIGHT, Drawing
from tephra_desk.rulesets.tephra import gear, numbers
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import wording
from tephra_desk.rulesets.tephra.crafts.armament import armor_is_on, armor_works
from tephra_desk.rulesets.tephra.crafts.articles import is_packed
from tephra_desk.rulesets.tephra.describe import ability_terms, kind_of
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.moments import AT_REST, Moment
from tephra_desk.rulesets.tephra.rewards import in_coins
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Field
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, TOP_TIER


def draw(drawing: Drawing, session: Session, one: Combatant, wide: int) -> None:
    field = session.fight.field
    _vitals(drawing, one, field, wide)
    _tiles(drawing, one, field, _idle_moment(session, one), wide)
    if session.workspace == "library":
        pools = f"{one.sheet.hp} hit points · {numbers.max_wounds(one).value} wounds"
        drawing.text(new_line(drawing, wide), pools, "bold", "text")
    for arm in gear.listed_arms(one):
        if not (one.is_vehicle and arm.label == gear.UNARMED):
            _weapon(drawing, one, arm, field, wide)
    _guard(drawing, one, wide)
    draw_rule(drawing, wide)
    _attributes(drawing, one, field, wide)
    _crafted(drawing, one, wide)
    _words(drawing, one, wide)
    if session.workspace != "play" or not one.is_adventurer:
        _belongings(drawing, one.sheet, wide)


def _idle_moment(session: Session, one: Combatant) -> Moment:
    """A machine's numbers are partly those of whoever works it."""
    if one.sheet.machine is None or session.fight.get(one.id) is None:
        return AT_REST
    from tephra_desk.rulesets.tephra.onlooker import moment_at_rest  # Start-up does without it.

    return moment_at_rest(session.fight, session.desk.house_rules, one)


def _by_tier(each: int) -> str:
    return " | ".join(str(each * tier) for tier in range(1, TOP_TIER + 1))


def _vitals(drawing: Drawing, one: Combatant, field: Field, wide: int) -> None:
    line = new_line(drawing, wide, 18)
    priority = explain(numbers.roll_modifiers(one, "priority", field))
    vitals = f"{one.sheet.ap} AP · priority {signed(priority.value)}"
    taken = drawing.text(line, vitals, "small", "dim", RIGHT)
    drawing.spot(line.adjusted(wide - taken, 0, 0, 0), ["Priority", *priority.reasons], EDIT)
    draw_kind(drawing, line, kind_of(one.sheet), taken)
    drawing.height += px(4)


def _tiles(drawing: Drawing, one: Combatant, field: Field, idle: Moment, wide: int) -> None:
    tiles: list[Tile] = []
    for stat in ("accuracy", "evade", "strike", "defense"):
        cover = book().cover[one.cover.degree].evade if stat == "evade" else 0
        more = [("", Modifier(f"{one.cover.degree} cover", cover))]
        found = explain(numbers.roll_modifiers(one, stat, field, replace(idle, stat=stat), more))
        tiles.append(
            (stat, signed(found.value), found.value != one.sheet.bonus(stat), found.reasons)
        )
    for label, flying in [("speed", False)] + [("flight", True)] * bool(one.sheet.flight):
        found = numbers.speed(one, field, flying=flying)
        base = one.sheet.flight if flying else one.sheet.speed
        tiles.append((label, str(found.value), found.value != base, found.reasons))
    draw_tiles(drawing, tiles, wide)


def _weapon(drawing: Drawing, one: Combatant, arm: Arm, field: Field, wide: int) -> None:
    moment = Moment(hands=arm.hands, arm=arm, attacking=True)
    line, damage = (
        new_line(drawing, wide),
        arm.damage_class(*numbers.modifiers(one, "damage-class", moment)),
    )
    cost = numbers.adjusted(one, "attack-cost", arm.cost, moment)
    trouble = gear.why_unusable(one, arm)
    ink: Colour = "dim" if trouble else "text"
    state = (
        arm.carried.place
        if arm.carried.place != "held"
        else "unready"
        if arm.is_empty
        else "useless"
    )
    notes = (f"{cost} AP", trouble and state, arm.carried.ammo)
    words = " · ".join([capital(arm.label), *filter(None, notes)])
    taken = drawing.text(line, _by_tier(damage.value), "bold", ink, RIGHT)
    drawing.text(line.adjusted(0, 0, -taken - px(8), 0), words, "plain", ink)
    about = [capital(", ".join([arm.weapon.kind, *arm.weapon.variants])), trouble or ""]
    for stat in ("accuracy",) if arm.rolls_once else ("accuracy", "strike"):
        more = [("", each) for each in arm.handling(stat, footing=one.is_in(gear.FOOTING))]
        found = explain(numbers.roll_modifiers(one, stat, field, moment, more))
        about.append(
            f"{capital(stat)} {signed(found.value)}"
            + f": {', '.join(found.reasons)}" * bool(found.reasons)
        )
    about.append(f"Damage class {damage.value}: {', '.join(damage.reasons)}")
    if not arm.is_melee or "throwing" in arm.weapon.variants:
        feet = numbers.adjusted(one, "range", arm.kind.range, moment)
        about.append(f"Range {feet} ft, then a step for each {arm.kind.increment}")
    if arm.rolls_once:
        points = numbers.adjusted(one, "ready-cost", arm.ready_cost(arm.barrels), moment)
        about.append(f"Readies for {max(points, 0)} AP")
    drawing.spot(line, [*about, arm.ammo.summary, f"p. {arm.kind.page}"], EDIT)


def _guard(drawing: Drawing, one: Combatant, wide: int) -> None:
    line, soak = new_line(drawing, wide), numbers.soak_class(one)
    armor = book().armor[one.sheet.armor]
    taken = drawing.text(line, _by_tier(soak), "bold", "text", RIGHT)
    name = numbers.armor_name(one)
    name = "casing" if name == "hide" and one.sheet.machine else name
    ruined = not one.sheet.armor_made.works or armor_is_on(one) != armor_works(one)
    words = f"{capital(name)}, soak" + " · broken" * (ruined and one.sheet.armor != "none")
    drawing.text(line.adjusted(0, 0, -taken, 0), words, "plain", "text")
    about = [f"Soak class {soak}, times the defense tier (p. 80)"]
    about += [f"Climbing and swimming {signed(armor.climb)} ft"] * bool(armor.climb)
    drawing.spot(line, about + [f"To put on: {armor.to_don}"] * bool(armor.to_don), EDIT)
    if held := gear.deflector(one):
        rule, line = book().deflectors[held.label], new_line(drawing, wide)
        trouble = gear.why_no_deflection(one, melee=True)
        ink: Colour = "dim" if trouble else "text"
        reach = "" if rule.ranged else " in melee"
        taken = drawing.text(line, f"+{rule.evade} evade", "bold", ink, RIGHT)
        state = "1 AP" if held.carried.place == "held" else held.carried.place
        words = f"Deflect{reach}, {held.label} · {state}"
        drawing.text(line.adjusted(0, 0, -taken, 0), words, "plain", ink)
        drawing.spot(line, [trouble or f"In the {held.carried.hand} hand (p. 81)"], EDIT)


def _attributes(drawing: Drawing, one: Combatant, field: Field, wide: int) -> None:
    line, x = new_line(drawing, wide, 19), 0
    for attribute in ATTRIBUTES:
        found = explain(numbers.roll_modifiers(one, attribute, field))
        words = f"{capital(attribute)} {signed(found.value)}"
        needed = theme.width(words, "small")
        if x + needed > wide:
            line, x = new_line(drawing, wide, 19), 0
        rect = QRect(x, line.y(), needed, line.height())
        drawing.text(
            rect, words, "small", "text" if found.value == one.sheet.bonus(attribute) else "brass"
        )
        drawing.spot(rect, [words, *found.reasons], EDIT)
        x += needed + px(9)
    drawing.height += px(3)


def _crafted(drawing: Drawing, one: Combatant, wide: int) -> None:
    for slot, article in wording.worth_listing(one.sheet):
        top, line = drawing.height, new_line(drawing, wide, 19)
        state, parts = (
            ", ".join(wording.state_of(article, slot, one.name)),
            wording.parts_of(article),
        )
        ink: Colour = "brass" if article.works and not is_packed(slot) else "dim"
        named = drawing.text(line, wording.title_of(article), "plain", ink)
        drawing.text(line.adjusted(named + px(8), 0, 0, 0), state, "small", "dim", RIGHT)
        if parts:
            drawing.paragraph(0, wide, ", ".join(parts), "small", "dim")
        about = [capital(state), *(f"{name}: {summary}" for name, summary in parts.items())]
        drawing.spot(QRect(0, top, wide, drawing.height - top), about)


def _words(drawing: Drawing, one: Combatant, wide: int) -> None:
    sheet = one.sheet
    if sheet.tactics:
        drawing.paragraph(0, wide, sheet.tactics, "plain", "text")
    if sheet.skills:
        skills = ", ".join(
            f"{capital(name)} {signed(value)}" for name, value in sheet.skills.items()
        )
        drawing.paragraph(0, wide, skills, "small", "dim")
    names = [(field, name) for field in ("specialties", "traits") for name in getattr(sheet, field)]
    others = []
    for field, name in dict.fromkeys(names):
        if ability := book().ability(sheet, field, name):
            top, drawing.height = drawing.height, drawing.height + px(3)
            line = new_line(drawing, wide, 17)
            taken = drawing.text(line, ability_terms(ability), "small", "dim", RIGHT)
            drawing.text(line.adjusted(0, 0, -taken - px(6), 0), name, "plain", "brass")
            drawing.paragraph(0, wide, ability.summary, "small", "dim")
            about = [
                f"{capital(ability.support)} · p. {ability.page}" if ability.page else "Homebrew"
            ]
            drawing.spot(QRect(0, top, wide, drawing.height - top), about)
        else:
            others.append(name)
    if others:
        drawing.paragraph(0, wide, ", ".join(others), "plain", "brass")
    if sheet.notes:
        drawing.height += px(3)
        drawing.paragraph(0, wide, sheet.notes, "small", "text")


def _belongings(drawing: Drawing, sheet: Sheet, wide: int) -> None:
    carried = [in_coins(sheet.money)] * bool(sheet.money) + tallied(sheet.gear)
    carried += wording.kits_of(sheet)
    lists = {"Carries": carried, "Augments learned": sheet.learned, "Stories": sheet.stories}
    for title, words in (lists | {"Tags": sheet.tags}).items():
        if words:
            drawing.paragraph(0, wide, f"{title}: {', '.join(words)}", "small", "dim")
