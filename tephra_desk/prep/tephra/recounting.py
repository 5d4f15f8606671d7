"""What a recap tells of one combatant's night."""

import re
from collections.abc import Iterator

from tephra_desk.core.report import LogLine
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.state import Combatant

_INJURY = re.compile(r"suffers a (?P<kind>wound|fatal) effect, (?P<part>[^.]*)\.")
_FOR_GOOD = ("severed-arm", "severed-hand", "severed-leg", "lost-eyes", "lost-ears")


def recounted(one: Combatant, line: LogLine) -> Iterator[str]:
    """Penalties and countdowns are left out, since they may be over by the time it is read."""
    losses = [each for each in one.effects if each.status in _FOR_GOOD]
    if injury := _INJURY.match(line.text):
        here = (each for each in losses if each.part == injury["part"])
        lost = next(here, None) if injury["kind"] == "fatal" else None
        yield f"suffers a fatal effect: {effect_title(lost).lower()}." if lost else injury[0]
    elif line.kind == "alarm" and not line.text.startswith(("dies in", "gains")):
        yield line.text
    else:
        for title in map(effect_title, losses):
            if line.text.startswith(f"gains {title}"):
                yield f"suffers a lasting injury: {title.lower()}."
