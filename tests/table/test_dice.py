"""A question of several dice, typed, rolled or written."""

from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.interview import AwaitingDiceError, Interview
from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import RollQuestion
from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice, write_down


def three_dice(key="Ada/test"):
    return RollQuestion(
        key=key, purpose="test", roller="Ada", title="", row="", by_player=True, sides=6, dice=3
    )


def test_typed_faces_wait_for_the_last_and_the_desk_can_finish_them():
    interview = Interview(Random(1), lambda _question: False)
    interview.enter("Ada/test", (6, 6))
    with pytest.raises(AwaitingDiceError):
        interview.rolls([three_dice()])
    interview.roll(three_dice())
    (roll,) = interview.rolls([three_dice()])
    assert (len(roll.faces), roll.faces[:2], roll.total) == (3, (6, 6), sum(roll.faces))


def test_a_script_that_is_a_die_short_says_so():
    with pytest.raises(BadInputError, match="after the 2 is missing"):
        WrittenDice(WrittenAnswers(dice={"test": (1, 2)})).rolls([three_dice()])


def test_a_second_roll_replays_without_the_called_total_of_the_first():
    interview, asked = (
        Interview(Random(1), lambda _q: True),
        [three_dice(), three_dice("Ada/test#2")],
    )
    interview.enter("Ada/test", total=40)
    rolls = interview.rolls(asked)
    assert WrittenDice(write_down(rolls, ())).rolls(asked) == rolls


def test_a_typed_total_stands_only_for_the_modifiers_that_it_was_typed_with():
    interview = Interview(Random(1), lambda _question: True)
    aimed = replace(three_dice(), modifiers=(Modifier("aim", 1),))
    interview.enter("Ada/test", total=12)
    assert interview.rolls([three_dice()])[0].total == 12
    with pytest.raises(AwaitingDiceError):
        interview.rolls([aimed])
    interview.enter("Ada/test", total=13)
    assert interview.rolls([aimed])[0].total == 13
