import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tephra_desk.cli import main

SCRIPT = """title = "Café duel"
combatants = [{ name = "Zoë", weapons = ["medium melee"] }, { name = "Thug", role = "adversary" }]
steps = [
  { do = "start" },
  { do = "attack", target = "Thug", dice = { accuracy = 9, evade = 3, strike = 10 } },
]
"""


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main([str(word) for word in words])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(SCRIPT, encoding="utf-8")
    return path


PROGRAM = [sys.executable, "-m", "tephra_desk"]
FINDS_IT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}


def test_replay_prints_the_log(run, script):
    status, out, _ = run("replay", script)
    assert status == 0
    assert "Zoë hits Thug with medium melee (2 AP): 9 against 3, 2 × 6 = 12 damage." in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_script_reads_the_same_however_it_was_saved(run, script, encoding, newline):
    script.write_text(SCRIPT, encoding=encoding, newline=newline)
    last = json.loads(run("replay", script, "--json")[1])[-1]
    assert (last["active"], last["combatants"]["Thug"]["hp"]) == ("Zoë", 8)


def test_a_kept_replay_checks_and_exports(run, script, tmp_path):
    saga = tmp_path / "kept.tephra"
    run("replay", script, "--saga", saga)
    assert run("check", saga) == (0, "kept.tephra is whole: 1 fight, 5 steps.\n", "")
    whole = json.loads(run("export", saga)[1])
    fight = next(each["body"] for each in whole["documents"] if each["kind"] == "fight")
    assert (fight["title"], fight["combatants"][1]["hp"]) == ("Café duel", 8)
    assert "already exists" in run("replay", script, "--saga", saga)[2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (", strike = 10", "", "step 2 (attack): Zoë's strike die is missing"),
        ("strike = 10", "strike = 12", "strike die after the 12 is missing"),
        ("accuracy = 9", "accuracy = 13", "shows 1 to 12, not 13"),
        ('target = "Thug"', 'target = "Thgu"', "nobody is called 'Thgu'"),
        ('target = "Thug"', 'target = "Thug", at = "nose"', "'nose' is no location"),
        ('target = "Thug"', 'target = "Thug", deflekt = true', "unknown field `deflekt`"),
        ('"attack"', '"atack"', "'atack' is no kind of step"),
        ("medium melee", "medium sword", "combatant 1: 'medium sword' is no kind of weapon"),
        ('role = "adversary"', "hp = -4", "combatant 2: hp"),
        ('"Thug", role', '"Zoë", role', "the name Zoë is already taken"),
        ("steps = [", "steps = [[", "not a fight script in TOML"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_saga(run, script, tmp_path, old, new, message):
    script.write_text(SCRIPT.replace(old, new), encoding="utf-8")
    status, out, error = run("replay", script, "--saga", tmp_path / "kept.tephra")
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert message in error
    assert not (tmp_path / "kept.tephra").exists()


def test_an_oversized_script_is_refused(run, script):
    script.write_bytes(b"#" * 5_000_001)
    assert "the limit of 5 MB" in run("replay", script)[2]


@pytest.mark.parametrize("verb", ["check", "export"])
def test_what_is_not_a_saga_is_named_as_such(run, script, verb):
    assert run(verb, script) == (
        1,
        "",
        "tephra-desk: Could not open fight.toml: it is not a saga file.\n",
    )
    assert "no such file" in run(verb, script.with_name("gone.tephra"))[2]


def test_self_test_passes(run, qapp):
    status, out, _ = run("self-test")
    assert (status, out.split(":")[0]) == (0, "Self-test passed")
    assert "steps of Age of Alchemy" in out


def test_self_test_fails_where_a_game_is_missing(run, qapp, monkeypatch):
    from tephra_desk.gui.tephra import self_test
    from tephra_desk.prep.games import GAMES

    game = msgspec.structs.replace(GAMES["age-of-alchemy"], package="not_installed")
    monkeypatch.setitem(GAMES, "age-of-alchemy", game)
    monkeypatch.setattr(self_test, "GAMES", {"age-of-alchemy": game})
    status, _, err = run("self-test")
    assert status
    assert "Self-test failed in Age of Alchemy" in err


def test_import_lists_stat_blocks_or_adds_them_to_a_saga(run, script, tmp_path):
    roster, saga = tmp_path / "roster.csv", tmp_path / "kept.tephra"
    roster.write_text("Name;Acc\nGuard;+2\n")
    run("replay", script, "--saga", saga)
    assert json.loads(run("import", roster, "--json")[1])[0]["accuracy"] == 2
    assert "imports 1 stat block into the library" in run("import", roster, "--into", saga)[1]
    assert "already has" in run("import", roster, "--into", saga)[2]
    roster.write_text("Name;Acc\nCook;1\nGuard;keen\n")
    status, out, error = run("import", roster, "--into", saga)
    assert (status, out, error.count("\n"), "line 3" in error.lower()) == (1, "", 1, True)
    assert "Cook" not in run("export", saga)[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chek", "a.tephra"], "'chek' is no verb"),
        (["check", "."], "it is a folder"),
        (["replay", "empty.toml"], "no steps"),
        (["odds", "empty.toml"], "must be an attack"),
        (["forecast", "empty.toml", "--fights", "0"], "1 to 100000"),
    ],
)
def test_a_slip_gets_one_line_that_names_it(words, cause, tmp_path):
    (tmp_path / "empty.toml").touch()
    done = subprocess.run(
        [*PROGRAM, *words], cwd=tmp_path, env=FINDS_IT, capture_output=True, text=True, check=False
    )
    assert (done.returncode > 0, done.stdout, done.stderr.count("\n")) == (True, "", 1)
    assert cause in done.stderr


def test_a_reader_that_stops_early_gets_no_traceback():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "catalog"], env=FINDS_IT, **pipes) as listing:
        listing.stdout.close()
        assert listing.stderr.read() == b""


def test_odds_and_a_forecast_of_a_script(tmp_path, capsys):
    script = tmp_path / "duel.toml"
    fighters = '[{ name = "Ada" }, { name = "Ox", role = "villain", hp = 1, wounds = 1 }]'
    script.write_text(f'combatants = {fighters}\nsteps = [{{ do = "start" }}]')
    assert main(["forecast", str(script), "--fights", "6", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["party_wins"] == 1
    script.write_text(script.read_text()[:-1] + ', { do = "attack", target = "Ox" }]')
    assert main(["odds", str(script), "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)
    assert odds["hit"] == pytest.approx(odds["reaches_wounds"]) == pytest.approx(7 / 13)
