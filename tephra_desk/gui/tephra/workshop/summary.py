"""The item so far: its slots, its price, and where it departs from the book."""

from PySide6.QtCore import QRect

from tephra_desk.core.modifiers import total
from tephra_desk.core.wording import capital
from tephra_desk.gui.tephra.workshop.bench import Bench
from tephra_desk.gui.theme import Face, px
from tephra_desk.gui.widgets.drawing import RIGHT, Drawing
from tephra_desk.rulesets.tephra.crafts import designs, flaws, wording
from tephra_desk.rulesets.tephra.crafts.wording import in_princes

_UNPRICED = "The book gives no price for this as it is."


def draw_summary(bench: Bench, wide: int) -> Drawing:
    drawing, article = Drawing(), bench.article
    drawing.paragraph(0, wide, wording.title_of(article), "heading", "text")
    if state := wording.state_of(article, bench.slot, bench.holder.name):
        drawing.paragraph(0, wide, capital(", ".join(state)), "small", "dim")
    if found := bench.flaws():
        _heading(drawing, wide, "Against the book", bad=True)
        for flaw in found:
            drawing.paragraph(0, wide, flaw, "small", "text")
    _room(drawing, bench, wide)
    _price(drawing, bench, wide)
    _heading(drawing, wide, f"{bench.craft.name}, p. {bench.craft.page}")
    personal = bench.craft_id in ("essence", "prosthetics") or not bench.craft.prototype
    beta = "" if personal else wording.beta_terms(article, designs.top_marque(article))
    for words in filter(None, (beta, bench.craft.summary)):
        drawing.paragraph(0, wide, words, "small", "dim")
    return drawing


def _heading(drawing: Drawing, wide: int, words: str, *, bad: bool = False) -> None:
    drawing.height += px(8)
    drawing.paragraph(0, wide, words, "small-bold", "bad" if bad else "brass")


def _line(drawing: Drawing, wide: int, left: str, right: str, face: Face = "small") -> QRect:
    line = QRect(0, drawing.height, wide, px(18))
    taken = drawing.text(line, right, face, "text", RIGHT)
    drawing.text(line.adjusted(0, 0, -taken - px(8), 0), left, face, "text")
    drawing.height += line.height()
    return line


def _room(drawing: Drawing, bench: Bench, wide: int) -> None:
    article = bench.article
    _heading(drawing, wide, "Room")
    if bench.craft.lists:
        slots = designs.slots_of(article, bench.maker, bench.bearer)
        line = _line(drawing, wide, "Slots", f"{designs.slots_taken(article)} of {total(slots)}")
        drawing.spot(line, [str(each) for each in slots])
    if bench.session.desk.house_rules.repairs and flaws.fittings_for(article):
        most = flaws.fittings_free(article) + len(article.fittings)
        _line(drawing, wide, "Fittings", f"{len(article.fittings)} of {most}")
    if bench.maker:
        used, allowed = bench.diy_count()
        _line(drawing, wide, "As DIY, this makes", f"{used} of {allowed}")


def _price(drawing: Drawing, bench: Bench, wide: int) -> None:
    price, marques = bench.price, bench.article.augments
    _heading(drawing, wide, "Price")
    if not price.parts:
        drawing.paragraph(0, wide, _UNPRICED, "small", "dim")
        return
    for name, dukes in (price.parts | {"A prototype's rarity": price.rarity}).items():
        label = f"{name} {wording.numeral(marques[name])}" if name in marques else name
        if dukes:
            _line(drawing, wide, label, in_princes(dukes))
    each = f", for {price.count}" * (price.count != 1)
    _line(drawing, wide, f"Market{each}", in_princes(price.market), "small-bold")
    _line(drawing, wide, f"Materials{each}", in_princes(price.materials), "small-bold")
    if not bench.holder.is_loot:
        _line(drawing, wide, f"{bench.holder.name} has", in_princes(bench.holder.sheet.money))
