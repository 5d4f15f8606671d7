"""The sample saga's party is legal, and its fights can be played."""

import tomllib

import pytest

from tephra_desk import paths
from tephra_desk.rulesets.alchemy import legality
from tephra_desk.rulesets.alchemy.ruleset import ALCHEMY
from tephra_desk.rulesets.alchemy.scripting import sheet_from
from tests.table.tables import Table


def sample(name):
    return tomllib.loads(paths.resource("samples", f"alchemy-{name}.toml").read_text("utf-8"))


def test_the_fight_is_ready_to_start_with_four_legal_characters():
    script, table = sample("fight"), Table(ALCHEMY)
    for typed in script["combatants"]:
        placing = {key: typed.pop(key) for key in ("count", "squad") if key in typed}
        table.do("add", sheet=sheet_from(typed), **placing)
    for step in script["steps"]:
        table.do(**step)
    party = [each.sheet for each in table.fight.combatants if each.is_adventurer]
    assert [legality.problems(sheet) for sheet in party if sheet.build] == [()] * 4
    assert all(each.spot for each in table.fight.combatants)
    table.do("start")
    assert table.fight.is_contested


@pytest.mark.parametrize("number", range(2))
def test_a_prepared_encounter_starts(number):
    table = Table(ALCHEMY)
    for step in sample("prep")["encounters"][number]["steps"]:
        if "entry" in step:
            step["sheet"] = sheet_from({"entry": step.pop("entry")})
        table.do(**step)
    table.do("start")
    assert f"[[{table.fight.title}]]" in sample("prep")["page"]["text"]
    assert any(each.is_waiting for each in table.fight.combatants)
