"""Each fight script under tests/scripts must give what its `expect` tables say."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script
from tephra_desk.rulesets.tephra.book import book

FOLDER = Path(__file__).parents[1] / "scripts"
SCRIPTS = sorted(FOLDER.rglob("*.toml"))


def observed(expect, result):
    """The result, cut down to the shape of the expectation."""
    state = result.as_json()
    seen = {"refused": bool(state["refused"])}
    for key, wanted in expect.items():
        if key in ("round", "active", "order", "tier", "offered"):
            seen[key] = state[key]
        elif key == "rolls":
            seen[key] = {purpose: state["rolls"].get(purpose) for purpose in wanted}
        elif key == "log":
            text = "\n".join(map(str, result.log))
            seen[key] = wanted if wanted in text else text
        elif key == "log_lacks":
            text = "\n".join(map(str, result.log))
            seen[key] = text if wanted in text else wanted
        elif key != "refused":
            combatant = state["combatants"][key]
            statuses = combatant["statuses"]
            combatant["has"] = [name for name in wanted.get("has", []) if name in statuses]
            combatant["lacks"] = [name for name in wanted.get("lacks", []) if name not in statuses]
            for table in ("amounts", "turns"):
                combatant[table] = {
                    name: combatant[table].get(name) for name in wanted.get(table, ())
                }
            seen[key] = {field: combatant[field] for field in wanted}
    return seen


def assert_holds(path):
    script = read_script(path)
    assert any("expect" in step for step in script.steps)
    for number, (step, result) in enumerate(zip(script.steps, play(script), strict=True), 1):
        expect = {"refused": False} | step.get("expect", {})
        assert observed(expect, result) == expect, f"step {number}: {result.refused or step}"


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_script(path):
    assert_holds(path)


def slug(name):
    return re.sub("[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")


def hollow(ability):
    return replace(ability, effects=(), parts=tuple(map(hollow, ability.parts)))


AUTOMATED = {
    f"{section}/{slug(ability.group)}/{slug(key.rpartition('/')[2])}.toml": (section, key)
    for section in ("specialties", "traits", "stories", "augments", "fittings")
    for key, ability in getattr(book(), section).items()
    if ability.support == "automated"
}


@pytest.mark.parametrize("script", AUTOMATED)
def test_an_automated_entry_has_a_script_that_fails_without_it(script, monkeypatch):
    section, key = AUTOMATED[script]
    table = getattr(book(), section)
    assert (FOLDER / script).exists()
    if hollow(table[key]) == table[key]:  # It works through its bonuses, or through another entry.
        monkeypatch.delitem(table, key)
    else:
        monkeypatch.setitem(table, key, hollow(table[key]))
    with pytest.raises((AssertionError, BadInputError)):
        assert_holds(FOLDER / script)
