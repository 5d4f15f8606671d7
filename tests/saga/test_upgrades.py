"""Every format's saga opens whole. `tests/sagas/make.py` writes the present format's."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tephra_desk.cli import main
from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.saga_json import import_saga
from tephra_desk.prep import party
from tephra_desk.prep.campaign import Campaign
from tephra_desk.saga import backups, upgrades
from tephra_desk.saga.errors import UnopenedError

FIXTURES = Path(__file__).parents[1] / "sagas"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-1.tephra", tmp_path))


def plan_an_upgrade(monkeypatch, then=lambda _connection: None):
    def shout(connection):
        upgrades.reshape(connection, "fight", lambda body: body | {"title": "UPGRADED"})
        then(connection)

    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, shout])


@pytest.mark.parametrize("suffix", ["tephra", "json"])
@pytest.mark.parametrize("version", range(1, upgrades.latest() + 1))
def test_each_format_opens_whole(tmp_path, version, suffix):
    path = tmp_path / "old.tephra"
    (import_saga if suffix == "json" else shutil.copy)(
        FIXTURES / f"format-{version}.{suffix}", path
    )
    with closing(Campaign.open(path)) as desk:
        check_saga(desk.saga)
        ada, thug = desk.fight.named("Ada"), desk.fight.named("Thug 2")
        assert (desk.fight.round, ada.hp, ada.ap, thug.hp) == (1, 11, 3, 8)
        assert [effect.status for effect in ada.effects] == ["bleeding", "Hexed"]
        assert desk.house_rules.adversaries_go_down == "no-wounds"
        assert any("12 damage" in str(line) for line in desk.log())
        desk.redo()
        assert desk.fight.named("Ada").hp == 16
        while desk.next_undo:
            desk.undo()
        assert (desk.fight.round, desk.fight.named("Ada").hp) == (0, 20)


@pytest.mark.parametrize(
    "fixture", sorted(FIXTURES.glob("format-*-*.tephra")), ids=lambda p: p.stem
)
def test_each_formats_sample_sagas_open_whole(tmp_path, fixture):
    with closing(Campaign.open(Path(shutil.copy(fixture, tmp_path)))) as desk:
        assert check_saga(desk.saga)[1] > 10
        assert len(party.members(desk.documents)) >= 4


def test_an_upgrade_is_backed_up_first_and_reaches_the_undo_history(old, monkeypatch):
    plan_an_upgrade(monkeypatch)
    with closing(Campaign.open(old)) as desk:
        desk.undo()
        assert desk.fight.title == "UPGRADED"
    (backup,) = backups.listed(backups.folder_of(old))
    assert (backup.reason, backup.path.read_bytes()[60:64]) == ("upgrade", b"\0\0\0\1")


def test_an_upgrade_that_fails_changes_nothing(old, monkeypatch):
    def stumble(connection):
        connection.exec_driver_sql("CREATE TABLE half_done(x)")
        connection.exec_driver_sql("SELECT nonsense")

    plan_an_upgrade(monkeypatch, stumble)
    with pytest.raises(UnopenedError, match="is untouched"):
        Campaign.open(old)
    assert old.read_bytes() == (FIXTURES / old.name).read_bytes()


def test_there_is_no_upgrade_without_a_backup(old, monkeypatch, home):
    plan_an_upgrade(monkeypatch)
    home.write_text("a file where the backups' folder should be")
    with pytest.raises(UnopenedError, match="Could not back up"):
        Campaign.open(old)
    assert old.read_bytes() == (FIXTURES / old.name).read_bytes()


def test_check_and_export_leave_an_older_saga_as_it_is(old, monkeypatch, capsys):
    plan_an_upgrade(monkeypatch)
    assert (main(["check", str(old)]), main(["export", str(old)])) == (0, 0)
    assert "UPGRADED" in capsys.readouterr().out
    assert old.read_bytes() == (FIXTURES / old.name).read_bytes()


def test_the_open_fights_adventurers_become_the_party(old):
    with closing(Campaign.open(old)) as desk:
        (ada,) = party.members(desk.documents)
        assert (ada.sheet.name, ada.hp, len(ada.effects)) == ("Ada", 11, 2)
        assert party.missing_from(desk.documents, desk.fight_id, desk.fight) == []
