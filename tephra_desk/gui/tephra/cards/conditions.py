"""Cards for statuses and cover."""

import re
from typing import Any

from tephra_desk.core.wording import capital
from tephra_desk.gui.cards.form import AIMED_AT, IncompleteError, titled
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import (
    UNTIL_WORDS,
    effect_title,
    points_left,
    shown_effects,
)
from tephra_desk.rulesets.tephra.homemade import homemade
from tephra_desk.rulesets.tephra.influences import body_of, rule_of
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Homemade
from tephra_desk.rulesets.tephra.terms import SoftCover, Until
from tephra_desk.rulesets.tephra.vocabulary import StatusRule
from tephra_desk.table.terms import DEGREES

FIND, STATUS, TURNS, TROUBLE, EFFECT = "Find", "Status", "Turns", "Trouble", "Effect"
_OWN = ""
_SOFT: dict[SoftCover, str] = {
    "none": "No soft cover",
    "thin": "Soft cover, barely seen: −2",
    "thick": "Soft cover, unseen: −4",
}
_HOMEMADE = {
    "rolls": "All rolls",
    "accuracy": "Accuracy",
    "evade": "Evade",
    "strike": "Strike",
    "defense": "Defense",
    "speed": "Speed",
    "ap": "AP",
    "damage": "Damage a turn",
    "healing": "Healing a turn",
    "ap_to_end": "AP to end",
}
_NEVER_NEGATIVE = ("damage", "healing", "ap_to_end")


def status(form: Form) -> commands.Status:
    """Numbers typed after the name fill the boxes in order: `bleed 4`, `fear 2 3`."""
    form.title("Status for")
    targets = form.targets()
    typed = form.text(FIND, "a status, or a name of your own", first=True)
    words = typed.rstrip("0123456789 ")
    numbers = [int(digits) for digits in re.findall("[0-9]+", typed[len(words) :])]
    own = _sagas_own(form)
    statuses = book().statuses | own
    name = _which_status(form, words, statuses)
    form.alternative = ("For one turn", {TURNS: "1"})
    if name == _OWN:
        return _homemade(form, targets, words, numbers)
    rule = statuses[name]
    form.note = f"{rule.summary} ({'homebrew' if name in own else f'p. {rule.page}'})"
    amount = tier = None
    if "amount" in rule.takes:
        amount = form.number("Amount", default=numbers.pop(0) if numbers else 1)
    if "tier" in rule.takes:
        tier = form.number("Tier", default=numbers.pop(0) if numbers else 1)
    turns, until = _duration(form, rule, numbers)
    return commands.Status(
        name=name,
        amount=1 if amount is None else amount,
        tier=1 if tier is None else tier,
        turns=turns,
        until=until,
        source=_source(form, targets) if "source" in rule.takes else None,
        at=_limb(form, rule, targets),
        target=form.names(targets),
        homemade=homemade(rule, tier or 1, amount or 1) if name in own else None,
    )


def change_status(form: Form) -> commands.Command:
    form.title("Statuses of")
    bearer = form.need_target(form.target())
    effect = _which_effect(form, EFFECT, shown_effects(bearer), f"{bearer.name} has no status.")
    rule = rule_of(effect)
    form.note = rule.summary
    amount = form.number("Amount", "A", effect.amount) if "amount" in rule.takes else None
    tier = form.number("Tier", "I", effect.tier) if "tier" in rule.takes else None
    turns = form.number(TURNS, "U", effect.turns)
    at = effect.part or None
    changed = (amount or 0, tier or 1, turns) != (effect.amount, effect.tier, effect.turns)
    if not changed or 0 in (amount, tier, turns):
        alike = [
            one.name
            for one in form.session.selection
            if any((each.status, each.part) == (effect.status, effect.part) for each in one.effects)
        ]
        return commands.Clear(target=tuple(alike) or bearer.name, name=effect.status, at=at)
    source = form.fight.get(effect.source)
    return commands.Status(
        target=bearer.name,
        name=effect.status,
        amount=amount or 1,
        tier=tier or 1,
        turns=turns,
        until=effect.until,
        source=source.name if source else None,
        at=at,
        homemade=effect.homemade,
        exactly=True,
    )


def treat(form: Form) -> commands.Treat:
    who = form.actor()
    form.title("tends")
    friends = [each for each in form.fight.combatants if each.allegiance == who.allegiance]
    ailing = [each.id for each in friends if _can_be_tended(each)]
    if form.session.selection == [who] and len(ailing) == 1:
        patient = form.need_target(form.target(fallback=ailing[0], fits=_can_be_tended))
    else:
        patient = form.need_target(form.target())
    payable = [effect for effect in patient.effects if points_left(effect)]
    payable.sort(key=lambda effect: (rule_of(effect).tone != "danger", effect.turns is None))
    nothing = f"{patient.name} has nothing that points can end. Select somebody who has."
    effect = _which_effect(form, TROUBLE, payable, nothing, numbered=False)
    needed = points_left(effect)
    affordable = min(needed, who.ap) if form.fight.running and who.ap else needed
    cost = form.number("AP", "P", affordable, first=True)
    return commands.Treat(who=who.name, target=patient.name, status=effect.status, ap=cost or 0)


