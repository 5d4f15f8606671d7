"""The house style on paper, in Qt's rich text. Only `text` takes words that are not yet markup."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from tephra_desk.gui import theme

# Lengths are in quarter points, because Qt keeps font sizes and margins as whole pixels.
PER_INCH = 288
TEXT_SIZE = 34
_DOT = "&nbsp;· "
_FAINT, _RULE = "#4a4a4a", "#a6a6a6"

_STYLE = """
p {{ margin: 0; }}
b {{ font-weight: 600; }}
.title {{ font-family: {serif}; font-weight: 700; font-size: 80px; }}
.name {{ font-family: {serif}; font-weight: 700; font-size: 54px; }}
.section {{ font-family: {serif}; font-weight: 700; font-size: 48px; }}
.figure {{ font-weight: 600; font-size: 44px; }}
.faint {{ color: {faint}; }}
.aside {{ color: {faint}; font-size: 30px; }}
.label {{ color: {faint}; font-size: 26px; font-weight: 600; }}
.boxes {{ color: {faint}; font-size: 44px; }}
table {{ border-collapse: collapse; }}
td.ruled {{ border-bottom: 1px solid {rule}; padding: 4px 20px 4px 0; }}
td.under {{ border-bottom: 1px solid {rule}; padding: 16px 0 4px 0; }}
td.head {{ border-bottom: 3px solid black; padding: 4px 0; }}
td.pencil {{ border: 2px solid {rule}; padding: 10px 12px; }}
td.over {{ padding: 4px 12px; }}
"""
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufdd0\ufdd1\ufffc]")


def style_sheet() -> str:
    serif = ", ".join(f"'{family}'" for family in theme.font("heading").families())
    return _STYLE.format(serif=serif, faint=_FAINT, rule=_RULE)


def text(words: str) -> str:
    """Plain words as markup that shows just those words, line for line."""
    return "<br>".join(escape(_UNPRINTABLE.sub("", line)) for line in words.splitlines())


def styled(style: str, markup: str) -> str:
    return f'<span class="{style}">{markup}</span>'


def bold(markup: str) -> str:
    return f"<b>{markup}</b>"


def dotted(parts: Iterable[str]) -> str:
    return _DOT.join(part for part in parts if part)


def paragraph(markup: str, above: int = 0) -> str:
    return f'<p style="margin-top:{above}px">{markup}</p>' if markup else ""


def heading(markup: str, style: str = "section", above: int = 0) -> str:
    """With a rule beneath it."""
    return table([[styled(style, markup)]], [100], "head", above)


def table(
    rows: Iterable[Sequence[str]],
    widths: Sequence[int],
    style: str = "",
    above: int = 0,
    *,
    align: Sequence[str] = (),
) -> str:
    """`widths` are percentages, so that tables with the same ones line up."""
    sides = align or ["left"] * len(widths)
    lines = (
        "".join(
            f'<td class="{style}" width="{width}%" align="{side}">{cell}</td>'
            for cell, width, side in zip(cells, widths, sides, strict=True)
        )
        for cells in rows
    )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table width="100%" cellspacing="0" style="margin-top:{above}px">{body}</table>'


def section(left: str, right: str) -> str:
    cells = [styled("label", words.upper() or "&nbsp;") for words in (left, right)]
    return table([cells], [60, 40], "under", align=["left", "right"])


def tiles(figures: dict[str, str], style: str) -> str:
    cells = [
        f"{styled(style, value)}<br>{styled('aside', name)}" for name, value in figures.items()
    ]
    return table([cells], [100 // len(cells)] * len(cells), "", 12, align=["center"] * len(cells))
