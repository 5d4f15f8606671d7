"""What a recap tells of one combatant's night."""

import re
from collections.abc import Iterator

from tephra_desk.core.report import LogLine
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.state import Combatant, Effect

_INJURY = re.compile(r"suffers a (?P<kind>wound|fatal) effect, (?P<part>[^.]*)\.")
_FOR_GOOD = {
    "severed-arm": "an arm",
    "severed-hand": "a hand",
    "severed-leg": "a leg",
    "lost-eyes": "their sight",
    "lost-ears": "their hearing",
}
_HURTS = {"wound": "is wounded in", "fatal": "takes a grievous blow to"}


def recounted(one: Combatant, line: LogLine) -> Iterator[str]:
    """Penalties and countdowns are left out, since they may be over by the time it is read."""
    losses = [each for each in one.effects if each.status in _FOR_GOOD]
    if injury := _INJURY.match(line.text):
        here = (each for each in losses if each.part == injury["part"])
        lost = next(here, None) if injury["kind"] == "fatal" else None
        yield _loses(lost) if lost else f"{_HURTS[injury['kind']]} the {injury['part']}."
    elif line.kind == "alarm" and not line.text.startswith(("dies in", "gains")):
        yield line.text
    else:
        for lost in losses:
            if line.text.startswith(f"gains {effect_title(lost)}"):
                yield _loses(lost)


def _loses(lost: Effect) -> str:
    is_limb = lost.part and lost.status.startswith("severed")
    return f"loses the {lost.part}." if is_limb else f"loses {_FOR_GOOD[lost.status]}."
