"""A fight on paper, to be run with a pencil."""

from collections.abc import Iterator

from tephra_desk.core.modifiers import plain, signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.gui.printing.flow import Flow
from tephra_desk.gui.printing.markup import bold, dotted, heading, paragraph, styled, table, text
from tephra_desk.gui.printing.stat_card import add_cards
from tephra_desk.rulesets.tephra import describe, gear, numbers
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cover import SOFT_COVER_PENALTY
from tephra_desk.rulesets.tephra.influences import rule_of
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field, Fight
from tephra_desk.rulesets.tephra.values import plain_value
from tephra_desk.rulesets.tephra.vocabulary import Modify, Rule
from tephra_desk.table.terms import TERRAINS
from tephra_desk.table.waves import arrival

_COLUMNS = {"Pri": 5, "Combatant": 22, "AP": 13, "Hit points": 20, "Wounds": 13, "Statuses": 27}
_WIDTHS = list(_COLUMNS.values())
_SPARE_ROWS = 2
_ROUNDS = 15
_BOX, _SPENT = "□", "■"


def add_fight(flow: Flow, fight: Fight, read_aloud: str, notes: str) -> None:
    flow.whole(
        heading(text(fight.title), "title")
        + paragraph(dotted(_surroundings(fight.field)), 14)
        + paragraph(_rounds(fight), 10)
    )
    if read_aloud.strip():
        flow.prose(heading("Read aloud"), text(read_aloud.strip()))
    header = table([[styled("label", name.upper()) for name in _COLUMNS]], _WIDTHS, "over")
    rows = [_row(fight, one) for one in fight.combatants]
    rows += [["", "&nbsp;<br>&nbsp;", "", "", "", ""]] * _SPARE_ROWS
    flow.rows(header, (table([cells], _WIDTHS, "pencil") for cells in rows))
    rules = {rule_of(e).name: rule_of(e).summary for one in fight.combatants for e in one.effects}
    if rules:
        lines = (f"{bold(text(name))}: {text(summary)}" for name, summary in sorted(rules.items()))
        flow.prose(heading("Statuses in play"), "".join(map(paragraph, lines)))
    if notes.strip():
        flow.prose(heading("Narrator's notes"), text(notes.strip()))
    add_cards(flow, list(_kinds(fight)))


def _penalty(rule: Rule, tier: int = 1) -> str:
    changes = (verb for verb in rule.effects if isinstance(verb, Modify))
    return ", ".join(
        f"{signed(plain_value(v.by, Effect('', tier)))} {listed(v.stats)}" for v in changes
    )


def _surroundings(field: Field) -> Iterator[str]:
    rules = book().surroundings
    light = rules.get(field.lighting)
    yield f"{bold(capital(light.name))}: {_penalty(light)}" if light else bold("Good light")
    ground, tier = bold(f"{capital(field.terrain)} terrain"), TERRAINS.index(field.terrain)
    yield f"{ground}: {_penalty(rules['terrain'], tier)}" if tier else ground
    if field.weather:
        more = counted(field.weather, "degree")
        yield f"{bold('Wind and rain')}: {more} more cover against ranged attacks"


def _rounds(fight: Fight) -> str:
    first = max(fight.round, 1)
    boxes = (f"{styled('boxes', _BOX)}&nbsp;{n}" for n in range(first, first + _ROUNDS))
    return "&nbsp;&nbsp; ".join([bold("Round"), *boxes])


def _row(fight: Fight, one: Combatant) -> list[str]:
    name = bold(text(one.name))
    name = f"<s>{name}</s>" if one.dead else name
    return [
        "" if one.priority is None else bold(plain(one.priority)),
        f"{name}<br>{styled('aside', dotted(map(text, _standing(fight, one))) or '&nbsp;')}",
        styled("boxes", _points(one)),
        _pool(one.hp, numbers.max_hp(one).value),
        _pool(one.wounds, numbers.max_wounds(one).value),
        styled("aside", "<br>".join(map(text, _condition(fight, one)))),
    ]


def _points(one: Combatant) -> str:
    spent = max(numbers.full_pool(one).value - one.ap, 0)
    return "\N{ZERO WIDTH SPACE}".join(_SPENT * spent + _BOX * one.ap)


def _pool(now: int, most: int) -> str:
    return f"{bold(str(now))} {styled('aside', f'/&nbsp;{most}')}"


def _standing(fight: Fight, one: Combatant) -> Iterator[str]:
    if fight.running and one.id == fight.active:
        yield "▶ Acting"
    if one.dead:
        yield "Dead"
    elif one.arrives is not None:
        yield f"Arrives {arrival(one.arrives)}"
    elif one.out:
        yield "Out of the fight"
    if one.hidden:
        yield "Hidden"
    if one.allegiance != ("ally" if one.is_adventurer else "foe"):
        yield capital(one.allegiance)
    if one.squad:
        yield f"Squad: {one.squad}"
    if handler := fight.get(one.handler):
        yield f"Led by {handler.name}"


def _condition(fight: Fight, one: Combatant) -> Iterator[str]:
    cover = one.cover
    if title := describe.cover_title(cover):
        bonus = "" if cover.total else f", +{book().cover[cover.degree].evade} evade"
        yield title + bonus + f" ({', '.join(cover.parts)})" * bool(cover.parts)
    if cover.soft != "none":
        yield f"{capital(cover.soft)} soft cover, {signed(SOFT_COVER_PENALTY[cover.soft])}"
    for stance in one.stances:
        yield f"Stance: {stance.status}"
    for effect in one.effects:
        source = fight.get(effect.source)
        origin = f" from {source.name}" if source else ""
        yield f"{describe.effect_title(effect)}{origin}, {describe.effect_end(effect)}"
    for item in gear.items(one):
        if changes := list(_changes(item)):
            yield f"{capital(item.label)}: {', '.join(changes)}"


def _changes(item: gear.Item) -> Iterator[str]:
    """How it differs from what the card says."""
    now, printed = item.carried, gear.fresh(item.weapon) if item.weapon else None
    if now.place != (printed.place if printed else "held"):
        yield "in hand" if now.place == "held" else now.place
    if isinstance(item, gear.Arm) and item.needs_readying:
        yield "not readied" if item.is_empty else "one barrel fired"
    if now.sundered:
        yield f"{signed(-now.sundered)} damage class"
    if printed and now.ammo != printed.ammo:
        yield f"loaded with {now.ammo}"


def _kinds(fight: Fight) -> Iterator[tuple[Sheet, str]]:
    """Each stat block once, with its bearers where its name alone would not find them."""
    kinds: list[Sheet] = []
    for one in fight.combatants:
        if one.sheet not in kinds:
            kinds.append(one.sheet)
    for sheet in kinds:
        names = [one.name for one in fight.combatants if one.sheet == sheet]
        shared = sum(other.name == sheet.name for other in kinds) > 1
        renamed = not all(name.startswith(sheet.name) for name in names)
        yield sheet, f"For {listed(names)}" if shared or renamed else ""
