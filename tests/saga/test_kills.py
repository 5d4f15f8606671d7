import multiprocessing
import time
from contextlib import closing, suppress
from random import Random

from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.prep.campaign import Campaign
from tests.saga import doomed

KILLS, KILLS_TO_A_SAGA = 100, 10


def quick_processes():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    multiprocessing.set_forkserver_preload([doomed.__name__])
    return multiprocessing.get_context("forkserver")


def acknowledged_before_a_kill(processes, path, dice):
    ours, theirs = processes.Pipe(duplex=False)
    process = processes.Process(target=doomed.fight_on, args=(path, dice.random(), theirs))
    process.start()
    theirs.close()
    logs = [ours.recv()]
    time.sleep(dice.uniform(0, 0.03))
    process.kill()
    process.join()
    with ours, suppress(EOFError, OSError):
        while True:
            logs.append(ours.recv())
    return logs


def test_a_hundred_kills_lose_no_acknowledged_command(tmp_path):
    dice, processes, mid_write = Random(3), quick_processes(), 0
    for number in range(KILLS // KILLS_TO_A_SAGA):
        path, log, steps = tmp_path / f"{number}.tephra", [], 0
        Campaign.create(path).close()
        for _ in range(KILLS_TO_A_SAGA):
            logs = acknowledged_before_a_kill(processes, path, dice)
            mid_write += path.with_name(f"{path.name}-journal").exists()
            expected = log + [line for lines in logs for line in lines]
            with closing(Campaign.open(path)) as desk:
                log, before = [str(line) for line in desk.log()], steps
                steps = check_saga(desk.saga)[1]
                fight, script = desk.fight, desk.script_steps()
            assert log[: len(expected)] == expected
            assert steps - before - len(logs) in (0, 1)
        assert play(Script(steps=script))[-1].fight == fight
    assert mid_write > 0
