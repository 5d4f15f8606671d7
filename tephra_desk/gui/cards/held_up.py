"""The card for a command that was given without one."""

from collections.abc import Sequence
from functools import partial

from tephra_desk.core.interview import Awaited, Entry
from tephra_desk.core.report import LogLine
from tephra_desk.core.wording import capital, few
from tephra_desk.gui.cards.form import MOST_NAMES, Card, Form
from tephra_desk.table import commands


def held_up(command: commands.Command, so_far: Sequence[Entry] | None = None) -> Card:
    """For a one-key command that turned out to need a die or a ruling."""
    alarms = [e for e in so_far or () if isinstance(e, LogLine) and e.kind == "alarm"]
    follows_the_dice = not (so_far is None or isinstance(command, commands.Act))
    if not follows_the_dice:
        words = str(command.__struct_config__.tag).replace("-", " ")
        about = getattr(command, "who", None) or getattr(command, "target", "")
        title = f"{capital(words)}: {few(about, MOST_NAMES)}" if about else capital(words)
    else:
        title = _wanted(so_far or ())

    def retitle(form: Form, entries: Sequence[Entry]) -> None:
        nonlocal title
        if Awaited in map(type, entries):
            title = _wanted(entries)
            form.heading = [title]

    def card(form: Form) -> commands.Command:
        form.title(title)
        form.follow = partial(retitle, form) if follows_the_dice else None
        form.note = str(alarms[0]) if alarms else ""
        return command

    return card


def _wanted(so_far: Sequence[Entry]) -> str:
    questions = [entry.question for entry in so_far if isinstance(entry, Awaited)]
    if not questions:
        return "Your ruling is wanted"
    rollers = dict.fromkeys(question.roller for question in questions)
    return f"Roll {questions[0].purpose} for {few(rollers, MOST_NAMES)}"
