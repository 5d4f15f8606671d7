"""Commands typed into the bar at the top."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from tephra_desk.gui.preferences import DESK_ROLLS, PLAYERS_CALL
from tephra_desk.rulesets.tephra import commands


def bar(narrator):
    return narrator.window.top_bar.finder


def shown(narrator):
    listing = bar(narrator).finding.listing
    assert listing.isVisible()
    return f"{listing.headline.text()}\n{listing.details.text()}".strip()


def begin(narrator, text):
    narrator.press("/")
    narrator.type(text)


def teach(narrator, name, *specialties):
    sheet = replace(narrator[name].sheet, specialties=specialties)
    narrator.session.perform(commands.Edit(target=name, sheet=sheet))


def test_an_attack_with_called_totals_is_one_undo_step(narrator):
    before, narrator.dice.faces = narrator.fight, [2, 3, 1]
    narrator.find("ada > t3 17 21 eyes")
    assert "hits Thug 3's eyes with medium melee (3 AP): 17 against 1" in narrator.log
    assert (narrator["Thug 3"].hp, narrator["Ada"].ap) == (4, 0)
    assert (narrator.card.draft, bar(narrator).text(), bar(narrator).hasFocus()) == (
        None,
        "",
        False,
    )
    narrator.press("Ctrl+Z")
    assert narrator.fight == before


@pytest.mark.parametrize("calls", PLAYERS_CALL.options)
@pytest.mark.parametrize(
    ("typed", "words", "accuracy"), [("9", "a total of 9", 9), ("d9", "the die shows 9", 11)]
)
def test_a_total_is_never_taken_for_a_face(narrator, calls, typed, words, accuracy):
    narrator.session.preferences[PLAYERS_CALL] = calls
    narrator.dice.faces = [2]
    begin(narrator, f"> t1 {typed} 5")
    assert f"Ada's accuracy: {words}" in shown(narrator)
    narrator.press("Enter")
    assert f"{accuracy} against 1" in narrator.log


def test_the_preview_throws_no_die_and_changes_nothing(narrator):
    narrator.session.preferences[DESK_ROLLS] = "everyone"
    before = (narrator.fight, narrator.session.selection, narrator.dice.getstate())
    for text in ("ada > t1 17", "vil -15", "6 thugs", "vil dex"):
        begin(narrator, text)
        assert "Next to be rolled" in shown(narrator)
        narrator.press("Esc")
    assert (narrator.fight, narrator.session.selection, narrator.dice.getstate()) == before


def test_a_missing_die_opens_the_card_with_all_that_was_typed(narrator):
    teach(narrator, "Ada", "Solid Assault")
    narrator.session.perform(commands.Set(target="Ada", ap=5))
    narrator.dice.faces = [4, 3]
    narrator.find("> t2 17 neck solid nonlethal 5ft")
    draft = narrator.card.draft
    assert draft.form.fill(draft.card) == commands.Attack(
        who="Ada",
        target="Thug 2",
        weapon="medium melee",
        at="neck",
        options=("Solid Assault",),
        nonlethal=True,
        distance=5,
    )
    narrator.type("8")
    narrator.press("Enter")
    assert "17 against 3" in narrator.log


def test_the_targets_rolls_and_deflection_can_be_typed(narrator):
    narrator.press("N", "N")
    narrator.dice.faces = [5]
    narrator.find("> ada deflect evade 14")
    assert "misses Ada with heavy melee (2 AP): 5 against 14" in narrator.log
    assert narrator["Ada"].ap == 2


def test_an_offered_reaction_opens_the_card_and_keeps_the_desks_dice(narrator):
    teach(narrator, "Villain", "Parry")
    before, narrator.dice.faces = narrator.fight, [6]
    narrator.find("> vil 17 3")
    assert narrator.fight == before
    assert [each.question.purpose for each in narrator.card.offers.choices] == ["Parry"]
    narrator.press("Enter")
    assert "17 against 6" in narrator.log


def test_the_preview_tells_the_whole_attack(narrator):
    begin(narrator, "bram > ada 30ft head deflect")
    assert shown(narrator).splitlines()[0] == (
        "Bram attacks Ada with heavy firearm, out of turn, called to the head, at 30 feet, "
        "and Ada deflects."
    )


def test_a_ruling_opens_the_card(narrator):
    narrator.press("[", "[")
    begin(narrator, "> t1 17 5")
    reason = shown(narrator).splitlines()[0]
    narrator.press("Enter", "Ctrl+Enter", "Enter")
    assert f"overrules the book: {reason}" in narrator.log


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("t -5", "'t' could be Thug 1, Thug 2, Thug 3 or Thug squad."),
        ("ada > ada", "Ada needs somebody else as a target."),
        ("bram > t1 17 9", "A firearm has no strike roll: type only the accuracy."),
        ("bram > t1 thrown", "Throwing does not go with this weapon: heavy firearm."),
        ("t1 > ada d12+3", "Thug 1's 12 does not roll again."),
        ("ada hp 20", "That changes nothing."),
        ("2 ri", "'ri' could be"),
        ("ada pronee", "'pronee' is no status or roll."),
    ],
)
def test_a_refused_line_stays_with_its_reason(narrator, text, reason):
    before = narrator.fight
    narrator.find(text)
    assert shown(narrator).startswith(reason)
    assert (bar(narrator).text(), narrator.fight) == (text, before)


def test_hurts_statuses_and_cover(narrator):
    begin(narrator, "thug1-2 -8")
    assert "8 damage to Thug 1 and Thug 2, with no soak." in shown(narrator)
    narrator.press("Enter")
    narrator.dice.faces = [5]
    for text in ("t1 +5", "t3 -12 soak", "vil hp 30", "vil prone", "vil bleed 4", "vil -prone"):
        narrator.find(text)
    narrator.find("thugs heavy cover")
    assert [each.hp for each in narrator.fight.combatants] == [20, 20, 30, 17, 12, 10]
    assert [(each.status, each.amount) for each in narrator["Villain"].effects] == [("bleeding", 4)]
    assert narrator["Thug 3"].cover.degree == "heavy"


def test_damage_and_rolls_wait_on_their_cards_for_a_players_die(narrator):
    narrator.find("ada,t1 -10 soak")
    narrator.type("3")
    narrator.press("Enter")
    assert (narrator["Ada"].hp, narrator["Thug 1"].hp < 20) == (12, True)
    narrator.find("bram dex")
    narrator.type("7")
    narrator.press("Enter")
    narrator.find("bram spirit 14")
    assert "rolls dexterity: 7" in narrator.log
    assert "rolls spirit: 14, tier 2" in narrator.log


def test_a_count_and_a_name_add(narrator):
    for text in ("6 thugs", "2 riflemen", "1 hound", "2 zebras"):
        narrator.find(text)
    assert {"Thug 9", "Rifleman 2", "Brass Hound", "Zebra 2"} <= set(narrator.order)
    assert narrator["Thug 9"].squad == "Thug squad 2"


def test_a_line_leaves_the_dice_on_an_open_card(narrator):
    narrator.press("A")
    narrator.select("Thug 1")
    narrator.type("9")
    draft = narrator.card.draft
    narrator.find("vil prone")
    narrator.find("bram dex")
    assert shown(narrator).startswith("There are dice on the card.")
    assert (narrator.card.draft, narrator.statuses("Villain")) == (draft, {"prone": None})


def test_tab_completes_and_goes_round(narrator):
    begin(narrator, "vi")
    narrator.press("Tab")
    narrator.type("> th")
    narrator.press("Tab", "Tab", "Tab", "Backtab")
    assert bar(narrator).text() == "Villain > Thug 2 "


def test_prep_takes_what_makes_sense_there(narrator):
    narrator.press("Ctrl+3")
    narrator.enter("Ctrl+N", "Yard")
    narrator.find("2 constables")
    narrator.find("c1 light cover")
    narrator.find("c1 > c2")
    assert (narrator["Constable 1"].cover.degree, shown(narrator)) == (
        "light",
        "That is done in Play.",
    )


def test_the_arrows_and_a_click_choose_among_what_is_found(narrator):
    selection, asked = narrator.session.selection, []
    bar(narrator).rule_found.connect(asked.append)
    narrator.find("solid assault")
    begin(narrator, "theme")
    narrator.press("Down")
    rows = bar(narrator).finding.listing.rows
    assert rows.visibleRegion().boundingRect().height() > 2 * rows.sizeHintForRow(0)
    assert (rows.currentItem().text(), narrator.session.selection) == (
        "Theme: Dark, ink and brass",
        selection,
    )
    narrator.press("Esc")
    begin(narrator, "end turn")
    narrator.click(rows.viewport(), rows.visualItemRect(rows.item(0)).center())
    assert (asked, narrator.active) == (["Solid Assault"], "Bram")


def test_start_up_loads_neither_the_parser_nor_the_sheet():
    code = "import sys, tephra_desk.gui.window; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "gui.finder" in loaded
    assert [name for name in ("one_line", "key_sheet", "tephra.catalog") if name in loaded] == []


def test_a_short_name_is_somebody_new(narrator):
    for text in ("+Bob", "+cal", "+Ash", "+ashl", "2 rif"):
        narrator.find(text)
    assert {"Bob", "Cal", "Ash", "Ashland Wolf", "Rifleman 2"} <= set(narrator.order)


@pytest.mark.parametrize(("line", "hp"), [("vil +8", 9), ("vil hp 8", 8)])
def test_a_line_heals_an_npc_at_once_and_unseen(narrator, line, hp):
    narrator.session.perform(commands.Set(target="Villain", hp=1))
    narrator.find(line)
    assert (narrator["Villain"].hp, narrator["Villain"].looks, narrator.card.draft) == (hp, 2, None)


def test_a_card_that_a_line_opens_holds_against_other_steps(narrator):
    narrator.find("bram dex")
    draft, before = narrator.card.draft, narrator.fight
    narrator.press("N", "A")
    assert (narrator.card.draft, narrator.fight) == (draft, before)
    assert narrator.card.objection.isVisible()


def test_a_card_that_a_digit_opens_holds_too(narrator):
    narrator.type("5")
    narrator.press("N")
    assert narrator.card.draft
    assert narrator.fight.active == narrator["Ada"].id


def test_a_minus_ends_a_stance(narrator):
    narrator.press("E", "Enter")
    assert narrator["Ada"].is_in("Footing")
    narrator.find("ada -footing")
    assert narrator["Ada"].stances == ()
