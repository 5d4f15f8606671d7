"""The saga's own entries, and the copies that sheets hold."""

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.prep import library, party
from tephra_desk.prep.records import NPCS
from tephra_desk.prep.tephra import homebrew
from tephra_desk.prep.tephra.brewing import checking, copying, describing, keeping
from tephra_desk.prep.tephra.brewing.starters import STARTERS, activated, starter
from tephra_desk.prep.tephra.records import BREWS, Brew
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.building.build import Build, Level
from tephra_desk.rulesets.tephra.building.derive import derive
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.vocabulary import Ability, AddStatus, Dice, Handler, Modify


def brew(kind, name, *effects, **fields):
    return Brew(kind, Ability(name=name, effects=effects, **fields))


KEEN = brew("specialty", "Keen", Modify(stats=("accuracy",), by=2))
CHILL = brew("status", "Chill", Modify(stats=("evade",), by=-1))
FROST = brew("trait", "Frost", AddStatus(on="landed", add="Chill", when=("not other has Chill",)))


def save(desk, key, entry):
    desk.commit(keeping.saving(desk.documents, key, entry))


def enlist(desk, rolled, sheet):
    """In the party and in the library."""
    sheet = homebrew.embedded(desk.documents, sheet)
    desk.go_to(party.Camp(desk.documents))
    desk.run(commands.Add(sheet=sheet), rolled())
    desk.commit(library.keep(desk.documents, sheet))


def sheets(desk):
    return [party.members(desk.documents)[0].sheet, *desk.documents.all(NPCS).values()]


def test_a_sheet_holds_copies_of_only_what_it_names(desk):
    save(desk, "a", KEEN)
    foreign, unnamed = Ability(name="Foreign"), Ability(name="Unnamed")
    sheet = Sheet("Ada", specialties=("Keen", "Foreign"), homebrew=(foreign, unnamed))
    keen = replace(KEEN.rule, summary="+2 to accuracy.")
    found = homebrew.abilities(desk.documents)
    assert found == {"specialties": [keen], "traits": [], "stories": []}
    assert homebrew.embedded(desk.documents, sheet).homebrew == (foreign, keen)


def test_a_change_reaches_every_copy_in_one_step(desk, rolled):
    save(desk, "a", CHILL)
    save(desk, "b", FROST)
    enlist(desk, rolled, Sheet("Ada", traits=("Frost",)))
    before = sheets(desk)
    save(desk, "a", brew("status", "Ice", Modify(stats=("evade",), by=-3)))
    for sheet in sheets(desk):
        (verb,) = sheet.homebrew[0].effects
        assert (verb.add, verb.when, verb.own.effects[0].by) == ("Ice", ("not other has Ice",), -3)
    desk.undo()
    assert sheets(desk) == before
    assert desk.documents.all(BREWS) == {"a": CHILL, "b": FROST}


def test_a_built_character_follows_the_name_and_the_bonuses(desk, rolled):
    save(desk, "a", brew("specialty", "Ironbark", bonuses={"hit_points": 10}))
    own = tuple(homebrew.abilities(desk.documents)["specialties"])
    build = Build("elf", levels=(Level(specialties=("Ironbark",)),))
    sheet = replace(derive(build, own).sheet, name="Ada", build=build)
    enlist(desk, rolled, sheet)
    save(desk, "a", brew("specialty", "Ironbarked", bonuses={"hit_points": 14}))
    for each in sheets(desk):
        assert each.specialties == each.build.specialties == ("Ironbarked",)
        assert each.hp == sheet.hp + 4
    assert party.members(desk.documents)[0].hp == sheet.hp + 4


def test_deleting_takes_the_copies_and_leaves_the_name(desk, rolled):
    save(desk, "a", KEEN)
    enlist(desk, rolled, Sheet("Ada", specialties=("Keen",)))
    desk.commit(keeping.removal(desk.documents, "a"))
    assert [(s.specialties, s.homebrew) for s in sheets(desk)] == [(("Keen",), ())] * 2


def test_a_status_in_use_cannot_be_deleted(desk):
    save(desk, "a", CHILL)
    save(desk, "b", FROST)
    with pytest.raises(RefusedError, match="Chill is named by Frost"):
        keeping.removal(desk.documents, "a")


def test_an_items_effects_hold_while_it_is_carried(desk, rolled):
    boots = brew("item", "Spring boots", Modify(stats=("speed",), by=10))
    save(desk, "a", boots)
    sheet = keeping.given(desk.documents, Sheet("Ada"), boots)
    desk.run(commands.Add(sheet=sheet), rolled())
    assert speed(desk.fight.named("Ada"), desk.fight.field).value == 35
    assert homebrew.embedded(desk.documents, replace(sheet, gear=())) == Sheet("Ada")


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (brew("trait", ""), "Give it a name"),
        (brew("item", "chill"), "already has something called"),
        (brew("status", "PRONE"), "The book already has"),
        (brew("trait", "Big, bad"), "cannot have a comma"),
        (brew("trait", "X", activation="action", cost=99), "at most 24 AP"),
        (brew("trait", "X", summary="x" * 601), "at most 600"),
        (brew("trait", "X", Handler(name="basics.drop_held")), "cannot name a handler"),
        (brew("trait", "X", AddStatus(add="Gone")), "'Gone' is no status"),
        (brew("trait", "X", Modify(stats=("speed",), by="speed")), "speed from speed"),
        (brew("trait", "X", Dice(stats=("evade",), best_of="margin")), "part of an attack"),
        (brew("trait", "X", Modify(stats=("evade",), when=("if ",))), "left empty"),
        (brew("trait", "X", Modify(stats=("rolls",), by=1), resist=("brute",)), "the very roll"),
        (brew("status", "Echo", AddStatus(on="gain", add="Echo")), "in a circle"),
    ],
)
def test_refusals(desk, entry, reason):
    save(desk, "a", CHILL)
    with pytest.raises(BadInputError, match=reason):
        keeping.saving(desk.documents, "b", entry)


def test_what_would_come_to_nothing_is_pointed_out():
    idle = brew("trait", "X", Modify(stats=("evade",), by=1), activation="action")
    tiered = brew("trait", "X", Modify(stats=("evade",), by=(1, 2, 3, 4)))
    assert "cannot last after an action" in checking.doubts(idle)[0]
    assert "the tier is always 1" in checking.doubts(tiered)[0]


@pytest.mark.parametrize("activation", ["passive", "stance", "attack-option", "reaction"])
def test_a_new_effect_has_a_moment_that_comes(activation):
    holder = activated(Ability(name="X"), activation)
    for title in STARTERS.keys() - {"Change what is happening"}:
        rule = replace(holder, effects=(starter(title, holder, of_a_status=False),))
        assert checking.doubts(Brew("trait", rule)) == []
        assert checking.doubts(Brew("trait", activated(rule, "passive"))) == []


def test_every_copy_can_be_saved_and_said():
    originals = copying.originals()
    assert ("specialty", "Crimson Weapon") in originals
    assert ("status", "Prone") not in originals
    for original in originals.values():
        copy = copying.copy_of(original)
        checking.check(copy, [])
        assert describing.sentences(copy).endswith((".", "”"))
