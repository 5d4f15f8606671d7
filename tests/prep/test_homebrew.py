"""The saga's own entries, and the copies that sheets hold."""

from tephra_desk.prep import homebrew
from tephra_desk.prep.records import BREWS, Brew
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.vocabulary import Ability, Modify
from tephra_desk.stage import Chore

KEEN = Ability(name="Keen", effects=(Modify(stats=("accuracy",), by=2),))


def test_a_sheet_holds_copies_of_only_what_it_names(desk):
    desk.commit(Chore([desk.documents.change(BREWS, "a", Brew("specialty", KEEN))], ()))
    foreign, unnamed = Ability(name="Foreign"), Ability(name="Unnamed")
    sheet = Sheet("Ada", specialties=("Keen", "Foreign"), homebrew=(foreign, unnamed))
    assert homebrew.abilities(desk.documents) == {
        "specialties": [KEEN],
        "traits": [],
        "stories": [],
    }
    assert homebrew.embedded(desk.documents, sheet).homebrew == (foreign, KEEN)
