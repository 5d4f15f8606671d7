"""The blank for a number, which may be fixed, go by tier, or grow with something."""

from functools import partial

from msgspec.structs import replace

from tephra_desk.gui.tephra.homebrew import menus
from tephra_desk.gui.tephra.homebrew.draft import Path
from tephra_desk.gui.tephra.homebrew.line import Choice, Choices, Line, choices_of
from tephra_desk.rulesets.tephra.reference.sentences import value_words
from tephra_desk.rulesets.tephra.reference.words import quantity_words
from tephra_desk.rulesets.tephra.terms import TOP_TIER
from tephra_desk.rulesets.tephra.vocabulary import Formula


def value(line: Line, path: Path, name: str, *, signed: bool = False) -> None:
    now, ways, kind = line.draft[path], partial(_ways, line, path), f"{name}, worked out"
    if isinstance(now, int):
        line.number(path, name, signed=signed)
        line.menu(kind, "fixed", ways, "bare")
    elif isinstance(now, tuple):
        for tier in range(TOP_TIER):
            line.number((*path, tier), f"{name} at tier {tier + 1}", signed=signed)
        line.menu(kind, "by tier", ways, "bare")
    elif isinstance(now, str):
        line.menu(kind, quantity_words(now), ways)
    else:
        line.number((*path, "base"), f"{name} to begin with", signed=True)
        line.words("plus")
        line.number((*path, "times"), f"{name} each time", signed=True)
        line.words("for every")
        line.number((*path, "per"), f"{name}, for every", empty=1)
        line.words("of")
        line.menu(kind, quantity_words(now.of), ways)
        line.words("up to")
        if isinstance(now.most, str):
            unlimited = partial(line.draft.__setitem__, (*path, "most"), None)
            line.button(f"{name} at most", f"{value_words(now.most)} ×", unlimited)
        else:
            line.number((*path, "most"), f"{name} at most", signed=True, empty=None, hint="any")


def _ways(line: Line, path: Path) -> Choices:
    draft = line.draft
    now, keep = draft[path], partial(draft.__setitem__, path)
    number = now if isinstance(now, int) else now[0] if isinstance(now, tuple) else 1
    tiers = now if isinstance(now, tuple) else (number,) * TOP_TIER
    formula = now if isinstance(now, Formula) else Formula("level")
    quantities = menus.quantities(of_a_status=draft.brew.kind == "status")
    return {
        "A fixed number": Choice(partial(keep, number), isinstance(now, int)),
        "By tier": Choice(partial(keep, tiers), isinstance(now, tuple)),
        "Equal to": choices_of(quantities, keep, lambda name: name == now),
        "Growing with": choices_of(quantities, lambda name: keep(replace(formula, of=name))),
    }
