"""The module of repairs and customizing, from the window."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.sheet import Sheet


def test_the_module_is_off_until_switched_on_and_its_defaults_are_our_own(narrator):
    desk = narrator.session.desk
    assert not desk.house_rules.repairs
    narrator.find("house rules")
    narrator.press("C")
    assert "our own" in narrator.card.draft.form.note
    narrator.press("Enter")
    assert (desk.house_rules.repairs, desk.house_rules.heart) == (True, 4)


def test_a_default_out_of_bounds_is_not_applied(narrator):
    narrator.find("house rules")
    narrator.press("C")
    narrator.card.draft.form.values["Tier to repair"] = "7"
    narrator.press("M", "Enter")
    assert "from 1 to 4" in narrator.card.preview.text()
    assert not narrator.session.desk.house_rules.repairs


def test_a_weapon_broken_in_a_fight_is_repaired_in_camp(narrator):
    narrator.find("house rules")
    narrator.press("C", "Enter")
    narrator.session.perform(commands.SetItem(target="Bram", item="heavy firearm", sundered=6))
    narrator.press("Ctrl+1")
    assert narrator["Bram"].sheet.weapons[0].condition == "broken"
    smith = Sheet("Smith", money=50, skills={"armsmith": 3}, sciences=3)
    narrator.session.perform(commands.Add(sheet=smith))
    narrator.session.perform(
        commands.Edit(target="Bram", sheet=replace(narrator["Bram"].sheet, money=31))
    )
    narrator.press("Ctrl+Shift+R")
    assert "no armsmith kit" in narrator.card.preview.text()
    narrator.press("K")
    narrator.type("7")
    narrator.press("Enter")
    bram, smith = narrator.party["Bram"].sheet, narrator.party["Smith"].sheet
    assert (bram.weapons[0].condition, bram.money) == ("intact", 1)
    assert (smith.kits, smith.money) == ({"armsmith": 4}, 0)
    narrator.select("Smith")
    narrator.find("specialist kit")
    narrator.type("9")
    narrator.press("Enter")
    assert narrator.party["Smith"].sheet.kits == {"armsmith": 9}


def test_a_weapon_sundered_to_nothing_looks_broken_until_that_is_undone(narrator):
    narrator.session.perform(commands.SetItem(target="Bram", item="heavy firearm", sundered=6))
    assert "Broken heavy firearm" in narrator.row_text("Bram")
    narrator.click_row("Bram", "gear", "heavy firearm")
    narrator.card.draft.form.values["Sundered by"] = "0"
    narrator.press("Y", "Y", "Enter")
    assert "Broken" not in narrator.row_text("Bram")
