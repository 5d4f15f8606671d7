"""Each fight script under tests/scripts must give what its `expect` tables say."""

from pathlib import Path

import pytest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script

FOLDER = Path(__file__).parents[1] / "scripts"
SCRIPTS = sorted(FOLDER.rglob("*.toml"))


def observed(expect, result):
    """The result, cut down to the shape of the expectation."""
    state = result.as_json()
    seen = {"refused": bool(state["refused"])}
    for key, wanted in expect.items():
        if key in ("round", "active", "order", "tier"):
            seen[key] = state[key]
        elif key == "rolls":
            seen[key] = {purpose: state["rolls"].get(purpose) for purpose in wanted}
        elif key == "log":
            text = "\n".join(map(str, result.log))
            seen[key] = wanted if wanted in text else text
        elif key != "refused":
            combatant = state["combatants"][key]
            statuses = combatant["statuses"]
            combatant["has"] = [name for name in wanted.get("has", []) if name in statuses]
            combatant["lacks"] = [name for name in wanted.get("lacks", []) if name not in statuses]
            seen[key] = {field: combatant[field] for field in wanted}
    return seen


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: str(path.relative_to(FOLDER)))
def test_script(path):
    script = read_script(path)
    assert any("expect" in step for step in script.steps)
    for number, (step, result) in enumerate(zip(script.steps, play(script), strict=True), 1):
        expect = {"refused": False} | step.get("expect", {})
        assert observed(expect, result) == expect, f"step {number}: {result.refused or step}"
