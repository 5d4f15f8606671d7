"""Why an entry cannot be saved, and what in it would come to nothing."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import asdict, replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import capital
from tephra_desk.prep.tephra.brewing import statuses
from tephra_desk.prep.tephra.brewing.mentions import uses_in, verbs_in
from tephra_desk.prep.tephra.brewing.starters import LASTING
from tephra_desk.prep.tephra.homebrew import LONGEST_WORDS
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.proofreading import VALUES, proofread
from tephra_desk.rulesets.tephra.reference.sentences import goes_by_tier
from tephra_desk.rulesets.tephra.reference.words import OF_AN_ATTACK, quantity_words
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import MOST_POINTS
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    Alter,
    Dice,
    Formula,
    Ignore,
    Modify,
    Note,
    Standing,
    Strike,
    Support,
    Verb,
)

BY_THE_ATTACKER = ("attacking", "hit", "landed", "miss", "grabbing", "attack")
IN_AN_ATTACK = (*BY_THE_ATTACKER, "targeted", "was-hit", "evaded", "struck", "grabbed")
_STOPPABLE = ("attacking", "targeted", "struck", "damaging", "injury", "move", "opening", "status")
_AVOIDABLE = ("falling", "blast", "pushed", "unbalanced", "disarmed")
_BEFORE_THE_DAMAGE = ("attacking", "targeted", "hit", "was-hit", "struck")
ALTERED_AT: dict[str, tuple[str, ...]] = {
    "cancel": (*_STOPPABLE, *_AVOIDABLE, "wounding", "using", "ducking", "searched"),
    "again": ("die", "failed-resist"),
    "fatal": ("injury",),
    "not-fatal": ("injury",),
    **dict.fromkeys(("hit", "miss", "blows", "fixed-tier", "to-wounds"), _BEFORE_THE_DAMAGE),
}
_IN_A_RESIST = ("rolls", "resists", "attributes", "spirit", "to-beat")
_SIGNS = {",": "a comma", ";": "a semicolon", "|": "a bar", "=": "an equals sign"}


def check(brew: Brew, others: Sequence[Brew]) -> None:
    """Raises `BadInputError`, in words for somebody who has seen only the window."""
    _check_name(brew, others)
    for use in uses_in(brew.rule):
        where = "" if use is brew.rule else f"{use.name}: "
        if fault := next(_faults(use), None):
            raise BadInputError(capital(f"{where}{fault}."))
    try:
        msgspec.json.decode(msgspec.json.encode(brew), type=Brew)
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error
    proofread(statuses.carrying(brew.rule, statuses.among([*others, brew])), book())
    if brew.weapon:
        check_sheet(Sheet(brew.name, weapons=(brew.weapon,)))


def doubts(brew: Brew) -> list[str]:
    """What may be saved, but is unlikely to be meant."""
    return [
        capital(f"{'' if use is brew.rule else f'{use.name}: '}effect {number} {doubt}.")
        for use in uses_in(brew.rule)
        for number, verb in enumerate(use.effects, 1)
        if (doubt := _doubt(verb, use, tiered=brew.kind == "status" or bool(use.skill)))
    ]


def never_happens(verb: Verb, use: Ability) -> bool:
    return use.activation in LASTING and verb.on == "always" and not isinstance(verb, Standing)


def labelled(brew: Brew) -> Brew:
    """With the label that its effects have earned."""
    return replace(brew, rule=replace(brew.rule, support=_support(brew)))


def _support(brew: Brew) -> Support:
    verbs = verbs_in(brew.rule)
    if any(isinstance(verb, Note) for verb in verbs):
        return "assisted"
    if verbs or brew.weapon:
        return "automated"
    return "assisted" if brew.rule.activation != "passive" or brew.kind == "status" else "reference"


def _check_name(brew: Brew, others: Sequence[Brew]) -> None:
    name, content = brew.name.casefold(), book()
    if not all(use.name.strip() for use in uses_in(brew.rule)):
        raise BadInputError("Give it a name." if not name else "Give each further use a name.")
    for sign, called in _SIGNS.items():
        if sign in name:
            raise BadInputError(f"A name cannot have {called} in it.")
    if any(name == other.name.casefold() for other in others):
        raise BadInputError(f"This saga already has something called {brew.name}.")
    taken = [*content.abilities, *content.specialties, *content.traits, *content.stories]
    if brew.kind == "status":
        taken = [*content.statuses, *(rule.name for rule in content.statuses.values())]
    if name in map(str.casefold, taken):
        raise BadInputError(f"The book already has {brew.name}. Give this one another name.")


def _faults(use: Ability) -> Iterator[str]:
    if use.cost > MOST_POINTS:
        yield f"the cost is at most {MOST_POINTS} AP"
    if len(use.summary) > LONGEST_WORDS:
        yield f"a summary has at most {LONGEST_WORDS} letters"
    if any(_is_unfinished(text) for text in use.when):
        yield "a condition is left empty"
    for number, verb in enumerate(use.effects, 1):
        yield from (f"effect {number} {fault}" for fault in _faults_of(verb, use))


def _faults_of(verb: Verb, use: Ability) -> Iterator[str]:
    if isinstance(verb, Modify | Dice | Ignore) and not verb.stats:
        yield "needs at least one number to bear on"
    if isinstance(verb, Note) and not verb.text.strip():
        yield "needs some words"
    if any(_is_unfinished(text) for text in verb.when):
        yield "has a condition that is left empty"
    yield from _circles(verb, use)
    in_an_attack = _moment(verb, use) in IN_AN_ATTACK or use.activation == "attack-option"
    for name in _quantities(verb):
        if name in OF_AN_ATTACK and not (isinstance(verb, Modify) or in_an_attack):
            yield f"goes by {quantity_words(str(name))}, so its moment must be part of an attack"


def _circles(verb: Verb, use: Ability) -> Iterator[str]:
    """Ways for an effect to need itself, or to set itself off without end."""
    stats, lasting = set(getattr(verb, "stats", ())), use.activation in LASTING
    goes_by = {*_quantities(verb), *(word for text in verb.when for word in text.split())}
    if "speed" in goes_by and stats & {"speed", "armor-ease"}:
        yield "cannot work out speed from speed"
    hangs_on_the_resist = verb.resisted or goes_by_tier(verb) or "tier" in goes_by
    if lasting and use.resist and hangs_on_the_resist and stats & {*_IN_A_RESIST, *use.resist}:
        yield "would bear on the very roll that resists it: take the resist away, or the effect"
    if lasting and isinstance(verb, Strike) and verb.on in ("roll", "die"):
        yield "would attack again at every roll of its own attack: make it a reflex"


def _quantities(verb: Verb) -> list[object]:
    values = (value for name, value in asdict(verb).items() if name in VALUES)
    return [value.of if isinstance(value, Formula) else value for value in values]


def _doubt(verb: Verb, use: Ability, *, tiered: bool) -> str:
    attacks = any(isinstance(each, Strike) for each in use.effects)
    by_tier = verb.tiers or any(isinstance(getattr(verb, name, 0), tuple) for name in VALUES)
    if isinstance(verb, Standing):
        if use.activation == "action" and not attacks:
            return "cannot last after an action: make it a status, and have the action put that on"
    elif never_happens(verb, use):
        return "never happens: choose its moment"
    elif isinstance(verb, Alter) and _moment(verb, use) not in ALTERED_AT.get(
        verb.what, (verb.on,)
    ):
        return "cannot change that at this moment"
    if by_tier and not tiered:
        return "goes by tier, but nothing is rolled, so the tier is always 1"
    return ""


def _moment(verb: Verb, use: Ability) -> str:
    if verb.on != "always":
        return verb.on
    return "landed" if use.activation == "attack-option" else use.on


def _is_unfinished(condition: str) -> bool:
    parts = (each.removeprefix("not ").strip() for each in condition.split(" | "))
    return any(part in ("if", "usually") for part in parts)
