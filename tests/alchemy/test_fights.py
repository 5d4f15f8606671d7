"""Each script under tests/scripts-alchemy must give what its `expect` tables say."""

from pathlib import Path

import pytest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script, read_script
from tephra_desk.rulesets.alchemy.describe import apparent_health

SCRIPTS = sorted((Path(__file__).parents[1] / "scripts-alchemy").glob("*.toml"))


def played(path):
    """Each step, with its result as `replay --json` has it, and its log."""
    script = read_script(path)
    for step, result in zip(script.steps, play(script), strict=True):
        yield step, result.as_json(), "\n".join(map(str, result.log))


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


def test_the_map_is_logged_in_yards_and_the_narrators_healing_does_not_show():
    gas = {"kind": "area", "of": "gas", "centre": [3, 3], "feet": 10}
    steps = [{"do": "map"}, {"do": "mark", "mark": gas}, {"do": "start"}]
    steps += [
        {"do": kind, "target": "Ox", "amount": n} for kind, n in (("damage", 12), ("heal", 9))
    ]
    ox = {"name": "Ox", "role": "villain", "hp": 20}
    results = play(Script(ruleset="age-of-alchemy", combatants=[ox], steps=steps))
    assert "gas, 4 yards" in str(results[1].log[0])
    hurt, healed = (each.fight.named("Ox") for each in results[-2:])
    assert (healed.hp, apparent_health(healed)) == (17, apparent_health(hurt))
