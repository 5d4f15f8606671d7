"""The list of keys, read from the declared actions."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.widgets.boxes import column, size_within_screen
from tephra_desk.gui.widgets.button import key_of

_OTHER_KEYS = {
    "Selecting": [
        ("Select by a row's letter", "Shift+letter"),
        ("Add to the selection", "Alt+letter"),
        ("Damage to the selected", "1 to 9"),
    ],
    "On a card": [
        ("Next die, or apply", "Enter"),
        ("Choose who acts", "B"),
        ("Choose the target", "T"),
        ("Roll this die", "Space"),
        ("Roll all that are left", "Shift+Space"),
        ("Die or total", "="),
        ("Adjust this roll", "+ and −"),
        ("Switch modifiers", "M"),
        ("Take back a die", "Backspace"),
        ("Override a refusal", "Ctrl+Enter"),
        ("A field, from a text box", "Alt+its key"),
        ("Cancel", "Esc"),
    ],
}
_COLUMNS = 4


class KeySheet(QDialog):
    def __init__(self, window: QWidget, actions: ActionSet) -> None:
        super().__init__(window)
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sections = _OTHER_KEYS | {
            name: [
                (a.label.rstrip("…"), key_of(actions[a]))
                for g in actions.here(name)
                for a in g
                if a.keys
            ]
            for name in actions.menus
        }
        columns: list[list[str]] = [[] for _ in range(_COLUMNS)]
        for name in filter(sections.get, sections):
            min(columns, key=lambda names: sum(len(sections[n]) + 2 for n in names)).append(name)
        cells = ("".join(_section(name, sections[name]) for name in names) for names in columns)
        row = "".join(f"<td>{cell}</td>" for cell in cells)
        self.page = QTextBrowser()
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.page.setAccessibleName("Keys")
        self.page.setHtml(f"<table width='100%' cellspacing='14'><tr>{row}</tr></table>")
        self.setLayout(column(self.page))
        size_within_screen(self, 1200, 660)


def _section(name: str, keys: list[tuple[str, str]]) -> str:
    dim = theme.css("dim")
    rows = "".join(
        f"<tr><td>{escape(label)}</td><td align='right' style='color:{dim}'>{escape(key)}</td></tr>"
        for label, key in keys
    )
    heading = f"<p style='color:{theme.css('brass')};margin:8px 2px 2px'><b>{name}</b></p>"
    return f"{heading}<table width='100%' cellpadding='1'>{rows}</table>"
