"""The list from which an item's augments and fittings are taken."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from tephra_desk.core.wording import capital, counted
from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.tephra.builder.step import captioned
from tephra_desk.gui.tephra.workshop.bench import Bench
from tephra_desk.gui.tephra.workshop.fields import MARQUES, Choice
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.picker import Offer
from tephra_desk.rulesets.tephra.crafts import designs, flaws, makers, pricing
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.wording import in_princes

_LONGEST_DETAIL = 30
_OPEN_ENDED = ("Custom", "Utility", "Welded Weapon", "Integrated")
_FITTING = " fitting"  # Tells a fitting from an augment of the same name.


class Parts(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._augments: dict[str, Augment] = {}
        self._fittings: dict[str, Augment] = {}
        self._last = ""  # The part that was last taken or pointed at.
        self.picker = NamePicker("augments and fittings", "Takes")
        self.marque = Choice("Its marque", self._choose_marque, 10)
        self.choice = Choice("Which", self._choose_which, 18)
        self.detail = QLineEdit(maxLength=_LONGEST_DETAIL)
        self._detail = holding(captioned("In brackets", self.detail))
        self._again = KeyButton("Take it again")
        self._again.clicked.connect(lambda: bench.repeat_augment(self._on_item(self._last)))
        about = row(self.choice, self._detail, self.marque, self._again, STRETCH)
        about.setAlignment(self._again, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column(self.picker, about, gap=2))
        self.detail.textEdited.connect(lambda text: self._choose_which(text.strip()))
        self.setFocusProxy(self.picker)
        bench.turned.connect(self.picker.start_afresh)
        self.picker.toggled.connect(self._toggle)
        self.picker.table.chosen.connect(lambda place: self._attend(self.picker.listed[place].name))

    def seek(self) -> None:
        """What is typed next replaces the last search."""
        self.picker.search.setFocus()
        self.picker.search.selectAll()

    def refresh(self) -> None:
        bench = self._bench
        article = bench.article
        self._augments = makers.augments_for(bench.craft)
        every = flaws.fittings_for(article) if bench.session.desk.house_rules.repairs else {}
        every |= {each.name: each for each in designs.fittings_on(article).values()}
        self._fittings = {name + _FITTING: fitting for name, fitting in every.items()}
        taken = [*map(designs.stem, article.augments)]
        taken += [designs.stem(name) + _FITTING for name in article.fittings]
        offers = [self._augment(each) for each in self._augments.values()]
        if maker := bench.maker:
            offers.sort(key=lambda offer: offer.name not in maker.learned)
        offers += [self._fitting(name, each) for name, each in self._fittings.items()]
        self.picker.present(offers, taken)
        self._attend(self._last)

    def _augment(self, augment: Augment) -> Offer:
        bench = self._bench
        lacking = flaws.unmet_for_augment(augment, bench.article, bench.maker)
        if bench.bearer:
            lacking += flaws.unmet_by_the_body(augment, bench.article, bench.bearer, bench.slot)
        free = designs.slots_free(bench.article, bench.maker, bench.bearer)
        if augment.slots > max(free, 0) and bench.craft_id != designs.TRINKETS:
            lacking.append(f"it takes {counted(augment.slots, 'slot')}, with {max(free, 0)} free")
        marque = designs.nearest_marque(augment, bench.marque)
        price = in_princes(pricing.augment_price(augment, bench.craft, marque))
        terms = (price, augment.requires.other, f"p. {augment.page}", augment.support)
        takes = counted(augment.slots, "slot") if augment.slots else "No slot"
        about = " · ".join(filter(None, terms))
        return Offer(augment.name, takes, augment.summary, about, tuple(lacking))

    def _fitting(self, name: str, fitting: Augment) -> Offer:
        article, rules = self._bench.article, self._bench.session.desk.house_rules
        lacking = flaws.unmet_for_fitting(fitting, article)
        lacking += ["there is room for no more fittings"] * (flaws.fittings_free(article) < 1)
        dukes = pricing.fitting_price(self._on_item(name) or fitting.name, article, rules)
        price = f"{'saves ' * (dukes < 0)}{in_princes(abs(dukes))}"
        terms = f"{capital(price)} · a house rule, in numbers of our own · {fitting.support}"
        return Offer(name, "A fitting", fitting.summary, terms, tuple(lacking))

    def _toggle(self, name: str) -> None:
        self._last = name
        if fitting := self._fittings.get(name):
            self._bench.toggle_fitting(fitting.name, fitting)
        else:
            self._bench.toggle_augment(name, self._augments[name])

    def _on_item(self, name: str) -> str:
        """With its choice; empty if it has not been taken."""
        article = self._bench.article
        if name in self._fittings:
            return next((n for n in article.fittings if designs.stem(n) + _FITTING == name), "")
        return next((n for n in article.augments if designs.stem(n) == name), "")

    def _attend(self, name: str) -> None:
        self._last, there = name, self._on_item(name)
        part = (self._augments | self._fittings).get(name) if there else None
        marques = part.marques if part and name in self._augments else ()
        labels = {marque: MARQUES[marque] for marque in marques}
        self.marque.caption.setText(name)
        self.marque.present(labels, self._bench.article.augments.get(there))
        choices = {each: capital(each) for each in part.choices} if part else {}
        self.choice.present(choices, designs.choice_in(there))
        self._again.setVisible(bool(part and part.repeatable))
        typed = part and ("in brackets" in part.summary or part.name in _OPEN_ENDED)
        self._detail.setVisible(bool(typed and not choices))
        if self.detail.text().strip() != designs.choice_in(there):
            self.detail.setText(designs.choice_in(there))

    def _choose_marque(self, marque: int) -> None:
        bench = self._bench
        if bench.craft_id == designs.TRINKETS:
            bench.choose_marque(marque)
        else:
            bench.amend(augments=bench.article.augments | {self._on_item(self._last): marque})

    def _choose_which(self, choice: str) -> None:
        article, old = self._bench.article, self._on_item(self._last)
        new = designs.stem(old) + f" ({choice})" * bool(choice)
        if self._last in self._fittings:
            self._bench.amend(fittings=tuple(new if n == old else n for n in article.fittings))
        else:
            marques = article.augments.items()
            self._bench.amend(augments={new if n == old else n: marque for n, marque in marques})
