"""A game night's recap, drafted from the log. It can be read out to the players."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from itertools import starmap

from sqlalchemy import select

from tephra_desk.core.report import LogLine
from tephra_desk.core.wording import capital, listed, plural, spelled
from tephra_desk.prep.game import Game
from tephra_desk.prep.journal import literal
from tephra_desk.prep.party import PARTY
from tephra_desk.prep.records import FIGHTS, Records
from tephra_desk.prep.takings import summed
from tephra_desk.prep.witnessing import witnessed
from tephra_desk.saga.tables import steps
from tephra_desk.table.state import Combatant

_BETWEEN_SITTINGS = 8 * 3600  # Seconds.
_MOST_STEPS = 5000
# How a foe falls is told once, in the ending.
_FALLS = ("dies", "goes down", "is knocked out", "is destroyed", "is wrecked.", "is brought to the")

Log = list[tuple[int, LogLine]]  # Each line with its step.


def draft(documents: Records, night: date) -> str:
    """Of the last sitting at which a fight was played, up to that night. Empty if there is none."""
    fights, logs = documents.all(FIGHTS), _last_sitting(documents, night)
    fought = [scope for scope in logs if scope in fights and fights[scope].phase != "set-up"]
    sections = []
    for number, scope in enumerate(fought, 1):  # A title is the narrator's, and may tell too much.
        sections.append(f"### Fight {spelled(number)}" if fought[1:] else "### The fight")
        sections.append(_of_fight(documents, scope, logs[scope]))
    awards = [line for lines in logs.values() for _, line in lines if line.kind == "award"]
    if awards := summed(documents.game, awards):
        sections.append("\n".join(["### Rewards", "", *map(_bullet, awards)]))
    return "\n\n".join(sections)


def _last_sitting(documents: Records, night: date) -> dict[str, Log]:
    fights = documents.all(FIGHTS)
    next_noon = datetime.combine(night + timedelta(days=1), time(12)).timestamp()
    query = (
        select(steps.c.id, steps.c.scope, steps.c.time, steps.c.log)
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
    logs: dict[str, Log] = {}
    for row in reversed(sitting):
        lines = documents.decode(row.log, list[LogLine])
        logs.setdefault(row.scope, []).extend((row.id, line) for line in lines)
    return logs


def _of_fight(documents: Records, fight_id: str, lines: Log) -> str:
    fight = documents.all(FIGHTS)[fight_id]
    seen, in_sight, everyone = witnessed(documents, fight_id)
    secrets = _names(everyone) - _names(seen)
    foes = [one for one in seen if one.allegiance == "foe"]
    opening = f"The party faces {_company(foes)}." * bool(foes)
    rounds = f"{spelled(fight.round)} round{'s' * (fight.round != 1)}"
    state = f"We left off in round {fight.round}" if fight.running else f"It is over in {rounds}"
    dying = [literal(c.name) for c in seen if c.is_adventurer and documents.game.is_dying(c)]
    state += f", with {listed(dying)} dying." if dying else "."
    ending = " ".join([state, *_endings(documents.game, foes)])
    notable = {one.name: one for one in seen if one.is_played or one.sheet.role != "adversary"}
    events = [
        LogLine(line.subject, text)
        for step_id, line in lines
        if (one := notable.get(line.subject))
        if one.is_adventurer or one.id in in_sight.get(step_id, ())
        for text in documents.game.recounted(one, line)
        if not _gives_away(text, secrets)
        if not (one.allegiance == "foe" and _has_fallen(one) and text.startswith(_FALLS))
    ]
    bullets = "\n".join(dict.fromkeys(map(_bullet, events)))
    return "\n\n".join(filter(None, [opening, bullets, ending]))


def _names(combatants: Iterable[Combatant]) -> set[str]:
    return {name for one in combatants for name in (one.name, one.sheet.name)}


def _gives_away(text: str, names: set[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.I) for name in names)


def _endings(game: Game, foes: list[Combatant]) -> list[str]:
    fates: dict[str, list[Combatant]] = {}
    for one in filter(_has_fallen, foes):
        dead = one.dead_word if game.is_person(one.sheet) else "destroyed"
        fates.setdefault(dead if one.dead else "out of the fight", []).append(one)
    return [
        f"{capital(_company(some, foes))} {'are' if some[1:] else 'is'} {fate}."
        for fate, some in fates.items()
    ]


def _has_fallen(one: Combatant) -> bool:
    return one.is_fallen or not one.in_play


def _company(some: list[Combatant], among: Iterable[Combatant] = ()) -> str:
    """Such as "three Thugs and Captain Varga", or "two of the three Thugs" among more."""
    came = Counter(one.sheet.name for one in among)
    numbered = {one.sheet.name for one in some if one.name != one.sheet.name}

    def words(name: str, count: int) -> str:
        many, every = literal(plural(name)), came[name]
        if count < every:
            return f"{spelled(count)} of the {spelled(every)} {many}"
        if count == 1:
            return ("the " if every else "one ") * (name in numbered) + literal(name)
        if not every:
            return f"{spelled(count)} {many}"
        return f"both {many}" if count == 2 else f"all {spelled(count)} {many}"

    counts = Counter(one.sheet.name for one in some)
    # A name that came after "one of the two Riflemen" would be taken for his.
    return listed(starmap(words, sorted(counts.items(), key=lambda pair: pair[0] in numbered)))


def _bullet(line: LogLine) -> str:
    return f"- {literal(str(line))}"
