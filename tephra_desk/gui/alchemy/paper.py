"""Age of Alchemy's part of the stat cards and of the fallback sheet."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy.looks import pip_counts
from tephra_desk.gui.alchemy.summing_up import lists_of, powers_told, rule_told, ways_to_attack
from tephra_desk.gui.printing.fallback import BOX, SPENT, Paper, pool
from tephra_desk.gui.printing.flow import Flow
from tephra_desk.gui.printing.markup import (
    bold,
    dotted,
    heading,
    paragraph,
    section,
    styled,
    table,
    text,
    tiles,
)
from tephra_desk.rulesets.alchemy import describe
from tephra_desk.rulesets.alchemy.fighting.carry_over import fresh
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.state import Combatant, Fight
from tephra_desk.rulesets.alchemy.terms import ABILITIES

_SPACE = 12


def _add_cards(flow: Flow, cards: Sequence[tuple[Sheet, str]]) -> None:
    flow.cards(_card(sheet, caption) for sheet, caption in cards)
    for sheet, _ in cards:
        if sheet.notes.strip():
            flow.prose(heading(text(f"Notes on {sheet.name}")), text(sheet.notes.strip()))


def _card(sheet: Sheet, caption: str) -> str:
    one = fresh(0, sheet.name, sheet)
    pools = {capital(each.name): str(each.most.value) for each in describe.pools(one)}
    figures = {name: str(found.value) for name, found in describe.figures(one).items()}
    attacks = [
        [bold(text(way.name)), styled("aside", text(way.about[0])), bold(way.figures)]
        for way in ways_to_attack(one)
    ]
    scores = {each[:3].capitalize(): bold(signed(sheet.score(each))) for each in ABILITIES}
    lines = lists_of(one) | {
        name + f" ({terms})" * bool(terms): summary
        for name, (terms, summary) in powers_told(one).items()
    }
    doses = kit_of(sheet).content.consumables
    lines |= {name: rule_told(one, doses[name]) for name in sheet.consumables}
    lines |= {"Tactics": sheet.tactics} if sheet.tactics else {}
    return "".join(
        [
            paragraph(styled("name", text(sheet.name))),
            paragraph(styled("aside", dotted(map(text, (describe.kind_of(sheet), caption))))),
            tiles(pools, "figure"),
            tiles(figures, "figure"),
            section("Attacks", "Bonus and damage"),
            table(attacks, [40, 30, 30], "", 6, align=["left", "left", "right"]),
            section("Abilities", ""),
            tiles(scores, ""),
            *(
                paragraph(f"{bold(text(name))}: {text(words)}", _SPACE)
                for name, words in lines.items()
            ),
        ]
    )


def _cells(one: Combatant) -> list[str]:
    kinds = zip(describe.actions_left(replace(one, out=False)), pip_counts(one), strict=True)
    boxes = " ".join(SPENT * (count - left) + BOX * left for left, count in kinds)
    health, *others = (pool(each.now, each.most.value) for each in describe.pools(one))
    return [styled("boxes", boxes), health, "".join(others[:1])]


def _condition(_fight: Fight, one: Combatant) -> Iterator[str]:
    yield from (f"{each.name}, {describe.effect_end(each)}" for each in one.effects)
    yield from (f"{name}: {count} fired" for name, count in one.fired.items())


PAPER = Paper[Sheet, Combatant, Fight](
    _add_cards,
    ("Ini", "Actions", "Health", "Mana, crew"),
    _cells,
    _condition,
    lambda one: {each.name: describe.effect_rule(each) for each in one.effects},
    lambda _fight: (),
)
