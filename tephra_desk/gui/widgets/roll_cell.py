"""One roll on a card: its die, its total, and its modifiers."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from tephra_desk.core.interview import Awaited, Interview
from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.core.questions import Roll
from tephra_desk.gui import theme
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.text import Label, ShortLabel, restyle

_LARGEST_DIGIT, _LARGEST_PAIR = 9, 99
_MOST_THROWN_AGAIN = 3
_NAME_WIDTHS = (70, 170)  # In a roll call: the least and the most.
_BESIDE_A_NAME = 215
_MOST_UNKNOWN_BONUS = 20  # A called total may hold bonuses that the desk was never told of.
_LONGEST_UNBROKEN = 16  # Letters of a modifier.


class RollCell(QWidget):
    """The die and the total have a box each, so that one is never taken for the other."""

    answered = Signal()

    def __init__(self, entry: Roll | Awaited, interview: Interview) -> None:
        super().__init__()
        self.entry, self._interview = entry, interview
        question = entry.question
        whose = f"{question.roller}'s {question.purpose}"
        self.title = ShortLabel(face="bold" if question.roll_call else "small")
        self.die = NumberBox(f"{whose} die", wide=54)
        self.die.accept(r"[0-9+]{0,200}" if self.takes_digits else r"([0-9]{1,2}\+)*[0-9]{0,3}")
        self.total = NumberBox(f"{whose} total", signed=True, wide=54, face="figure")
        self.total.setObjectName("total")
        self.total.setPlaceholderText("total")
        self._notes = Label(face="small", tone="dim", wrap=True)
        self._notes.setTextFormat(Qt.TextFormat.RichText)
        self._notes.linkActivated.connect(self._follow_link)
        self.die.textEdited.connect(self._die_typed)
        self.total.textEdited.connect(self._total_typed)
        if question.roll_call:
            self.title.setFixedWidth(theme.px(_NAME_WIDTHS[0]))
            layout = row(self.title, self.die, self.total, self._notes)
            layout.setStretch(3, 1)
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        else:
            boxes = row(self.die, self.total, STRETCH, gap=4)
            layout = column(self.title, boxes, self._notes, STRETCH, gap=2)
        self.setLayout(layout)

    @property
    def key(self) -> str:
        return self.entry.question.key

    @property
    def takes_digits(self) -> bool:
        """Small dice are typed in a row, a digit each."""
        return self.entry.question.sides <= _LARGEST_DIGIT

    @property
    def tells_faces_from_total(self) -> bool:
        """Three digits are never the total of three small dice."""
        return self.takes_digits and self.entry.question.dice > 2

    @property
    def waiting(self) -> bool:
        return isinstance(self.entry, Awaited) or bool(self.complaint())

    def present(self, entry: Roll | Awaited, caption: str, *, typing: bool) -> None:
        """While the narrator is `typing` here, the box with the cursor is left alone."""
        self.entry = entry
        question, answer = entry.question, entry.answer
        named = question.roll_call or question.roller in question.title
        title = question.title if named else f"{question.title} · {question.roller}"
        self.title.brief = question.title
        self.title.show_text(title, "text" if question.roll_call else "dim")
        fixed = not question.wants_more(())
        faces = [str(face) for face in (question.given if fixed else answer.faces)]
        more = "+" * (bool(answer.faces) and isinstance(entry, Awaited))
        if not (typing and self.die.hasFocus()) and not (self.complaint() and not answer.faces):
            self.die.setText("+".join(faces) + more)
        if not (typing and self.total.hasFocus()) and not self._is_far_too_high():
            self.total.setText(str(entry.total) if isinstance(entry, Roll) else "")
        self.die.setReadOnly(fixed)
        self.die.setPlaceholderText(
            f"{question.dice}d{question.sides}" if question.dice > 1 else "die"
        )
        self.die.setFont(theme.font("bold" if self.die.text() else "small"))
        self.total.setFont(theme.font("figure" if self.total.text() else "small"))
        self.die.setMinimumWidth(theme.width(self.die.text(), "bold") + theme.px(24))
        self.total.setVisible(not question.face_only)
        self._notes.setText("" if question.face_only else self._modifier_links(caption))
        restyle(self.total, "wrong", self._is_far_too_high())
        restyle(self.die, "wrong", bool(self.complaint()) and not self._is_far_too_high())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The names give way to the modifiers, all by as much, so that the boxes stay in line."""
        if self.entry.question.roll_call:
            least, most = map(theme.px, _NAME_WIDTHS)
            self.title.setFixedWidth(min(max(self.width() - theme.px(_BESIDE_A_NAME), least), most))

    def complaint(self) -> str:
        """Why what stands in the boxes cannot be a throw of these dice."""
        question = self.entry.question
        if self._is_far_too_high() and question.again:
            return f"{self.total.text()} is no likely total. If it was thrown, type each die."
        if self._is_far_too_high():
            return f"{question.dice}d{question.sides} cannot make {self.total.text()}."
        wrong = next((face for face in self._faces() if not 1 <= face <= question.sides), None)
        advice = "" if question.face_only else " Press = if it is the total."
        if wrong is not None:
            return f"The die has no {wrong}.{advice}"
        too_many = self.takes_digits and not question.again and len(self._faces()) > question.dice
        return f"That is more than {question.dice}d{question.sides}.{advice}" * too_many

    def take_cursor(self, *, totals: bool) -> None:
        question = self.entry.question
        begun = bool(self.die.text()) and self.waiting
        as_total = (totals or question.roll_call) and not question.face_only and not begun
        box = self.total if as_total or self._is_far_too_high() else self.die
        box.setFocus()
        if begun and not self.complaint():
            box.setText(box.text().rstrip("+") + "+")
        else:
            box.selectAll()

    def swap_boxes(self) -> bool:
        """Makes what was just typed as a die a total, or the other way about; False if nothing."""
        if self.entry.question.face_only:
            return False
        source, target = (self.total, self.die) if self.total.hasFocus() else (self.die, self.total)
        typed = source.text() if source.isModified() and source.text().isdigit() else ""
        if source is self.total and typed and self.tells_faces_from_total:
            return True  # Faces would have crossed over by themselves, so it is the total.
        target.setFocus()
        target.selectAll()
        if typed:
            source.clear()
            target.insert(typed)
        return bool(typed)

    def roll(self) -> None:
        self.die.clear()
        self.total.clear()
        self._interview.roll(self.entry.question)

    def offer_modifiers(self) -> None:
        question, answer = self.entry.question, self.entry.answer
        menu = popup.new_menu(self)
        for modifier in question.modifiers if answer.total is None else ():
            on = modifier.label not in answer.without
            popup.add_entry(menu, str(modifier), partial(self._switch, modifier), checked=on)
        menu.addSeparator()
        for modifier in dict.fromkeys(question.suggestions + answer.extra):
            on = modifier in answer.extra
            popup.add_entry(menu, str(modifier), partial(self._switch, modifier), checked=on)
        menu.addSeparator()
        for by, key in ((1, "+"), (-1, "-"), (2, ""), (-2, ""), (4, ""), (-4, "")):
            label = str(Modifier("by the narrator", by))
            entry = popup.add_entry(menu, label, partial(self.nudge, by))
            entry.setText(f"{entry.text()}\t{key}")
        popup.open_under(menu, self.die)

    def nudge(self, by: int) -> None:
        if not self.entry.question.face_only:
            self._interview.nudge(self.key, by)
            self.answered.emit()

    def _faces(self) -> tuple[int, ...]:
        typed = self.die.text()
        faces = typed.replace("+", "") if self.takes_digits else typed.split("+")
        return tuple(int(face) for face in faces if face)

    def _die_typed(self) -> None:
        self.total.clear()
        self._interview.enter(self.key, () if self.complaint() else self._faces())
        self.answered.emit()

    def _total_typed(self) -> None:
        typed, question = self.total.text(), self.entry.question
        self.die.clear()
        are_faces = typed.isdigit() and all(0 < int(face) <= question.sides for face in typed)
        if self.tells_faces_from_total and are_faces and len(typed) == question.dice:
            self.total.clear()
            self.die.setFocus()
            self.die.insert(typed)
            return
        called = None if self._is_far_too_high() else self.total.number()
        self._interview.enter(self.key, total=called)
        self.answered.emit()

    def _beyond_the_dice(self, called: int) -> int:
        """By how much a total is above what the dice can make, or below it."""
        question = self.entry.question
        if question.again or not self.takes_digits:
            return 0
        dice, thrown = question.dice - question.drops_highest, called - total(question.modifiers)
        return max(thrown - dice * question.sides, 0) + min(thrown - dice, 0)

    def _is_far_too_high(self) -> bool:
        typed = self.total.number() if self.total.isModified() else None
        if typed is None:
            return False
        thrown = typed - total(self.entry.question.modifiers)
        run_together = typed > _LARGEST_PAIR and thrown > self._most_believed()
        return run_together or self._beyond_the_dice(typed) > _MOST_UNKNOWN_BONUS

    def _most_believed(self) -> int:
        question = self.entry.question
        throws = question.dice + _MOST_THROWN_AGAIN * bool(question.again)
        return throws * question.sides + _MOST_UNKNOWN_BONUS

    def _switch(self, modifier: Modifier) -> None:
        self._interview.switch(self.key, modifier, own=modifier in self.entry.question.modifiers)
        self.answered.emit()

    def _shown_modifiers(self) -> tuple[Modifier, ...]:
        return self.entry.question.modifiers + self.entry.answer.extra

    def _follow_link(self, link: str) -> None:
        if link == "add":
            self.offer_modifiers()
        else:
            self._switch(self._shown_modifiers()[int(link)])

    def _modifier_links(self, caption: str) -> str:
        entry = self.entry
        question, answer = entry.question, entry.answer
        called = answer.total is not None
        links = []
        for place, modifier in enumerate(self._shown_modifiers()):
            joints = 1 if len(str(modifier)) > _LONGEST_UNBROKEN else -1
            words = escape(str(modifier)).replace(" ", "&nbsp;", joints)
            if called and modifier in question.modifiers:
                links.append(words)
                continue
            lost = isinstance(entry, Roll) and modifier not in entry.counted
            off = lost or modifier.label in answer.without
            style = f"color:{theme.css('dim')};text-decoration:{'line-through' if off else 'none'}"
            links.append(f'<a href="{place}" style="{style}">{words}</a>')
        lead = ""
        if answer.total is not None and (beyond := self._beyond_the_dice(answer.total)):
            doubt = f"{abs(beyond)} {'more' if beyond > 0 else 'less'} than the dice allow"
            lead = f'<span style="color:{theme.css("bad")}">{doubt}</span>' + (
                " with " if question.modifiers else " "
            )
        elif called:
            lead = "typed total, with " if question.modifiers else "typed total "
        elif question.sides in answer.faces and not (question.again or self.takes_digits):
            lead = "an ordinary adversary's 12 stands" + (", " if links else " ")
        elif question.given and question.wants_more(()):
            lead = f"after a {question.given[0]}, "
        plain_link = f"color:{theme.css('brass')};text-decoration:none"
        add = f'<a href="add" style="{plain_link}">±&nbsp;modify</a>'
        working = f'<br><span style="color:{theme.css("text")}">{escape(caption)}</span>'
        return f"{lead}{', '.join(links)} {add}{working * bool(caption)}"
