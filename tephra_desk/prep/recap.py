"""A game night's recap, drafted from the log. It can be read out to the players."""

from datetime import date, datetime, time, timedelta

from sqlalchemy import select

from tephra_desk.core.report import LogLine
from tephra_desk.core.wording import counted, listed, tallied
from tephra_desk.prep.game import Game
from tephra_desk.prep.journal import literal
from tephra_desk.prep.party import PARTY
from tephra_desk.prep.records import FIGHTS, Records
from tephra_desk.saga.tables import steps
from tephra_desk.table.state import Combatant, Fight

_BETWEEN_SITTINGS = 8 * 3600  # Seconds.
_MOST_STEPS = 5000


def draft(documents: Records, night: date) -> str:
    """Of the last sitting at which a fight was played, up to that night. Empty if there is none."""
    fights, sections = documents.all(FIGHTS), []
    logs = _last_sitting(documents, night)
    for scope, lines in logs.items():
        if scope in fights and fights[scope].phase != "set-up":
            sections.append(_of_fight(documents.game, fights[scope], lines))
    awards = [line for lines in logs.values() for line in lines if line.kind == "award"]
    if awards:
        sections.append("\n".join(["### Rewards", "", *map(_bullet, awards)]))
    return "\n\n".join(sections)


def _last_sitting(documents: Records, night: date) -> dict[str, list[LogLine]]:
    fights = documents.all(FIGHTS)
    next_noon = datetime.combine(night + timedelta(days=1), time(12)).timestamp()
    query = (
        select(steps.c.scope, steps.c.time, steps.c.log)
        .where(steps.c.undone.is_(False), steps.c.time < next_noon)
        .order_by(steps.c.id.desc())
        .limit(_MOST_STEPS)
    )
    with documents.saga.reading() as connection:
        rows = [r for r in connection.execute(query) if r.scope in fights or r.scope == PARTY]
    sitting, fought = rows[:0], False
    for row in rows:
        if fought and sitting[-1].time - row.time > _BETWEEN_SITTINGS:
            break
        sitting.append(row)
        fought = fought or (row.scope != PARTY and fights[row.scope].phase != "set-up")
    logs: dict[str, list[LogLine]] = {}
    for row in reversed(sitting):
        logs.setdefault(row.scope, []).extend(documents.decode(row.log, list[LogLine]))
    return logs


def _of_fight(game: Game, fight: Fight, lines: list[LogLine]) -> str:
    seen = [one for one in fight.combatants if not (one.hidden or one.is_waiting)]
    foes = [one for one in seen if one.allegiance == "foe"]
    state = "Paused in round {}" if fight.running else f"Over in {counted(fight.round, 'round')}"
    story = state.format(fight.round) + f", against {_company(foes)}" * bool(foes) + "."
    if fallen := [one for one in foes if not one.in_play]:
        story += f" Out of the fight: {_company(fallen)}."
    notable = {one.name: one for one in seen if one.sheet.role != "adversary"}
    events = [
        LogLine(line.subject, text)
        for line in lines
        if line.subject in notable
        for text in game.recounted(notable[line.subject], line)
    ]
    bullets = "\n".join(dict.fromkeys(map(_bullet, events)))
    return "\n\n".join(filter(None, [f"### {literal(fight.title)}", story, bullets]))


def _company(combatants: list[Combatant]) -> str:
    return listed(tallied(literal(one.sheet.name) for one in combatants))


def _bullet(line: LogLine) -> str:
    return f"- {literal(str(line))}"
