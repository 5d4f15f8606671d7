"""Step 1: race, nationality and traits."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.offers import offer_of
from tephra_desk.gui.tephra.builder.step import OneOf, Step
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.picker import Offer, toggled
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.races import (
    bearing_of,
    nationalities,
    races,
    rolled_trait,
    stem,
    tables_for,
)
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES


class RaceStep(Step):
    title = "Race"
    topic = "race"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self._traits_as: dict[str, tuple[str, ...]] = {}
        self._races = OneOf({key: race.name for key, race in races().items()}, self._be)
        self._nations = OneOf({name: name for name in nationalities()}, self._come_from)
        self._about_race = Label(face="small", tone="dim", wrap=True)
        self._about_nation = ShortLabel(face="small", tone="dim")
        self.picker = NamePicker("traits", "Table")
        roll = KeyButton("Roll a random trait", "Ctrl+R", "small")
        QShortcut(QKeySequence("Ctrl+R"), roll).activated.connect(roll.click)
        traits = row(Label("Traits", "heading", "brass"), STRETCH, roll)
        origins = (self._races.layout, self._about_race, self._nations.layout, self._about_nation)
        self.setLayout(column(*origins, traits, self.picker, gap=5))
        self.setFocusProxy(self.picker)
        roll.clicked.connect(self._roll)
        self.picker.toggled.connect(self._toggle)

    def advice(self) -> str:
        race = races()[self.character.build.race]
        chosen = [f"choose {counted(race.chooses, 'trait')}"] * bool(race.chooses)
        chosen += ["pick one random trait"] * (race.random_traits - 1)
        return f"Pick a race and a nationality; then {listed([*chosen, 'roll a random trait'])}."

    def refresh(self) -> None:
        build = self.character.build
        race, nation = races()[build.race], nationalities().get(build.nationality)
        self._races.light(build.race)
        self._nations.light(build.nationality)
        self._about_race.setText(f"{race.summary} Speed {race.speed} feet.")
        self._about_nation.setText(nation.summary if nation else "A nationality is optional.")
        self.picker.present(self._offers(), [stem(trait) for trait in build.traits])

    def _offers(self) -> list[Offer]:
        build, traits = self.character.build, book().traits
        race = races()[build.race]
        offers = [offer_of(name, traits[name], group="Choice") for name in race.choices]
        for names, _ in tables_for(build)[bool(race.choices) :]:
            offers += [
                offer_of(name, traits[name], group=f"{capital(traits[name].group)} roll {face}")
                for face, name in enumerate(names, 1)
            ]
        return offers + [offer_of(each.name, each) for each in self.character.brews["traits"]]

    def _be(self, race: str) -> None:
        """A look at another race loses no trait."""
        build = self.character.build
        self._traits_as[build.race] = build.traits
        self.character.choose(race=race, traits=self._traits_as.get(race, ()))

    def _come_from(self, nation: str) -> None:
        same = nation == self.character.build.nationality
        self.character.choose(nationality="" if same else nation)

    def _roll(self) -> None:
        """For the first table with room; with none, the last roll is made again."""
        build = self.character.build
        tables = [pair for pair in tables_for(build) if pair[0] != races()[build.race].choices]
        unfilled = (names for names, count in tables if len(self._taken_from(names)) < count)
        names = next(unfilled, races()[build.race].random)
        self._take(rolled_trait(names, build.traits, self.character.dice))

    def _toggle(self, name: str) -> None:
        traits = self.character.build.traits
        if held := next((trait for trait in traits if stem(trait) == name), None):
            self._keep(toggled(traits, held))
        elif bearing_of(name).names_an_attribute:
            menu = popup.new_menu(self)
            for each in ATTRIBUTES:
                popup.add_entry(menu, capital(each), partial(self._take, f"{name} ({each})"))
            popup.open_under(menu, self.picker.search)
        else:
            self._take(name)

    def _take(self, trait: str) -> None:
        traits = self.character.build.traits
        for names, count in tables_for(self.character.build):
            if stem(trait) in names and len(taken := self._taken_from(names)) >= count:
                traits = toggled(traits, taken[-1])
        self._keep((*traits, trait))

    def _keep(self, traits: tuple[str, ...]) -> None:
        """A trait from another race's table goes with the one that opened it."""
        gone = [bearing_of(t).borrows for t in self.character.build.traits if t not in traits]
        lent = {name for lender in gone if lender for name in races()[lender].random}
        self.character.choose(traits=tuple(trait for trait in traits if trait not in lent))

    def _taken_from(self, names: tuple[str, ...]) -> list[str]:
        return [trait for trait in self.character.build.traits if stem(trait) in names]
