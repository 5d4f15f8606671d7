"""Step 4: one level's specialties, and retrofitting an earlier one."""

from functools import partial

from msgspec.structs import replace

from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.offers import offer_of
from tephra_desk.gui.tephra.builder.step import Step
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.picker import Offer, toggled
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building import legality
from tephra_desk.rulesets.tephra.building.build import Retrofit


class SpecialtyStep(Step):
    title = "Specialties"
    topic = "specialties"
    by_level = True

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self._giving_up = ""  # While its replacement is being picked.
        self.picker = NamePicker("specialties", "Skill")
        self._retrofit, self._swap = KeyButton(look="small"), ShortLabel(tone="brass")
        retrofitting = row(self._retrofit)
        retrofitting.addWidget(self._swap, 1)
        self.setLayout(column(retrofitting, self.picker, gap=5))
        self.setFocusProxy(self.picker)
        self.picker.toggled.connect(self._toggle)
        self.picker.waived.connect(character.waive)
        self._retrofit.once = True
        self._retrofit.clicked.connect(self._start_or_undo_retrofit)

    def advice(self) -> str:
        count = "three specialties" if self.character.level == 1 else "one specialty"
        return f"Take {count}. Those that are open to this character come first."

    def arrive(self) -> None:
        self._giving_up = ""
        self.refresh()
        self.picker.start_afresh()
        super().arrive()

    def refresh(self) -> None:
        level, old = self.character.in_hand, self._giving_up
        done = level.retrofit
        offered = bool(done) or self.character.level in legality.RETROFIT_LEVELS
        self._retrofit.setVisible(offered)
        self._swap.setVisible(offered)
        self._retrofit.opens_menu = not (old or done)
        self._retrofit.present("Undo the retrofit" if old or done else "Retrofit a specialty")
        swapped = f"{done.new} takes the place of {done.old}." if done else ""
        self._swap.setText(f"Pick what takes the place of {old}." if old else swapped)
        self.picker.present(self._offers(), () if old else level.specialties)

    def _offers(self) -> list[Offer]:
        character, old = self.character, self._giving_up
        build, level, homebrew = character.build, character.level, character.homebrew
        taken = character.in_hand.specialties
        if old:
            sheet = legality.before_retrofit(build, level, old, homebrew)
        else:
            full = len(taken) >= legality.specialties_to_take(level)
            sheet = legality.as_at(build, level, homebrew, without=taken[-1] if full else "")
        every = {each.name: each for each in character.brews["specialties"]} | book().specialties
        offers = []
        for name, each in every.items():
            known = name in sheet.specialties and not each.repeatable
            if name == old or (known and (old or name not in taken)):
                continue
            lacking = (
                legality.unmet_in_retrofit(sheet, old, each, name)
                if old
                else []
                if name in taken
                else legality.unmet(sheet, each, name)
            )
            rank = (bool(lacking), -sheet.skills.get(each.group, 0), each.group, name)
            offers.append((rank, offer_of(name, each, lacking)))
        return [offer for _, offer in sorted(offers, key=lambda pair: pair[0])]

    def _toggle(self, name: str) -> None:
        character, old = self.character, self._giving_up
        if old:
            self._giving_up = ""
            character.choose_for_level(retrofit=Retrofit(old, name))
        else:
            most = legality.specialties_to_take(character.level)
            names = toggled(character.in_hand.specialties, name, most)
            character.choose_for_level(specialties=names)

    def _start_or_undo_retrofit(self) -> None:
        character = self.character
        if self._giving_up or character.in_hand.retrofit:
            self._giving_up = ""
            character.choose_for_level(retrofit=None)
            return
        menu, build = popup.new_menu(self), character.build
        for name in replace(build, levels=build.levels[: character.level - 1]).specialties:
            popup.add_entry(menu, name, partial(self._give_up, name))
        popup.open_under(menu, self._retrofit)

    def _give_up(self, name: str) -> None:
        self._giving_up = name
        self.refresh()
        self.picker.start_afresh()
