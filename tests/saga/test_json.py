import json
from contextlib import closing
from pathlib import Path

import pytest

from tephra_desk.exchange.saga_json import export_saga, import_saga
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.saga.errors import SagaError, UnopenedError

EXPORT = (Path(__file__).parents[1] / "sagas" / "format-1.json").read_text()


def without_revision(export):
    whole = json.loads(export)
    del whole["facts"]["revision"]
    return whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_opens_as_the_same_saga(desk, rolled, tmp_path, encoding):
    for name in ("Zoë <b>", "'; DROP TABLE steps; --", "=1+1"):
        desk.run(commands.Add(sheet=Sheet(name)), rolled())
    desk.undo()
    export = export_saga(desk.saga)
    (tmp_path / "saga.json").write_text(export, encoding=encoding, newline="\r\n")
    import_saga(tmp_path / "saga.json", tmp_path / "again.tephra")
    with closing(Campaign.open(tmp_path / "again.tephra")) as again:
        assert without_revision(export_saga(again.saga)) == without_revision(export)
        again.redo()
        assert again.fight.combatants[2].name == "=1+1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EXPORT[:900], "not an exported saga"),
        ('{"name": "Ada"}', "not an exported saga"),
        ("[" * 100_000, "not an exported saga"),
        (EXPORT.replace('"format": 1', '"format": 99'), "newer Tephra Desk"),
        (EXPORT.replace('"hp": 11', '"hp": "many"'), "unreadable"),
        (EXPORT.replace('"images": "e', '"images": "A'), "history is damaged"),
        (EXPORT.replace('"kind": "fight"', '"kind": "feud"'), "unknown kind"),
    ],
    ids=range(7),
)
def test_a_bad_export_leaves_no_saga(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(UnopenedError, match=message):
        import_saga(tmp_path / "bad.json", tmp_path / "bad.tephra")
    assert [each.name for each in tmp_path.iterdir()] == ["bad.json"]


def test_a_document_with_zeroed_bytes_is_called_damaged(desk):
    with pytest.raises(SagaError, match=r"the file is damaged or cut short\.$"):
        desk.documents.decode('{"name": "Ada", \0\0\0', Sheet)
