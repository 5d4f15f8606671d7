"""Each script under tests/scripts-alchemy must give what its `expect` tables say."""

import tomllib
from pathlib import Path

import msgspec
import pytest

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.alchemy.house_rules import HouseRules
from tephra_desk.rulesets.alchemy.ruleset import ALCHEMY
from tephra_desk.rulesets.alchemy.scripting import as_json, sheet_from
from tests.table.tables import Table

SCRIPTS = sorted((Path(__file__).parents[1] / "scripts-alchemy").glob("*.toml"))


def played(path):
    """Each step, with its result as `replay --json` has it, and its log."""
    script, table = tomllib.loads(path.read_text("utf-8")), Table(ALCHEMY)
    for typed in script["combatants"]:
        table.do("add", sheet=sheet_from(typed))
    for step in script["steps"]:
        state, log = {"refused": None, "rolls": {}, "offered": []}, ()
        fields = {key: value for key, value in step.items() if key not in ("do", "expect")}
        fields |= {"as_listed": "dice" not in step} if step["do"] == "start" else {}
        try:
            if step["do"] == "house-rules":
                table.house_rules = msgspec.convert(fields, HouseRules)
            else:
                outcome = table.do(step["do"], **{"dice": {}} | fields)
                asked = (choice.question for choice in outcome.choices)
                state["offered"] = [each.purpose for each in asked if each.kind == "reaction"]
                state["rolls"], log = outcome.totals, outcome.log
        except RefusedError as refusal:
            state["refused"] = str(refusal)
        fight = table.fight
        state |= {"round": fight.round, "active": fight.active and table.active}
        state["order"] = table.order
        state["combatants"] = {one.name: as_json(fight, one) for one in fight.combatants}
        yield step, state, "\n".join(map(str, log))


def observed(expect, state, log):
    """The result, cut down to the shape of the expectation."""
    seen = {}
    for key, wanted in expect.items():
        if key == "refused":
            seen[key] = bool(state[key])
        elif key in ("log", "log_lacks"):
            seen[key] = wanted if (wanted in log) == (key == "log") else log
        elif key == "rolls":
            seen[key] = {purpose: state[key].get(purpose) for purpose in wanted}
        elif key in state:
            seen[key] = state[key]
        else:
            one = state["combatants"][key]
            turns = {name: one["turns"].get(name) for name in wanted.get("turns", ())}
            seen[key] = {field: turns if field == "turns" else one[field] for field in wanted}
    return seen


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_script(path):
    for number, (step, state, log) in enumerate(played(path), 1):
        expect = {"refused": False} | step.get("expect", {})
        assert observed(expect, state, log) == expect, f"step {number}: {state['refused'] or log}"
