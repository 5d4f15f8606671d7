import pytest

from tephra_desk.prep.awards import shares
from tephra_desk.rulesets.tephra.challenge import rules_of_thumb
from tephra_desk.rulesets.tephra.rewards import in_coins, with_experience
from tephra_desk.rulesets.tephra.sheet import Sheet


@pytest.mark.parametrize(
    ("before", "gained", "after"),
    [
        ((0, 0, 3), 11, (1, 11, 3)),
        ((3, 10, 3), 2, (4, 0, 4)),
        ((3, 10, 9), 27, (6, 1, 9)),
        ((4, 1, 4), -2, (3, 11, 3)),
        ((1, 1, 3), -5, (1, 0, 3)),
        ((11, 11, 5), 99, (12, 12, 6)),
    ],
)
def test_twelve_experience_make_a_level(before, gained, after):
    level, experience, points = before
    sheet = with_experience(Sheet("Ada", level=level, experience=experience, ap=points), gained)
    assert (sheet.level, sheet.experience, sheet.ap) == after


def test_money_is_told_in_coins_and_shared_without_loss():
    assert (in_coins(1205), in_coins(10)) == ("12 kings, 5 dukes", "1 prince")
    assert (shares(17, 5), sum(shares(-7, 3))) == ([4, 4, 3, 3, 3], -7)


@pytest.mark.parametrize(("level", "fit"), [(4, "too weak"), (5, "right"), (9, "too strong")])
def test_a_lone_foe_is_three_to_six_levels_above_the_party(level, fit):
    lines = rules_of_thumb([Sheet("Ada", level=2)] * 4, [Sheet("Baron", level=level)])
    assert f"A lone foe should be of level 5 to 8. Level {level} is {fit}." in lines


def test_the_villain_is_the_main_foe():
    foes = [Sheet("Thug", role="adversary", level=2), Sheet("Baron", role="villain", level=1)]
    assert rules_of_thumb([Sheet("Ada")], foes)[1] == (
        "A main foe should have more AP than an adventurer, so at least 4. Baron has 3."
    )


def test_a_mob_has_no_main_foe():
    assert "main foe" not in str(rules_of_thumb([Sheet("Ada")], [Sheet("Thug", "adversary")] * 8))
