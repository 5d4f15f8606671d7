"""Slots, marques, prices, the DIY allowance and what is not legal, against the book's figures."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.exchange.tephra.library_export import as_csv, as_pack
from tephra_desk.prep.tephra.belongings import with_changes
from tephra_desk.rulesets.tephra import catalog, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.build import Build
from tephra_desk.rulesets.tephra.crafts import articles, designs, makers, wording
from tephra_desk.rulesets.tephra.crafts.flaws import fittings_for, flaws, flaws_for_bearer
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.pricing import price_of
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.sheet import Goods, Sheet, Weapon
from tephra_desk.rulesets.tephra.terms import Variant

ISABELLA = Sheet(
    "Isabella",
    skills={"armsmith": 8},
    specialties=("Weapon Smith",),
    learned=("Accurate", "Reach"),
)
FIVE = dict.fromkeys(["Accurate", "Reach", "Collapsible", "Deflecting", "Aerodynamic"], 1)


def sword(**fields):
    return Weapon("medium melee", **fields)


def device(craft, **fields):
    return replace(designs.blank(craft), **fields)


@pytest.mark.parametrize(("points", "marque"), [(0, 1), (4, 1), (5, 2), (14, 2), (15, 3), (25, 4)])
def test_marque_follows_skill(points, marque):
    smith = Sheet("Smith", skills={"armsmith": points})
    assert makers.marque_of(smith, book().crafts["bows"]) == marque


@pytest.mark.parametrize(
    ("article", "market", "materials"),
    [
        (sword(augments={"Accurate": 2, "Damaging": 2}), 2570, 514),
        (Weapon("heavy melee", variants=("polearm",)), 120, 24),
        (sword(augments=FIVE, grade="beta"), 1320, 264),
        (sword(augments={"Accurate": 1, "Reach": 1, "Damaging": 1}, grade="prototype"), 1070, 164),
        (("acids", {"augments": {"Burns": 1}, "count": 3, "used": 1}), 60, 12),
        (("acids", {"augments": {"Burns": 4, "Solid": 1}}), 3780, 756),
        (("explosives", {"marque": 3}), 1250, 250),
        (("fuse boxes", {"marque": 2, "options": ("Personality",)}), 60_000, 12_000),
        (("armoring", {"form": "heavy"}), 3000, 600),
        (("trinkets", {"augments": {"Alarm Box": 3}}), 1000, 200),
        (sword(fittings=("Combination (medium firearm)",)), 240, 48),
        (sword(fittings=("Shoddy", "Dangerous")), 285, 57),
        (("armor", {"form": "heavy", "fittings": ("Mechanical Motion",)}), 4000, 800),
        (("armor", {"form": "light", "fittings": ("Magnificent (Resplendent)",)}), 550, 110),
        (("shields", {"form": "shield", "fittings": ("Assault",)}), 240, 48),
    ],
)
def test_prices_in_dukes(article, market, materials):
    article = device(article[0], **article[1]) if isinstance(article, tuple) else article
    price = price_of(article, HouseRules())
    assert (price.market, price.materials) == (market, materials)


def test_a_saga_sets_the_prices_that_the_page_leaves_out():
    rules = HouseRules(weapon_fitting_price=3, shoddy_percent=10)
    assert price_of(sword(fittings=("Shoddy", "Dangerous")), rules).market == 7 + 30


def test_the_books_own_sword_is_legal():
    assert flaws(sword(augments={"Accurate": 2, "Reach": 2}), ISABELLA) == []


@pytest.mark.parametrize(
    ("article", "words"),
    [
        (sword(augments={"Accurate": 3}), "With armsmith 8, Isabella works at marque II."),
        (sword(augments={"Damaging": 1}), "Damaging: Isabella has not learned it."),
        (sword(augments={"Accurate": 1, "Reach": 1}, material="organic"), "1 slot too few"),
        (sword(grade="prototype"), "Isabella lacks Beta Weapons and Prototype Weapons."),
        (Weapon("light bow"), "Isabella lacks Bowyer."),
        (sword(augments={"Everburning": 1}), "it needs Combustion"),
        (sword(fittings=("Rapid Fire",)), "it is only for firearms or crossbows"),
        (sword(fittings=("Combination (light bow)",)), "combine only with each other"),
        (
            sword(variants=("polearm",), fittings=("Shoddy", "Dangerous", "Utility")),
            "1 fitting too many",
        ),
    ],
)
def test_what_is_not_legal_says_why(article, words):
    assert words in " ".join(flaws(article, ISABELLA))


def test_a_beta_has_two_more_slots_and_spare_parts_add_the_marque():
    tinkerer = replace(ISABELLA, specialties=("Interchangeable Parts (weapons)",))
    assert designs.slots_free(sword(material="wood", grade="beta"), None) == 4
    assert designs.slots_free(sword(), tinkerer) == 5


def test_essence_slots_belong_to_the_person():
    essence = device("essence")
    changed = Sheet("Ada", devices=(essence,))
    assert flaws_for_bearer(essence, changed, "device 0", None) == []
    assert "own" in flaws_for_bearer(essence, changed, "", None)[0]


def test_an_elf_has_one_essence_slot_fewer():
    full = device("essence", augments={"Regeneration": 1, "Aerodynamize": 1})
    elf = Sheet("Borrum", traits=("Depleted Essence",))
    assert flaws_for_bearer(full, Sheet("Ada"), "", None) == []
    assert "1 slot too few" in flaws_for_bearer(full, elf, "", None)[0]
    assert flaws_for_bearer(replace(full, augments={"Regeneration": 1}), elf, "", None) == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"packed": Goods(weapons=(Weapon("vast spoon"),))}, "vast spoon"),
        ({"packed": Goods(devices=(Device("knitting", "Scarf"),))}, "knitting"),
        ({"packed": Goods(devices=(Device("armor", "Suit", form="vast"),))}, "vast"),
        ({"build": Build("dragon")}, "dragon"),
    ],
)
def test_a_stat_block_is_checked_down_to_its_pack_and_its_race(fields, words):
    with pytest.raises(BadInputError, match=words):
        gear.check_sheet(Sheet("Ada", **fields))


def test_the_allowance_follows_diy_and_counts_what_is_lent():
    craft, own = book().crafts["melee weapons"], sword(diy=True)
    learned = replace(ISABELLA, specialties=("Weapon Smith", *["Learn Augments"] * 2))
    assert [makers.diy_allowance(s, craft) for s in (Sheet("x"), ISABELLA, learned)] == [0, 2, 3]
    lent = replace(own, maker="Isabella")
    friend = Sheet("Bram", weapons=(own, lent, replace(lent, away=2)))
    everyone = [replace(ISABELLA, weapons=(own, sword())), friend]
    assert makers.diy_in_use("Isabella", "melee weapons", everyone) == 2


def test_new_armor_packs_the_old_away():
    old = device("armor", form="light", name="light armor", augments={"Mobile": 2}, material="wood")
    sheet = articles.with_article(articles.with_article(Sheet("Ada"), old), device("armor"))
    assert (sheet.armor, sheet.armor_made.augments, sheet.packed.all) == ("medium", {}, (old,))


def test_using_a_dose_in_a_stale_copy_keeps_what_was_looted():
    tonic, bomb = device("medicines", count=2), device("explosives")
    copy, member = Sheet("Ada", devices=(tonic,)), Sheet("Ada", devices=(tonic, bomb), money=5)
    merged = with_changes(member, copy, replace(copy, devices=(replace(tonic, used=1),)))
    assert (merged.devices, merged.money) == ((replace(tonic, used=1), bomb), 5)


def test_nonsense_that_is_packed_away_is_refused():
    with pytest.raises(BadInputError, match="no craft"):
        gear.check_sheet(Sheet("x", packed=Goods(devices=(Device(craft="x", name="x"),))))


def at_random(craft, dice):
    article = designs.blank(craft)
    article = designs.reshaped(article, dice.choice(designs.forms_of(craft) or [""]))
    names = list(makers.augments_for(book().crafts[craft]))
    augments = {name: dice.randint(1, 4) for name in dice.sample(names, 3)}
    fittings = tuple(name for name in fittings_for(article) if dice.random() < 0.3)
    if isinstance(article, Device):
        article = replace(article, name=designs.usual_name(article))
    grade = dice.choice(["usual", "beta", "prototype"])
    return replace(article, augments=augments, fittings=fittings, grade=grade, maker="A; B")


@pytest.mark.parametrize("craft", book().crafts)
def test_any_design_is_priced_worded_and_travels_whole(craft):
    dice, sheet = Random(craft), replace(ISABELLA, kits={"armsmith": 2})
    for place in range(8):
        article = at_random(craft, dice)
        sheet = articles.with_article(sheet, article, packed=place % 2 == 1)
        assert article in articles.articles(sheet).values()
        assert (
            0 < price_of(article, HouseRules()).materials < price_of(article, HouseRules()).market
        )
        assert flaws(article, ISABELLA)
        assert all(name in wording.in_a_line(article) for name in article.augments)
    gear.check_sheet(sheet)
    for data in (as_csv([sheet]), as_pack([sheet], {})):
        assert [each.sheet for each in read_pasted(data.decode("utf-8-sig")).found] == [sheet]


def test_every_craft_names_specialties_and_augments_that_exist():
    content = book()
    for craft in content.crafts.values():
        assert {craft.specialty, craft.beta, craft.prototype} <= {"", *content.specialties}
        offered = makers.augments_for(craft)
        needed = {name for each in offered.values() for name in (*each.needs, *each.needs_one_of)}
        assert needed <= {*offered, *craft.options, *get_args(Variant)}


def test_the_catalog_has_augments_trinkets_and_fittings():
    found = {(e.kind, e.group, e.name): e.terms for e in catalog.entries()}
    damaging = {"Slots": "2", "Market": "25 | 125 | 625 | 3,125 princes"}
    assert found["augment", "melee/thrown", "Damaging"].items() >= damaging.items()
    assert found["trinket", "trinket", "Alarm Box"]["Market"] == "4 | 20 | 100 | 500 princes"
    assert found["fitting", "weapons", "Dangerous"]["Only for"] == "melee weapons"
    assert catalog.search("flesh burner")[0].sort == "Acids · augment"
