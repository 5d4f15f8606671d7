"""One effect, as a sentence with blanks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tephra_desk.gui.tephra.homebrew import menus
from tephra_desk.gui.tephra.homebrew.conditions import conditions
from tephra_desk.gui.tephra.homebrew.draft import Path
from tephra_desk.gui.tephra.homebrew.line import Choices, Line, choices_of
from tephra_desk.gui.tephra.homebrew.values import value
from tephra_desk.prep.tephra.brewing import statuses
from tephra_desk.prep.tephra.brewing.checking import IN_AN_ATTACK
from tephra_desk.rulesets.tephra import vocabulary
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.reference import words
from tephra_desk.rulesets.tephra.reference.words import choices_in, trigger_words
from tephra_desk.rulesets.tephra.vocabulary import Ability, Standing, StatusRule

_AT_ONCE = {"attack-option": "on a hit", "action": "when it is used", "reaction": "when it is used"}
_TIERS = {tier: str(tier) for tier in range(1, 5)}
_FACES = {face: str(face) for face in range(1, 13)}
_INSTEAD = {None: "on top of the usual bonus", "always": "in place of the usual bonus"}
_WEAPONS = {
    "melee": "a melee weapon",
    "ranged": "a ranged weapon",
    "unarmed": "bare hands",
    "any": "any weapon",
}
_NEED_A_NUMBER = ("blows", "fixed-tier")
# These work only with a limb, a count or turns of the book's own statuses.
_UNOFFERED = ("hand-useless", "limb-lost", "owe-points")
_ONLY_IN_A_STATUS = ("urgent", "dying", "breathless", "held-fast")


def effect(line: Line, path: Path) -> None:
    verb, holder = line.draft[path], line.draft[path[:-2]]
    stands, lasting = isinstance(verb, Standing), holder.activation in ("passive", "stance")
    if not stands:
        _moment(line, path, holder)
    _VERBS.get(type(verb), _fixed)(line, path)
    if verb.on == "build":
        line.words(trigger_words("build"))
    if stands and lasting and line.wants((*path, "whose"), "For others: an aura"):
        line.words("for")
        line.pick((*path, "whose"), "Whose", words.WHOSE)
    elif stands and not lasting:
        _whom(line, path, "for")
    line.distance((*path, "within"))
    if line.wants((*path, "tiers"), "Only at some tiers"):
        line.words("at tier")
        line.several((*path, "tiers"), "Tiers", _TIERS, "any", "or")
    if line.wants((*path, "per_turn"), "Only so many times a turn"):
        line.words("at most")
        value(line, (*path, "per_turn"), "Times a turn")
        line.words("times a turn")
    if holder.resist and line.wants((*path, "resisted"), "Even if resisted"):
        line.pick(
            (*path, "resisted"), "Resist", {True: "unless resisted", False: "resisted or not"}
        )
    conditions(line, (*path, "when"))
    line.more()


def _moment(line: Line, path: Path, holder: Ability) -> None:
    draft, verb = line.draft, line.draft[path]
    at_once = _AT_ONCE.get(holder.activation, "choose a moment")

    def choices() -> Choices:
        labels: dict[str, Any] = {}
        if holder.activation in _AT_ONCE:
            labels["always"] = at_once
        elif holder.activation == "stance" or draft.brew.kind == "status":
            labels |= menus.named(words.TRIGGERS, ("gain", "lose"))
        if holder.activation != "action":
            among = IN_AN_ATTACK if holder.activation in _AT_ONCE else ()
            labels |= menus.triggers(verb.whose, among)
        moments = choices_of(labels, partial(draft.__setitem__, (*path, "on")), verb.on.__eq__)
        whose = partial(draft.__setitem__, (*path, "whose"))
        subjects = {} if holder.activation in _AT_ONCE else words.WHOSE
        return {**moments, "Whose moment": choices_of(subjects, whose, verb.whose.__eq__)}

    label = at_once if verb.on == "always" else trigger_words(verb.on, verb.whose)
    line.menu("Moment", label, choices)


def _whom(line: Line, path: Path, joint: str = "") -> None:
    holder = line.draft[path[:-2]]
    labels: dict[str | None, str] = {None: "its target"} if holder.activation == "action" else {}
    labels |= {key: label for key, label in words.RECIPIENTS.items() if key != "one"}
    if joint:
        line.words(joint)
    to = line.draft[path].to
    line.pick(
        (*path, "to"), "Whom", labels, labels.get(to) or words.RECIPIENTS[to or holder.target]
    )


def _modify(line: Line, path: Path) -> None:
    line.words("add")
    value(line, (*path, "by"), "Amount", signed=True)
    line.words("to")
    line.several((*path, "stats"), "Numbers", menus.stats(), "which number?")
    if line.wants((*path, "instead"), "In place of the usual bonus"):
        line.pick(
            (*path, "instead"), "Instead", _INSTEAD | {"if-better": "in its place, if better"}
        )
    if line.wants((*path, "scale"), "Halve or double it"):
        scales = {None: "leave it whole", "half": "then halve it", "double": "then double it"}
        line.pick((*path, "scale"), "Scale", scales)
    if line.wants((*path, "cap"), "Cap it"):
        line.words("capped at")
        line.number((*path, "cap"), "Cap", empty=None)
    if line.wants((*path, "only_if"), "Only offer it on the roll"):
        line.words("offered if")
        line.text((*path, "only_if"), "Offered if", "such as: it depends on smell")
    if line.wants((*path, "group"), "Not adding up with its like"):
        line.words("only the largest counts, of those marked")
        line.text((*path, "group"), "Mark", "such as: sight", 30)


def _dice(line: Line, path: Path) -> None:
    line.words("on")
    line.several((*path, "stats"), "Numbers", menus.stats(rolls_only=True), "which rolls?")
    for field, what in (("best_of", "best"), ("worst_of", "worst")):
        if line.wants((*path, field), f"The {what} of several dice"):
            line.words(f"take the {what} of")
            value(line, (*path, field), f"Dice, for the {what}")
    if line.wants((*path, "face"), "A fixed face"):
        line.words("the die counts as")
        line.pick((*path, "face"), "Face", {None: "rolled"} | _FACES)
    if line.wants((*path, "again"), "More faces roll again"):
        line.words("roll again on")
        line.several((*path, "again"), "Faces", dict(list(_FACES.items())[1:]), "which?", "or")
    if line.wants((*path, "no_fumble"), "A 1 keeps its bonuses"):
        ones = {False: "a 1 loses its bonuses", True: "a 1 keeps its bonuses"}
        line.pick((*path, "no_fumble"), "Ones", ones)


def _ignore(line: Line, path: Path) -> None:
    line.words("ignore")
    line.several((*path, "what"), "What", words.IGNORED, "what?")
    line.words("on")
    line.several((*path, "stats"), "Numbers", menus.stats(), "which number?")


def _flag(line: Line, path: Path) -> None:
    line.words("be")
    _pick_a_word(line, (*path, "name"), "Rule", words.FLAGS, vocabulary.FlagName)


def _grant(line: Line, path: Path) -> None:
    line.words("offer to")
    line.pick((*path, "action"), "Action", words.GRANTS)


def _add_status(line: Line, path: Path) -> None:
    draft, verb = line.draft, line.draft[path]
    known = book().statuses | statuses.among(draft.others)

    def take(status: str) -> None:
        amount = (draft[path].amount or 1) if "amount" in known[status].takes else 0
        draft[path] = replace(draft[path], add=status, amount=amount, tier=0)

    line.words("put")
    label = words.status_words(verb.add)
    line.pick((*path, "add"), "Status", menus.statuses(draft.others), label, take)
    takes = known.get(verb.add, StatusRule(name=verb.add)).takes
    if "amount" in takes or verb.amount:
        value(line, (*path, "amount"), "Amount")
    if "tier" in takes and line.wants((*path, "tier"), "At a tier of its own"):
        line.words("at tier")
        value(line, (*path, "tier"), "Tier")
    _whom(line, path, "on")
    if line.wants((*path, "turns"), "For a number of turns"):
        line.words("for")
        value(line, (*path, "turns"), "Turns")
        line.words("turns")
    if line.wants((*path, "damage_per_turn"), "For as long as the damage says"):
        line.words("a turn for each")
        line.number((*path, "damage_per_turn"), "Damage to a turn", empty=None)
        line.words("damage")
    if "source" in takes and line.wants((*path, "source"), "Caused by the opponent"):
        line.pick((*path, "source"), "Cause", {"owner": "from you", "other": "from the opponent"})


def _end_status(line: Line, path: Path) -> None:
    status, holder = line.draft[path].status, line.draft[path[:-2]]
    itself = holder.activation == "stance" or line.draft.brew.kind == "status"
    labels = {**({"": "this"} if itself else {}), **menus.statuses(line.draft.others)}
    line.words("end")
    line.pick((*path, "status"), "Status", labels, words.status_words(status) or "this")
    if status:
        _whom(line, path, "on")
    if line.wants((*path, "amount"), "Only some of it"):
        line.words("by")
        value(line, (*path, "amount"), "Amount")


def _resource(line: Line, path: Path) -> None:
    value(line, (*path, "by"), "Amount", signed=line.draft[path].change == "points")
    _pick_a_word(line, (*path, "change"), "Of what", words.CHANGES, vocabulary.Change)
    _whom(line, path, "to")


def _strike(line: Line, path: Path) -> None:
    line.pick((*path, "kind"), "Kind", {"attack": "attack", "grab": "grab"})
    _whom(line, path)
    line.words("with")
    line.pick((*path, "weapon"), "Weapon", _WEAPONS)
    line.words("for")
    line.number((*path, "cost"), "AP", empty="weapon", hint="its")
    line.words("AP")
    if line.wants((*path, "at"), "As a called shot"):
        parts = {part.name: f"at the {part.name}" for part in book().bodies["humanoid"].parts}
        line.pick((*path, "at"), "Location", {None: "anywhere"} | parts)


def _alter(line: Line, path: Path) -> None:
    draft = line.draft

    def take(what: str) -> None:
        draft[path] = replace(draft[path], what=what, by=2 * (what in _NEED_A_NUMBER))

    labels = menus.named(words.ALTERATIONS, choices_in(vocabulary.Alteration))
    line.pick((*path, "what"), "What", labels, take=take)
    if draft[path].what in _NEED_A_NUMBER or draft[path].by:
        value(line, (*path, "by"), "Amount")


def _push(line: Line, path: Path) -> None:
    _whom(line, path, "push")
    value(line, (*path, "feet"), "Distance")
    line.words("feet")


def _step(line: Line, path: Path) -> None:
    _whom(line, path)
    line.words("may move")
    value(line, (*path, "feet"), "Distance")
    line.words("feet for free")


def _note(line: Line, path: Path) -> None:
    _whom(line, path, "write in the log that")
    line.text((*path, "text"), "Words", "such as: is covered in soot.", 600)
    if line.wants((*path, "by"), "With a number in place of {}"):
        line.words("where {} is")
        value(line, (*path, "by"), "Amount", signed=True)


def _fixed(line: Line, _path: Path) -> None:
    line.words("as in the book")


def _pick_a_word(line: Line, path: Path, name: str, table: dict[str, str], literal: Any) -> None:
    unfit = _UNOFFERED + _ONLY_IN_A_STATUS * (line.draft.brew.kind != "status")
    offered = (each for each in choices_in(literal) if each not in unfit)
    line.pick(path, name, menus.named(table, offered), words.word(table, line.draft[path]))


_VERBS: dict[type, Callable[[Line, Path], None]] = {
    vocabulary.Modify: _modify,
    vocabulary.Dice: _dice,
    vocabulary.Ignore: _ignore,
    vocabulary.Flag: _flag,
    vocabulary.Grant: _grant,
    vocabulary.AddStatus: _add_status,
    vocabulary.EndStatus: _end_status,
    vocabulary.Resource: _resource,
    vocabulary.Strike: _strike,
    vocabulary.Alter: _alter,
    vocabulary.Push: _push,
    vocabulary.Step: _step,
    vocabulary.Note: _note,
}
