"""Whatever happens to the file, the message names it, and all that was on screen can be saved."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tephra_desk.exchange.inspection import check_saga
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.saga import backups
from tephra_desk.saga.errors import ReplacedError, StrandedError, UnopenedError
from tests.saga import faults
from tests.saga.faults import needs_posix

CROWD = commands.Add(sheet=Sheet("Thug", notes="x" * 9000), count=20)


@pytest.fixture
def played(tmp_path, rolled):
    """A saga on a drive of its own, with steps and an undo since its last backup."""
    desk = Campaign.create(tmp_path / "clé usb" / "Été à Evanglès #2 100%.tephra")
    desk.run(commands.Add(sheet=Sheet("Ada")), rolled())
    backups.take(desk.saga, "opening")
    for amount in (3, 4, 5):
        desk.run(commands.Damage(target="Ada", amount=amount), rolled())
    desk.undo()
    yield desk
    desk.close()


def assert_rescued(desk, tmp_path):
    desk.saga.copy_to(tmp_path / "elsewhere.tephra")
    with closing(Campaign.open(tmp_path / "elsewhere.tephra")) as copy:
        assert copy.fight == desk.fight
        assert (copy.fight.named("Ada").hp, check_saga(copy.saga)) == (13, (1, 4))
        copy.redo()
        assert copy.fight.named("Ada").hp == 8


def another_laptops_version(desk, tmp_path, rolled):
    path = backups.restore(backups.listed(backups.folder_of(desk.saga.path))[0], tmp_path)
    with closing(Campaign.open(path)) as other:
        for amount in (1, 1, 1, 1):
            other.run(commands.Damage(target="Ada", amount=amount), rolled())
    return path


def test_a_full_disk(played, rolled, tmp_path):
    faults.fill_the_disk(played.saga)
    with pytest.raises(StrandedError, match="the disk is full"):
        played.run(CROWD, rolled())
    assert_rescued(played, tmp_path)
    played.run(CROWD, rolled())
    assert len(played.fight.combatants) == 21


def test_a_read_only_file(played, rolled, tmp_path):
    faults.make_read_only(played.saga.path)
    before = played.saga.path.read_bytes()
    with pytest.raises(StrandedError, match="read-only"):
        played.run(CROWD, rolled())
    assert played.saga.path.read_bytes() == before
    with closing(Campaign.open(played.saga.path)) as for_reading:
        assert for_reading.fight == played.fight
    faults.make_read_only(played.saga.path, False)
    assert_rescued(played, tmp_path)


@needs_posix
def test_a_removed_drive(played, rolled, tmp_path):
    drive = played.saga.path.parent
    shutil.copytree(drive, tmp_path / "in a pocket")
    shutil.rmtree(drive)
    with pytest.raises(StrandedError, match="its drive is unplugged"):
        played.run(CROWD, rolled())
    assert not drive.exists()
    assert_rescued(played, tmp_path)
    (tmp_path / "in a pocket").rename(drive)
    played.run(CROWD, rolled())
    with closing(Campaign.open(played.saga.path)) as again:
        assert len(again.fight.combatants) == 21


@pytest.mark.parametrize("replace", [shutil.copyfile, pytest.param(shutil.move, marks=needs_posix)])
def test_a_file_replaced_by_a_sync_client(played, rolled, tmp_path, replace):
    replace(another_laptops_version(played, tmp_path, rolled), played.saga.path)
    faults.touch(played.saga.path)
    theirs = played.saga.path.read_bytes()
    with pytest.raises(ReplacedError, match="sync client"):
        played.run(CROWD, rolled())
    assert_rescued(played, tmp_path)
    assert played.saga.path.read_bytes() == theirs


@needs_posix
def test_a_file_replaced_by_its_own_likeness_is_no_trouble(played, rolled, tmp_path):
    shutil.move(shutil.copyfile(played.saga.path, tmp_path / "download"), played.saga.path)
    played.run(CROWD, rolled())
    with closing(Campaign.open(played.saga.path)) as again:
        assert again.fight == played.fight


def test_a_file_cut_short_in_play(played, rolled, tmp_path):
    faults.truncate(played.saga.path)
    before = played.saga.path.read_bytes()
    with pytest.raises(StrandedError, match="damaged or cut short"):
        played.run(CROWD, rolled())
    assert_rescued(played, tmp_path)
    assert played.saga.path.read_bytes() == before


def test_damage_that_opening_misses_is_neither_written_to_nor_backed_up(played, rolled):
    faults.scribble(played.saga.path)
    before = played.saga.path.read_bytes()
    with closing(Campaign.open(played.saga.path)) as desk:
        with pytest.raises(StrandedError, match="damaged"):
            desk.run(CROWD, rolled())
        with pytest.raises(StrandedError, match="damaged"):
            backups.take(desk.saga, "opening")
    assert played.saga.path.read_bytes() == before
    assert len(list(backups.folder_of(played.saga.path).iterdir())) == 1


def another_programs_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript("PRAGMA journal_mode=WAL; CREATE TABLE facts(name, value)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (faults.run_sql("PRAGMA user_version=999"), "newer Tephra Desk"),
        (faults.run_sql("DROP TABLE steps"), "no such table"),
        (faults.run_sql("UPDATE documents SET body='{\"mana\": 3}'"), "unknown field `mana`"),
        (faults.truncate, "damaged or cut short"),
        (lambda path: path.write_bytes(b""), "the file is empty"),
        (lambda path: path.write_bytes(b"Dear sir, " * 50), "not a saga"),
        (another_programs_database, "not a saga"),
    ],
)
def test_a_file_that_cannot_be_opened_is_refused_untouched(played, spoil, message):
    path = played.saga.path
    played.close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(UnopenedError, match=message):
        Campaign.open(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
