"""Steps 6 and 7: weapons and armor, gear and money."""

from typing import get_args

from PySide6.QtWidgets import QComboBox

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital
from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.step import OneOf, Step, captioned
from tephra_desk.gui.tephra.dialogs.weapon_row import WeaponList
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.picker import Offer, toggled
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.reference.notes import notes, price_words
from tephra_desk.rulesets.tephra.rewards import COINS, STARTING_PRINCES


class ArmsStep(Step):
    title = "Weapons and armor"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        content, amend = book(), character.amend
        self.weapons = WeaponList(character.base.weapons, "Weapons")
        self._armor = OneOf(_labels(*content.armor), lambda size: amend(armor=size))
        held = _labels("none", *content.deflectors)
        self._deflector = OneOf(held, lambda name: amend(deflector=name))
        self._material = QComboBox()
        self._material.setAccessibleName("The armor's material")
        self._material.addItems([capital(name) for name in get_args(Material)])
        self._material.setCurrentText(capital(character.base.armor_material))
        self._armor.layout.insertWidget(len(content.armor), self._material)
        self._about_armor, self._about_deflector = (Label(tone="dim", wrap=True) for _ in "ab")
        armor = (Label("Armor", "heading", "brass"), self._armor.layout, self._about_armor)
        deflects = Label("Deflects with", "heading", "brass")
        deflection = (deflects, self._deflector.layout, self._about_deflector)
        body = column(self.weapons, column(*armor), column(*deflection), STRETCH, gap=16)
        self.setLayout(column(scrolling(holding(body), self.title)))
        self.setFocusProxy(self.weapons.add_button)
        self.weapons.changed.connect(lambda: amend(weapons=self.weapons.weapons()))
        self._material.currentTextChanged.connect(lambda name: amend(armor_material=name.lower()))

    def advice(self) -> str:
        return "A size and a family say all that a weapon does. Its name is yours to give."

    def refresh(self) -> None:
        sheet = self.character.base
        armor, held = book().armor[sheet.armor], book().deflectors.get(sheet.deflector)
        self._armor.light(sheet.armor)
        self._deflector.light(sheet.deflector)
        self._material.setEnabled(sheet.armor != "none")
        words = "No soak, and no penalties."
        if note := notes()["armor"].get(sheet.armor):
            penalties = f"evade {signed(armor.evade)}, speed {signed(armor.speed)}"
            words = f"Soak class {armor.soak}, {penalties}. {note.summary}"
        self._about_armor.setText(words)
        words = ""
        if held:
            against = "any attack" if held.ranged else "a melee attack"
            words = f"For 1 AP, +{held.evade} evade against {against}."
        self._about_deflector.setText(words)


class GearStep(Step):
    title = "Gear"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self.picker = NamePicker("gear, or type your own", "Price", free_text=True)
        self.princes, self.dukes = NumberBox("Princes", wide=90), NumberBox("Dukes")
        self.princes.accept("[0-9]{0,8}")
        self.dukes.accept("[0-9]?")
        purse = row(captioned("Princes", self.princes), captioned("Dukes", self.dukes), STRETCH)
        self.setLayout(column(purse, self.picker, gap=8))
        self.setFocusProxy(self.picker)
        self.picker.toggled.connect(
            lambda name: character.amend(gear=toggled(character.base.gear, name))
        )
        for box in (self.princes, self.dukes):
            box.textEdited.connect(lambda: character.amend(money=self._typed_money()))

    def advice(self) -> str:
        level = self.character.build.level
        princes = f"Level {level} starts with {STARTING_PRINCES[level - 1]:,} princes"
        return f"{princes}, and any adventuring gear within reason. Prices are not deducted."

    def refresh(self) -> None:
        sheet = self.character.base
        if sheet.money != self._typed_money():
            princes, dukes = divmod(sheet.money, COINS["prince"])
            self.princes.setText(str(princes))
            self.dukes.setText(str(dukes))
        offers = [
            Offer(
                name, price_words(each.price or 0), each.summary, f"{each.group} · p. {each.page}"
            )
            for name, each in notes()["item"].items()
        ]
        self.picker.present(offers, sheet.gear)

    def _typed_money(self) -> int:
        return (self.princes.number() or 0) * COINS["prince"] + (self.dukes.number() or 0)


def _labels(*names: str) -> dict[str, str]:
    return {name: capital(name) for name in names}
