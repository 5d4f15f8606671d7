"""The boxes that say what an item is: its craft, form, maker and state."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui.tephra.builder.step import captioned
from tephra_desk.gui.tephra.workshop.bench import Bench
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.picker import toggled
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import designs, makers
from tephra_desk.rulesets.tephra.crafts.articles import GUARDS
from tephra_desk.rulesets.tephra.crafts.made import Condition, Device
from tephra_desk.rulesets.tephra.crafts.wording import numeral
from tephra_desk.rulesets.tephra.terms import SKILLS, TOP_TIER
from tephra_desk.table.terms import LONGEST_NAME

MARQUES = {marque: f"Marque {numeral(marque)}" for marque in range(1, TOP_TIER + 1)}
_LONGEST_MENU = 24


class Choice(QWidget):
    """A captioned menu, hidden while there is nothing to choose."""

    def __init__(self, caption: str, choose: Callable[[Any], None], letters: int = 8) -> None:
        super().__init__()
        self._labels: dict[Any, str] = {}
        self.box = QComboBox(maxVisibleItems=_LONGEST_MENU, minimumContentsLength=letters)
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.box.activated.connect(lambda place: choose(list(self._labels)[place]))
        self.box.setAccessibleName(caption)
        self.caption = Label(caption, "small", "dim")
        self.setLayout(column(self.caption, self.box, gap=2))
        self.setFocusProxy(self.box)

    def present(self, labels: Mapping[Any, str], chosen: object, least: int = 2) -> None:
        if list(labels.items()) != list(self._labels.items()):
            self._labels = dict(labels)
            self.box.clear()
            self.box.addItems(list(labels.values()))
        self.box.setCurrentIndex(list(labels).index(chosen) if chosen in labels else -1)
        self.setVisible(len(labels) >= least)


class Fields(QWidget):
    def __init__(self, bench: Bench, choose_craft: Callable[[str], None]) -> None:
        super().__init__()
        self._bench, amend = bench, bench.amend
        self.craft = Choice("Craft", choose_craft, 11)
        self.form = Choice("Form", lambda f: bench.become(designs.reshaped(bench.article, f)), 14)
        self.material = Choice("Material", lambda name: amend(material=name), 6)
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.maker = Choice("Maker", bench.choose_maker, 14)
        self.marque = Choice("Marque", bench.choose_marque)
        self.grade = Choice("Grade", lambda name: amend(grade=name))
        self.condition = Choice("Condition", lambda name: amend(condition=name), 7)
        self.count, self.used = NumberBox("How many"), NumberBox("Used")
        self._name = holding(captioned("Name", self.name))
        self._counts = holding(row(captioned("Count", self.count), captioned("Used", self.used)))
        self._options, self.options = Flow(4), dict[str, KeyButton]()
        first = row(self.craft, self.form, self.material, self._name)
        first.setStretchFactor(self._name, 1)
        second = row(self.maker, self.marque, self.grade, self.condition, self._counts, STRETCH)
        self.setLayout(column(first, second, self._options))
        self.name.textEdited.connect(lambda text: amend(name=text.strip()))
        self.count.textEdited.connect(lambda: amend(count=self.count.number() or 1))
        self.used.textEdited.connect(lambda: amend(used=self.used.number() or 0))

    def refresh(self) -> None:
        bench = self._bench
        article, craft = bench.article, bench.craft
        crafts = sorted(book().crafts.items(), key=lambda c: (SKILLS.index(c[1].skill), c[1].page))
        self.craft.present({key: each.name for key, each in crafts}, bench.craft_id, 1)
        self.craft.setEnabled(not bench.slot)
        form = designs.form_of(article)
        self.form.present(_titled([*designs.forms_of(bench.craft_id), form]), form)
        materials = designs.materials_of(craft)
        self.material.present(_titled([*materials, article.material]), article.material)
        self.maker.present(self._makers(), article.maker, 1)
        self.marque.present(MARQUES if craft.lists else {}, bench.marque)
        grades = ["usual", "beta" * bool(craft.beta), "prototype" * bool(craft.prototype)]
        self.grade.present(_titled([*grades, article.grade]), article.grade)
        tracked = bench.session.desk.house_rules.repairs or article.condition != "intact"
        self.condition.present(_titled(get_args(Condition) * tracked), article.condition)
        self._show_typed()
        self._show_options()

    def _makers(self) -> dict[str, str]:
        """Those who know the craft come first."""
        bench = self._bench
        labels = {"": "A shop, or anybody"}
        for name, sheet in bench.people.items():
            if makers.practises(sheet, bench.craft):
                points = sheet.skills.get(bench.craft.skill, 0)
                labels[name] = f"{name}, {bench.craft.skill} {points}"
        others = (*bench.people, bench.article.maker)
        return labels | {name: name for name in others if name not in labels}

    def _show_typed(self) -> None:
        article = self._bench.article
        is_guard = self._bench.craft_id in GUARDS
        usual = designs.usual_name(article) if isinstance(article, Device) else article.kind
        self.name.setEnabled(not is_guard)
        self.name.setPlaceholderText(capital(usual))
        if (self.name.text().strip() or usual) != (article.name or usual):
            self.name.setText("" if article.name == usual else article.name)
        self._counts.setVisible(isinstance(article, Device) and not is_guard)
        if isinstance(article, Device):
            for box, value, blank in ((self.count, article.count, 1), (self.used, article.used, 0)):
                box.setPlaceholderText(str(blank))
                if (box.number() or blank) != value:
                    box.setText("" if value == blank else str(value))

    def _show_options(self) -> None:
        article = self._bench.article
        names = designs.options_for(article)
        for name in names:
            if name not in self.options:
                self.options[name] = KeyButton(look="small")
                self.options[name].once = True
                self.options[name].clicked.connect(partial(self._toggle, name))
            self.options[name].present(capital(name), lit=name in designs.options_on(article))
        self._options.arrange([self.options[name] for name in names])

    def _toggle(self, name: str, _checked: bool = False) -> None:
        article = self._bench.article
        options = toggled(designs.options_on(article), name)
        self._bench.become(designs.with_options(article, options))


def _titled(words: list[str] | tuple[str, ...]) -> dict[str, str]:
    return {word: capital(word) for word in words if word}
