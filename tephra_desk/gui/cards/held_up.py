"""The card for a command that was given without one."""

from tephra_desk.core.wording import capital
from tephra_desk.gui.cards.form import Card, Form
from tephra_desk.table import commands


def held_up(command: commands.Command) -> Card:
    """For a one-key command that turned out to need a die or a ruling."""

    def card(form: Form) -> commands.Command:
        words = str(command.__struct_config__.tag).replace("-", " ")
        who = command.who if isinstance(command, commands.Act) else None
        form.title(capital(words) + f": {who}" * bool(who))
        return command

    return card
