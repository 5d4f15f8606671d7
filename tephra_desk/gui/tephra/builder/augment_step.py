"""Step 5: the augments and trinkets that a character has learned (p. 162)."""

from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.step import Step
from tephra_desk.gui.widgets.boxes import column
from tephra_desk.gui.widgets.picker import Offer, toggled
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import flaws, makers


class AugmentStep(Step):
    title = "Augments"
    topic = "augments"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self.picker = NamePicker("augments", "Craft")
        self.setLayout(column(self.picker))
        self.setFocusProxy(self.picker)
        self.picker.toggled.connect(
            lambda name: character.amend(learned=toggled(character.base.learned, name))
        )

    def advice(self) -> str:
        sheet = self.character.sheet
        earned, diy = makers.earned(sheet, "augments"), makers.earned(sheet, "diy")
        if not (earned or sheet.learned):
            return "Crafting specialties teach augments, and this character has none."
        return (
            f"{len(sheet.learned)} of {earned} learned, with a DIY of {diy}. "
            "One name is learned for every craft. Items are made in the Workshop."
        )

    def refresh(self) -> None:
        sheet, offers = self.character.sheet, dict[str, Offer]()
        crafts = sorted(book().crafts.values(), key=lambda c: not makers.practises(sheet, c))
        for craft in crafts:
            closed = [f"it needs {craft.specialty}"] * (not makers.practises(sheet, craft))
            for name, augment in makers.augments_for(craft).items():
                if name not in offers:
                    lacking = (*closed, *flaws.unmet_to_learn(sheet, augment))
                    terms = f"p. {augment.page} · {augment.support}"
                    offers[name] = Offer(name, craft.name, augment.summary, terms, lacking)
        self.picker.present(list(offers.values()), sheet.learned)
