"""A typed line, read as a command."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tephra_desk.exchange.tephra.one_line.lines import Arrival, Called, Line
from tephra_desk.exchange.tephra.one_line.matching import LineError
from tephra_desk.exchange.tephra.one_line.parser import LONGEST_LINE, completions, read_line
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.carry_over import fresh
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Carried, Cover, Effect, Fight

MARA, THUGS = "Mara Quill", tuple(f"Thug {number}" for number in (1, 2, 3, 4, 12))
ARMS = (Weapon("medium firearm", "Revolver"), Weapon("light melee", "Boot knife"))


def fight_of(*names):
    everyone = (fresh(who, name, Sheet(name)) for who, name in enumerate(names, 1))
    return Fight(combatants=tuple(everyone))


def table():
    mara, moss, wej, *thugs = fight_of(MARA, "Moss", "Wéj", *THUGS).combatants
    mara = fresh(1, MARA, Sheet(MARA, weapons=ARMS, specialties=("Solid Assault",)))
    hurts = (Effect("prone"), *(Effect("hurt-arm", part=f"{s} arm") for s in ("left", "right")))
    thugs = [replace(each, squad="Thug squad") for each in thugs]
    return Fight(combatants=(mara, moss, replace(wej, effects=hurts), *thugs), active=2)


FIGHT = table()


def read(text, fight=FIGHT):
    return read_line(text, fight, fight.get(fight.active))


def shot(**more):
    return do.Attack(**{"who": MARA, "target": "Thug 3"} | more)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("mara > thug3", shot()),
        ("mq>t3", shot()),
        ("QUILL > Thug 3", shot()),
        ("> thug3", shot(who="Moss")),
        ("mara > t3 in the neck with knife", shot(at="neck", weapon="Boot knife")),
        ("mara > t3 left arm deflect", shot(at="left arm", deflect=True)),
        ("mara > t3 solid boot", shot(options=("Solid Assault",), weapon="Boot knife")),
        ("mara > t3 45 ft nonlethal", shot(distance=45, nonlethal=True)),
        ("thug2 -12", do.Damage(target=("Thug 2",), amount=12)),
        ("thug 12 −2 soak", do.Damage(target=("Thug 12",), amount=2, soak=True)),
        ("t1 -3 wounds neck", do.Damage(target=("Thug 1",), amount=3, wounds=True, at="neck")),
        ("thug1,thug2 -8", do.Damage(target=THUGS[:2], amount=8)),
        ("thug1-4 -8", do.Damage(target=THUGS[:4], amount=8)),
        ("t1, 3-4,12,t1 -8", do.Damage(target=(THUGS[0], *THUGS[2:]), amount=8)),
        ("thugs -8 blast 2", do.Damage(target=THUGS, amount=8, blast=2, soak=True)),
        ("thug2 +5", do.Heal(target=("Thug 2",), amount=5)),
        ("thug2 +1 wound", do.Heal(target=("Thug 2",), amount=1, wounds=True)),
        ("wej prone", do.Status(target=("Wéj",), name="prone")),
        ("wej bleed 4", do.Status(target=("Wéj",), name="bleeding", amount=4)),
        ("wej bleeding 4 2", do.Status(target=("Wéj",), name="bleeding", amount=4, turns=2)),
        ("wej stunned 2 turns", do.Status(target=("Wéj",), name="stunned", turns=2)),
        ("wej blind 1", do.Status(target=("Wéj",), name="blinded", turns=1)),
        ("wej fear 2", do.Status(target=("Wéj",), name="fear", tier=2, source="Moss")),
        ("wej severed right arm", do.Status(target=("Wéj",), name="severed-arm", at="right arm")),
        (
            "wej spr l leg 2",
            do.Status(target=("Wéj",), name="sprained-leg", at="left leg", turns=2),
        ),
        ("wej grabbed, head", do.Status(target=("Wéj",), name="grabbed", at="head", source="Moss")),
        ("wej fear tier 2", do.Status(target=("Wéj",), name="fear", tier=2, source="Moss")),
        ("wej severed arm left", do.Status(target=("Wéj",), name="severed-arm", at="left arm")),
        ("wej -prone", do.Clear(target="Wéj", name="prone")),
        ("wej -hurt left", do.Clear(target="Wéj", name="hurt-arm", at="left arm")),
        ("thug2 hp 20", do.Set(target=("Thug 2",), hp=20)),
        ("thug2 dead", do.Set(target=("Thug 2",), dead=True)),
        ("thug2 alive", do.Set(target=("Thug 2",), dead=False)),
        ("thug2 -dead", do.Set(target=("Thug 2",), dead=False)),
        ("thug2 heavy cover", do.SetCover(target=("Thug 2",), degree="heavy")),
        ("thug2 no cover", do.SetCover(target=("Thug 2",), degree="none")),
        ("mara dex", do.Check(who=MARA, attribute="dexterity")),
    ],
)
def test_a_line_is_a_command(text, command):
    assert read(text) == Line(command)


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("mara > thug3 9 neck", [(MARA, "accuracy", 9)]),
        ("mara > thug3 d9", [(MARA, "accuracy", None, (9,))]),
        ("mara > thug 1 2", [(MARA, "accuracy", 2)]),
        ("mara > t3 d12+5 8", [(MARA, "accuracy", None, (12, 5)), (MARA, "strike", 8)]),
        ("mara > t3 strike 8 17", [(MARA, "strike", 8), (MARA, "accuracy", 17)]),
        ("t3 > mara ev 6 defense d4", [(MARA, "evade", 6), (MARA, "defense", None, (4,))]),
        ("mara dex 14", [(MARA, "dexterity", 14)]),
    ],
)
def test_a_bare_number_is_a_total_and_d_marks_a_face(text, called):
    assert read(text).called == tuple(Called(*each) for each in called)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("m -5", "'m' could be Mara Quill or Moss."),
        ("> thug 17", "'thug' could be Thug 1, Thug 2, Thug 3, Thug 4 or 2 others."),
        ("mara > t3 arm", "'arm' could be right arm or left arm."),
        ("wej burn", "'burn' could be burning or burnt."),
        ("wej -hurt", "'hurt' could be hurt arm left arm or hurt arm right arm."),
        ("zed -12", "Nobody here is called 'zed'."),
        ("t1,zed -12", "Nobody here is called 'zed'."),
        ("mara > thug7", "Nobody here is called 'thug7'."),
        ("mara >", "Whom does Mara Quill attack?"),
        ("mara > thugs", "An attack has one target"),
        ("mara > t1,t2", "An attack has one target"),
        ("thugs > mara", "Each attacks alone"),
        ("mara > t3 d17", "The die has no 17."),
        ("mara > t3 d9+3", "Only a 12 rolls again"),
        ("mara > t3 +2", "A total takes no sign."),
        ("mara > t3 1 2 3", "two numbers at most"),
        ("mara > t3 neck head", "only one location"),
        ("mara > t3 axe", "'axe' is no location"),
        ("thug2 12", "Type -12 for damage, or +12 for healing."),
        ("thug2 -12 twice", "'twice' is more than"),
        ("thug2 -10000", "above 9999"),
        ("thug2 hp", "Type the new number"),
        ("thug2 -prone", "Thug 2 has no status."),
        ("wej fear 5", "A tier is from 1 to 4."),
        ("wej sleepy", "'sleepy' is no status or roll."),
        ("0 thugs", "Add from 1 to 500"),
        ("t1," * 100_000, "300 characters at most"),
    ],
    ids=lambda each: each[:20],
)
def test_a_line_that_cannot_be_read_says_why(text, message):
    with pytest.raises(LineError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mara -unready", "Unready is no status. Press Y to ready the weapon, or click its chip"),
        ("mara -dropped", "Dropped Boot knife is no status. Click its chip"),
        ("mara -cover", "Heavy cover is no status. Click its chip"),
        ("mara -", "Mara Quill has no status."),
    ],
)
def test_a_chip_that_is_no_status_says_how_it_is_changed(text, message):
    weapons = Carried(fired=1), Carried(place="dropped")
    mara = replace(FIGHT.combatants[0], weapons=weapons, cover=Cover("heavy"))
    with pytest.raises(LineError, match=f"(?i){message}"):
        read(text, Fight(combatants=(mara,)))


@pytest.mark.parametrize("text", ["", "m", "mara", "mara quill", "heavy cover", "off-guard", "12"])
def test_other_words_are_left_to_the_search(text):
    assert read(text) is None


def test_a_count_or_a_plus_adds():
    assert [read(text) for text in ("3 thugs", "+Old Bob", "+2 dogs")] == [
        Arrival(3, "thugs"),
        Arrival(1, "Old Bob"),
        Arrival(2, "dogs"),
    ]


@pytest.mark.parametrize(
    ("text", "who", "target"),
    [
        ("smith, john > john", "Smith, John", "John"),
        ("smith > smithj", "Smith", "Smith, John"),
        ("a > b > r2d2", "A > B", "R2-D2"),
        ("r2-d2 > a > b", "R2-D2", "A > B"),
        ("6 fingers > unit-12", "6 Fingers", "Unit-12"),
        ("obrien > Émile", "O'Brien", "Émile"),
        ("Emile > 7", "Emile", "7"),
        ("грач > 雷", "Грач", "雷"),
    ],
)
def test_names_may_hold_anything(text, who, target):
    names = ("Smith, John", "Smith", "John", "A > B", "R2-D2", "6 Fingers", "Unit-12", "O'Brien")
    fight = fight_of(*names, "Émile", "Emile", "7", "Грач", "雷")
    assert read(text, fight) == Line(do.Attack(who=who, target=target))


def test_a_name_gives_way_where_it_would_swallow_the_command():
    assert read("dock hp 3", fight_of("Dock Hand Porter")).command.hp == 3


def test_a_squads_number_is_not_a_members():
    fight = fight_of("Thug 1", "Thug 2", "Thug 3")
    squads = ("Thug squad", "Thug squad", "Thug squad 2")
    members = (replace(c, squad=s) for c, s in zip(fight.combatants, squads, strict=True))
    fight = Fight(combatants=tuple(members))
    assert [read(f"{name} -1", fight).command.target for name in ("t2", "ts2", "thug squad")] == [
        ("Thug 2",),
        ("Thug 3",),
        ("Thug 1", "Thug 2"),
    ]


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("ma", ["Mara Quill "]),
        ("m", ["Mara Quill ", "Moss "]),
        ("mara q", ["Mara Quill "]),
        ("mara > t3", ["mara > Thug 3 "]),
        ("mara > t3 17 ne", ["mara > t3 17 neck "]),
        ("mara > t3 rev", ["mara > t3 Revolver "]),
        ("t1,mo", ["t1,Moss "]),
        ("wej pron", ["wej prone "]),
        ("wej -p", ["wej -prone "]),
        ("3 rif", ["3 Rifleman "]),
        ("zzz", []),
    ],
)
def test_the_last_word_is_completed(text, whole):
    assert completions(text, FIGHT, None, ["Rifleman", "Thug"]) == whole


PIECES = st.sampled_from(
    [
        *("mara", "m", "t3", "thugs", "thug1-4", "wej", "neck", "arm", "knife", "solid", "evade"),
        *(">", ",", "-", "+", "-12", "+5", "0", "17", "9" * 30, "d9", "d12+", "ft", "²", "٣", "\0"),
        *("hp", "dex", "bleed", "fear", "turns", "-prone", "blast", "cover", "with", "'", "\u0301"),
    ]
)
LINES = st.lists(st.tuples(PIECES | st.text(max_size=4), st.sampled_from(["", " ", " ", " "])))
STARTS = st.sampled_from(["", "mara > t3 ", "wej ", "t1,", "t2 -4 ", "2 "])
NAMES = st.lists(st.text(min_size=1, max_size=12) | PIECES, min_size=1, max_size=4, unique=True)


@settings(max_examples=400)
@given(STARTS, LINES)
def test_any_line_is_read_or_refused_in_the_parsers_own_words(start, pieces):
    text = start + "".join(piece + gap for piece, gap in pieces)
    assert all(each.endswith(" ") for each in completions(text, FIGHT, FIGHT.combatants[0]))
    with suppress(LineError):
        assert isinstance(read(text), Line | Arrival | None)


@settings(max_examples=150)
@given(NAMES)
@example(["'", "-7"])
def test_anybody_is_reached_by_their_whole_name(names):
    names = list(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))
    for name in names:
        assert read(f"{name} -7", fight_of(*names)) == Line(do.Damage(target=(name,), amount=7))


def test_the_longest_line_is_read():
    text = "t1," * (LONGEST_LINE // 3 - 2) + "t2 -10"
    assert (len(text), read(text).command.target) == (LONGEST_LINE, THUGS[:2])


def test_the_word_that_added_them_finds_them():
    dog = Sheet("Canine", description="Dog or wolf")
    dogs = (fresh(number + 1, f"Canine {number}", dog) for number in (1, 2))
    fight = Fight(combatants=(fresh(1, "Ilse", Sheet("Ilse")), *dogs), active=1)
    for loose in ("dog1 > ilse", "ilse > dog 2", "dog1-2 -3", "dog2 prone", "ilse, dog1 -3"):
        assert read(loose, fight) == read(loose.replace("dog", "canine"), fight) is not None
    assert read("dogs -3", fight) == read("canine1,2 -3", fight)
    assert isinstance(read("2 dogs", fight), Arrival)
    assert not isinstance(read("wolf rider", fight), Line)
    with pytest.raises(LineError, match="could be Canine 1 or Canine 2"):
        read("dog -3", fight)
