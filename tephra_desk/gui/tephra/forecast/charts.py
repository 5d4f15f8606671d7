"""A forecast, and the matrix of who can hurt whom, as drawings."""

from collections.abc import Mapping

from PySide6.QtCore import QRect

from tephra_desk.core.wording import percent
from tephra_desk.forecast.matrix import Matrix
from tephra_desk.forecast.summary import Forecast, interval_of_share
from tephra_desk.forecast.wording import already_down
from tephra_desk.gui.theme import Colour, px
from tephra_desk.gui.widgets.drawing import CENTRE, RIGHT, Drawing

_MOST_BARS = 15
_MOST_FOES = 6


def draw_forecast(forecast: Forecast, wide: int) -> Drawing:
    drawing, gap = Drawing(), px(28)
    half = (wide - gap) // 2
    span = "{:.1f} to {:.1f}".format
    aim: dict[int, Colour] = {1: "good", 2: "good"}
    title = f"Adventurers who reach wounds: {span(*forecast.reach_wounds_interval)} on average"
    _columns(drawing, QRect(0, 0, half, px(150)), title, forecast.reach_wounds_chart, aim)
    title = f"Rounds: {span(*forecast.rounds_interval)} on average"
    _columns(
        drawing, QRect(half + gap, 0, half, px(150)), title, _narrowed(forecast.rounds_chart), {}
    )
    top = px(166)
    drawing.height = max(
        _fates(drawing, QRect(0, top, half, px(22)), forecast),
        _harm(drawing, QRect(half + gap, top, half, px(22)), forecast.harm),
    )
    return drawing


def draw_matrices(matrices: tuple[Matrix, Matrix], wide: int) -> Drawing:
    drawing, high = Drawing(), px(24)
    drawing.paragraph(
        0,
        wide,
        "The chance to hit and the average damage, with the weapon in hand, in the open.",
        "small",
        "dim",
    )
    for title, matrix in zip(("The party attacks", "The foes attack"), matrices, strict=True):
        targets = list(next(iter(matrix.values()), ()))
        cell, y = min(wide // (len(targets) + 1), px(170)), drawing.height + px(8)
        drawing.text(QRect(0, y, cell, high), title, "bold", "brass")
        for place, target in enumerate(targets, 1):
            drawing.text(
                QRect(place * cell, y, cell - 4, high), target, "small-bold", "text", CENTRE
            )
        for attacker, odds in matrix.items():
            y += high + 2
            drawing.text(QRect(0, y, cell - 4, high), attacker, "plain", "text")
            for place, (target, each) in enumerate(odds.items(), 1):
                box, hurts = (
                    QRect(place * cell, y, cell - 4, high),
                    each and each.expected_damage >= 1,
                )
                drawing.box(box, "raised" if hurts else None, None if hurts else "line", 4)
                words = f"{percent(each.hit)} · {each.expected_damage:.1f}" if each else "cannot"
                drawing.text(box, words, "plain", "text" if hurts else "dim", CENTRE)
                drawing.spot(box, [f"{attacker} attacks {target}", str(each or "")])
        drawing.height = y + high + px(8)
    return drawing


def _narrowed(chart: Mapping[int, float]) -> dict[int, float]:
    """Neighbours share a bar, under the first of them, where there are too many."""
    first, each, merged = min(chart), -(-len(chart) // _MOST_BARS), dict[int, float]()
    for value, share in chart.items():
        bar = value - (value - first) % each
        merged[bar] = merged.get(bar, 0) + share
    return merged


def _columns(
    drawing: Drawing, box: QRect, title: str, chart: Mapping[int, float], inks: Mapping[int, Colour]
) -> None:
    line = px(18)
    drawing.text(QRect(box.x(), box.y(), box.width(), px(22)), title, "bold", "text")
    step, room = min(box.width() // len(chart), px(70)), box.height() - 3 * line - px(8)
    floor = box.bottom() - line
    for place, (value, share) in enumerate(chart.items()):
        x, high = box.x() + place * step, max(round(room * share / max(chart.values())), 1)
        drawing.box(QRect(x + 2, floor - high, step - 4, high), inks.get(value, "brass"), None, 2)
        if share >= 0.005:
            drawing.text(
                QRect(x - 4, floor - high - line, step + 8, line),
                percent(share),
                "small",
                "dim",
                CENTRE,
            )
        label = f"{value} (aim)" if value in inks and step >= px(56) else str(value)
        drawing.text(QRect(x, floor, step, line), label, "small", "text", CENTRE)


def _fates(drawing: Drawing, line: QRect, forecast: Forecast) -> int:
    cell = line.width() // 4
    for place, title in enumerate(("", "Wounds", "Fatal effect", "Death")):
        drawing.text(
            QRect(line.x() + place * cell, line.y(), cell, line.height()), title, "bold", "text"
        )
    for fate in forecast.adventurers:
        line = line.translated(0, px(24))
        drawing.text(
            QRect(line.x(), line.y(), cell - px(6), line.height()), fate.name, "plain", "text"
        )
        if fate.already_down:
            drawing.text(line.adjusted(cell, 0, 0, 0), already_down(fate), "plain", "dim")
            continue
        for place, share in enumerate((fate.wounds, fate.fatal, fate.death), 1):
            box = QRect(line.x() + place * cell, line.y(), cell - px(10), line.height())
            _bar(drawing, box, share, percent(share), "brass" if place == 1 else "bad")
            drawing.spot(
                box, [" to ".join(map(percent, interval_of_share(share, forecast.fights)))]
            )
    return line.bottom() + px(6)


def _harm(drawing: Drawing, line: QRect, harm: Mapping[str, float]) -> int:
    drawing.text(line, "Damage to the party in a fight", "bold", "text")
    names, most = line.width() // 3, max([*harm.values(), 1])
    for name, dealt in list(harm.items())[:_MOST_FOES]:
        line = line.translated(0, px(24))
        drawing.text(QRect(line.x(), line.y(), names - px(6), line.height()), name, "plain", "text")
        _bar(drawing, line.adjusted(names, 0, 0, 0), dealt / most, f"{dealt:.0f}", "bad")
    return line.bottom() + px(6)


def _bar(drawing: Drawing, box: QRect, share: float, words: str, ink: Colour) -> None:
    drawing.text(QRect(box.x(), box.y(), px(38), box.height()), words, "small", "text", RIGHT)
    track = box.adjusted(px(44), px(7), 0, -px(7))
    drawing.box(track, "raised", None, 3)
    drawing.box(
        QRect(track.x(), track.y(), round(track.width() * share), track.height()), ink, None, 3
    )
