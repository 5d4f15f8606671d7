from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.saga import backups
from tephra_desk.saga.errors import SagaError
from tests.saga import faults


def listed(desk):
    return backups.listed(backups.folder_of(desk.saga.path))


def test_an_unchanged_saga_is_backed_up_once(desk, rolled):
    backups.take(desk.saga, "opening")
    backups.take(desk.saga, "play")
    desk.run(commands.Add(sheet=Sheet("Ada")), rolled())
    backups.take(desk.saga, "closing")
    assert [each.reason for each in listed(desk)] == ["closing", "opening"]
    contents = backups.contents(listed(desk)[0])
    assert (contents.steps, contents.last_step) == (1, "Narrator adds Ada.")


def test_restoring_makes_a_new_file_each_time(desk, rolled, tmp_path):
    backups.take(desk.saga, "opening")
    desk.run(commands.Add(sheet=Sheet("Ada")), rolled())
    before = desk.saga.path.read_bytes()
    first, second = (backups.restore(listed(desk)[0], tmp_path) for _ in range(2))
    assert (first.name, second.name) == ("test (restored).tephra", "test (restored) 2.tephra")
    with closing(Campaign.open(first)) as restored:
        assert restored.fight.combatants == ()
    assert desk.saga.path.read_bytes() == before


def test_old_backups_leave_the_disk(desk, rolled):
    for _ in range(backups.NEWEST_KEPT + 5):
        desk.run(commands.Add(sheet=Sheet("Thug")), rolled())
        backups.take(desk.saga, "play")
    assert len(listed(desk)) in (backups.NEWEST_KEPT, backups.NEWEST_KEPT + 1)
    assert listed(desk)[0].revision == desk.saga.revision


def test_two_years_of_game_nights_thin_to_a_few_of_every_age():
    start, kept = datetime(2030, 1, 4, 19, tzinfo=UTC), []
    for week in range(104):
        for minutes in range(0, 240, 5):
            now = start + timedelta(weeks=week, minutes=minutes)
            reason = "upgrade" if (week, minutes) == (9, 0) else "play"
            kept.insert(0, backups.Backup(Path(), now, "", reason))
            extra = backups.surplus(kept, now)
            kept = [each for each in kept if each not in extra]
    ages = [now - each.taken for each in kept]
    assert len(kept) < 55
    assert len({(each.taken.year, each.taken.month) for each in kept}) == 24
    assert sum(age < timedelta(hours=1) for age in ages) == 12
    assert {age.days // 7 for age in ages} >= set(range(12))
    assert [each.reason for each in kept].count("upgrade") == 1


@pytest.mark.parametrize("spoil", [faults.scribble, faults.truncate, lambda p: p.write_bytes(b"")])
def test_a_damaged_backup_is_never_restored_and_is_taken_again(desk, tmp_path, spoil):
    spoil(backups.take(desk.saga, "opening"))
    (ruin,) = listed(desk)
    for use in (backups.contents, lambda backup: backups.restore(backup, tmp_path / "new")):
        with pytest.raises(SagaError, match="damaged or cut short"):
            use(ruin)
    assert not list(tmp_path.glob("new/*"))
    assert backups.take(desk.saga, "closing") != ruin.path
    assert backups.contents(listed(desk)[0]).steps == 0


def test_a_new_saga_does_not_take_over_the_backups_of_a_moved_one(desk, tmp_path):
    backups.take(desk.saga, "opening")
    path = desk.saga.path
    desk.close()
    path.rename(tmp_path / "away")
    assert backups.unused(path.parent, path.stem).name == "test 2.tephra"
