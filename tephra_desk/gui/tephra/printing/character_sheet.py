"""A character sheet for a player's hand: numbers with their reasons, and room for a pencil."""

from collections.abc import Iterable, Iterator

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, tallied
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
)
from tephra_desk.gui.tephra.printing import stat_card
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building import figures
from tephra_desk.rulesets.tephra.building.derive import derive
from tephra_desk.rulesets.tephra.building.races import races, swim_and_climb
from tephra_desk.rulesets.tephra.crafts import wording
from tephra_desk.rulesets.tephra.describe import ability_terms
from tephra_desk.rulesets.tephra.rewards import EXPERIENCE_TO_A_LEVEL, in_coins
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import ATTRIBUTE_OF, ATTRIBUTES, COMBAT_STATS, SKILLS

_SPACE = 14


def add_character(flow: Flow, sheet: Sheet) -> None:
    flow.new_page()
    one = figures.at_rest(sheet)
    flow.whole(_top(sheet))
    flow.whole(_skills(sheet))
    flow.whole(
        heading("Combat")
        + _combat(sheet)
        + section("Guard", "Soak by tier")
        + stat_card.guard(one)
        + section("Attacks", "Damage by tier")
        + "".join(stat_card.attack(one, arm) for arm in gear.listed_arms(one))
    )
    flow.rows(heading("Specialties"), _abilities(sheet, "specialties"))
    flow.rows(heading("Crafted items"), _crafted(sheet))
    background = (*_abilities(sheet, "traits"), *_abilities(sheet, "stories"))
    flow.rows(heading("Traits and stories"), background)
    belongings = capital(
        "; ".join([in_coins(sheet.money), *tallied(sheet.gear), *wording.kits_of(sheet)])
    )
    learned = f"Augments learned: {', '.join(sheet.learned)}" * bool(sheet.learned)
    words = "\n".join(filter(None, (belongings, learned, sheet.tactics, sheet.notes.strip())))
    flow.prose(heading("Money, gear and notes"), text(words))


def _top(sheet: Sheet) -> str:
    struck = min(sheet.experience, EXPERIENCE_TO_A_LEVEL)
    clock = " ".join("●" * struck + "○" * (EXPERIENCE_TO_A_LEVEL - struck))
    about = [sheet.description, f"level {sheet.level}" * bool(sheet.level), *_asides(sheet)]
    name = styled("title", text(sheet.name) or "&nbsp;")
    experience = f"{styled('label', 'EXPERIENCE')}<br>{clock}"
    pools = [
        f"{styled('label', figures.title_of(field).upper())}<br>"
        + styled("name", str(figures.figure(sheet, field).value))
        for field in ("hp", "wounds", "ap", "speed")
    ]
    return (
        table([[name, experience]], [70, 30], align=["left", "right"])
        + paragraph(styled("aside", dotted(map(text, about))))
        + table([pools], [40, 28, 18, 14], "pencil", _SPACE)
    )


def _asides(sheet: Sheet) -> Iterator[str]:
    if sheet.flight:
        yield f"flies {figures.figure(sheet, 'flight').value} ft"
    if sheet.build and sheet.build.race in races():
        hindrance = book().armor[sheet.armor].climb
        swim, climb = (max(feet + hindrance, 5) for feet in swim_and_climb(sheet.build))
        yield from (f"swims {swim} ft", f"climbs {climb} ft")
        derived = derive(sheet.build, sheet.homebrew)
        if derived.total("augments") or derived.total("diy"):
            yield from (f"augments {derived.total('augments')}", f"DIY {derived.total('diy')}")


def _skills(sheet: Sheet) -> str:
    def under(attribute: str) -> str:
        total = styled("figure", signed(figures.figure(sheet, attribute).value))
        lines = [[bold(capital(attribute)), total]]
        for skill in (each for each in SKILLS if ATTRIBUTE_OF[each] == attribute):
            points = sheet.skills.get(skill)
            name = skill.title() if points else styled("faint", skill.title())
            lines.append([name, bold(str(points)) if points else "&nbsp;"])
        return table(lines, [72, 28], "ruled", align=["left", "right"])

    others = [f"{capital(name)} {n}" for name, n in sheet.skills.items() if name not in SKILLS]
    grid = table([list(map(under, ATTRIBUTES))], [20] * len(ATTRIBUTES), "over")
    return heading("Attributes and skills") + grid + paragraph(text(", ".join(others)))


def _combat(sheet: Sheet) -> str:
    found = {stat: figures.figure(sheet, stat) for stat in COMBAT_STATS}
    lines = [
        [bold(capital(stat)), bold(signed(each.value)), _aside(each.reasons)]
        for stat, each in found.items()
    ]
    return table(lines, [12, 7, 81], "ruled", align=["left", "center", "left"])


def _aside(reasons: Iterable[str]) -> str:
    return styled("aside", text(", ".join(reasons)))


def _crafted(sheet: Sheet) -> Iterator[str]:
    for slot, article in wording.worth_listing(sheet):
        state = _aside(wording.state_of(article, slot, sheet.name))
        parts = (
            f"{bold(text(n))}: {text(words)}" for n, words in wording.parts_of(article).items()
        )
        cells = [f"{bold(text(wording.title_of(article)))} &nbsp;{state}", "<br>".join(parts)]
        yield table([cells], [29, 71], "ruled", align=["left", "left"])


def _abilities(sheet: Sheet, field: str) -> Iterator[str]:
    for name in dict.fromkeys(getattr(sheet, field)):
        ability = book().ability(sheet, field, name)
        times = getattr(sheet, field).count(name)
        title = bold(text(name + f" ×{times}" * (times > 1)))
        cells = [title, "", ""]
        if ability:
            terms = ability_terms(ability)
            page = f"p.&nbsp;{ability.page}" * bool(ability.page)
            cells = [
                title + f" &nbsp;{styled('aside', text(terms))}" * bool(terms),
                text(ability.summary),
                styled("aside", page),
            ]
        yield table([cells], [29, 64, 7], "ruled", align=["left", "left", "right"])