def _can_be_tended(one: Combatant) -> bool:
    return not one.dead and any(map(points_left, one.effects))


def overcome_fear(form: Form) -> commands.OvercomeFear:
    who = form.actor(form.session.selected)
    form.title("fights the fear")
    return commands.OvercomeFear(who=who.name)


def cover(form: Form) -> commands.SetCover:
    form.title("Cover for")
    targets = form.targets()
    names, now = form.names(targets), targets[0].cover
    covers = book().cover
    hints = {degree: covers[degree].example for degree in DEGREES}
    degree = form.options(
        "Degree", titled(DEGREES), "total" if now.total else now.degree, hints=hints
    )
    rule = covers[degree]
    shared = [
        p.name for p in body_of(targets[0]).parts if all(body_of(t).part(p.name) for t in targets)
    ]
    parts = None
    if degree not in ("none", "total"):
        parts = tuple(form.pick_many("Covered locations", "L", shared, now.parts[: rule.parts]))
        form.note = (
            f"Such as {rule.example}: +{rule.evade} evade, and up to {rule.parts} locations."
        )
    soft = form.pick("Soft cover", "V", _SOFT, now.soft)
    return commands.SetCover(target=names, degree=degree, locations=parts, soft=soft)


def _sagas_own(form: Form) -> dict[str, StatusRule]:
    from tephra_desk.prep.tephra import homebrew  # Start-up does not need it.

    return homebrew.statuses(form.session.desk.documents)


def _which_status(form: Form, words: str, statuses: dict[str, StatusRule]) -> str:
    names = {
        key: rule.name
        for key, rule in statuses.items()
        if not rule.quiet and (words or not (rule.counts_as or rule.of))
    }
    found = best_matches(words, dict(sorted(names.items(), key=lambda pair: pair[1])), loosely=True)
    # A specialty's own status comes last, unless it is named in full.
    ranked = sorted(found, key=lambda k: bool(statuses[k].of) and found[k].lower() != words.lower())
    labels = {key: found[key] for key in ranked}
    if words:
        labels[_OWN] = f"Home-made: {words}"
    if form.values.get("searched", "") != words:
        form.values.pop(STATUS, None)
        form.values["searched"] = words
    hints: dict[str | None, str] = {key: rule.summary for key, rule in statuses.items()}
    options: dict[str | None, str] = dict(labels.items())
    likely = (key for key in ranked if not statuses[key].of or found[key].lower() == words.lower())
    first = next(likely, _OWN) if words else None
    chosen = form.options(STATUS, options, first, hints=hints, numbered=False)
    return form.need(
        chosen,
        "Type its first letters, or click one. A number after them is its amount, tier or turns.",
    )


def _which_effect(
    form: Form, name: str, effects: list[Effect], none: str, *, numbered: bool = True
) -> Effect:
    if not effects:
        raise IncompleteError(none)
    titles = {effect_title(effect): effect for effect in effects}
    labels = {title: title for title in titles}
    return titles[form.options(name, labels, next(iter(titles)), numbered=numbered)]


def _duration(form: Form, rule: StatusRule, numbers: list[int]) -> tuple[int | None, Until | None]:
    turns = form.number(TURNS, default=numbers[0] if numbers else rule.turns)
    if turns:
        return turns, None
    labels = {until: capital(words) for until, words in UNTIL_WORDS.items()}
    return None, form.pick("Lasts", "U", labels, rule.until)


def _source(form: Form, targets: list[Combatant]) -> str | None:
    others = [each for each in form.fight.combatants if each not in targets and each.in_play]
    labels: dict[str | None, str] = {None: "From nobody here"}
    labels |= {each.name: f"From {each.name}" for each in others}
    acting = next((each.name for each in others if each.id == form.fight.active), None)
    return form.pick("Source", "B", labels, acting)


def _limb(form: Form, rule: StatusRule, targets: list[Combatant]) -> str | None:
    parts = (
        [p.name for p in body_of(targets[0]).parts if p.location == rule.limb] if targets else []
    )
    return form.pick(AIMED_AT, "L", titled(parts), parts[0]) if parts else None


def _homemade(
    form: Form, targets: list[Combatant], name: str, numbers: list[int]
) -> commands.Status:
    turns, until = _duration(form, StatusRule(name=name, until="removed"), numbers)
    made: dict[str, Any] = {
        key: form.number(label, signed=key not in _NEVER_NEGATIVE) or 0
        for key, label in _HOMEMADE.items()
    }
    return commands.Status(
        target=form.names(targets),
        name=capital(name),
        turns=turns,
        until=until,
        homemade=Homemade(**made),
    )
