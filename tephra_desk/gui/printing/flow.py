"""Filling pages from the top down."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRectF

from tephra_desk.gui.printing.block import Block, Placed

Page = list[Placed]

_GAP = 36
_SHORTEST_START = 160  # Room for a few lines, without which a heading goes overleaf.
_SHRINK = 0.98


class Flow:
    def __init__(self, room: QRectF) -> None:
        self.room = room
        self.pages: list[Page] = [[]]
        self._y = room.top()

    def new_page(self) -> None:
        if self.pages[-1]:
            self._turn()

    def whole(self, html: str) -> None:
        """Something short that is never split."""
        block = Block(html, self.room.width())
        self._start(block.high)
        self._put(block)

    def prose(self, heading: str, html: str) -> None:
        """Running text, which goes on overleaf between two lines."""
        title, block = Block(heading, self.room.width()), Block(html, self.room.width())
        self._start(title.high + min(block.high + _GAP, _SHORTEST_START))
        self._put(title)
        self._y += _GAP / 3
        ends, top = block.line_ends(), 0.0
        while rest := [end for end in ends if end > top]:
            if rest[0] - top > self._left:
                self._turn()
            bottom = max((end for end in rest if end - top <= self._left), default=rest[0])
            self.pages[-1].append(Placed(block, self.room.left(), self._y, cut=(top, bottom)))
            self._y += bottom - top
            top = bottom

    def rows(self, header: str, rows: Iterable[str]) -> None:
        """Rows that are never split, under a header that every page repeats."""
        head = Block(header, self.room.width())
        for place, html in enumerate(rows):
            row = Block(html, self.room.width())
            if not place or row.high > self._left:
                self._start(head.high + row.high)
                self._put(head)
            self._put(row)
            self._y -= 2  # Neighbours share a border.

    def cards(self, cards: Iterable[str]) -> None:
        """Framed, two abreast, each under the shorter pile and never split."""
        wide = (self.room.width() - _GAP) / 2
        self._start(0)
        piles = [self._y, self._y]
        for html in cards:
            block, scale = self._fitted(html, wide)
            high = block.high * scale
            if min(piles) + high > self.room.bottom() and self.pages[-1]:
                self._turn()
                piles = [self._y, self._y]
            side = piles.index(min(piles))
            x = self.room.left() + side * (wide + _GAP)
            self.pages[-1].append(Placed(block, x, piles[side], scale))
            piles[side] += high + _GAP
        self._y = max(piles) - _GAP

    def columns(self, columns: Sequence[str], shares: Sequence[float]) -> None:
        """Side by side in what is left of this page, as large as they all fit."""
        usable = self.room.width() - _GAP * (len(columns) - 1)
        widths = [usable * share / sum(shares) for share in shares]
        blocks = [Block(html, wide) for html, wide in zip(columns, widths, strict=True)]
        scale, x = _shrink(blocks, self._left), self.room.left()
        for block, wide in zip(blocks, widths, strict=True):
            self.pages[-1].append(Placed(block, x, self._y, scale))
            x += wide + _GAP
        self._y = self.room.bottom()

    @property
    def _left(self) -> float:
        return self.room.bottom() - self._y

    def _fitted(self, html: str, wide: float) -> tuple[Block, float]:
        block = Block(html, wide, framed=True)
        return block, _shrink([block], self.room.height())

    def _start(self, needed: float) -> None:
        if self.pages[-1]:
            self._y += _GAP
            if needed > self._left:
                self._turn()

    def _turn(self) -> None:
        self.pages.append([])
        self._y = self.room.top()

    def _put(self, block: Block) -> None:
        scale = _shrink([block], self._left)
        self.pages[-1].append(Placed(block, self.room.left(), self._y, scale))
        self._y += block.high * scale


def _shrink(blocks: Sequence[Block], high: float) -> float:
    """Sets the blocks wider until, scaled back to their widths, they fit. Gives the scale."""
    widths, scale = [block.wide for block in blocks], 1.0
    while (tallest := max(block.high for block in blocks) * scale) > high > 0:
        # Text takes room by the square of its size, so the root never overshoots by much.
        scale *= min((high / tallest) ** 0.5, _SHRINK)
        for block, wide in zip(blocks, widths, strict=True):
            block.document.setTextWidth(wide / scale)
    return scale
