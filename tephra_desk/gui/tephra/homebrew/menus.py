"""What the menus offer. A word that the vocabulary gains turns up under "Other"."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tephra_desk.core.wording import capital
from tephra_desk.gui.tephra.homebrew.line import Labels
from tephra_desk.prep.tephra.brewing.checking import BY_THE_ATTACKER, IN_AN_ATTACK
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.reference import words
from tephra_desk.rulesets.tephra.reference.condition_words import condition_words
from tephra_desk.rulesets.tephra.reference.words import choices_in, quantity_words, word
from tephra_desk.rulesets.tephra.terms import ARMOR_SIZES, ATTRIBUTES, COMBAT_STATS, SKILLS
from tephra_desk.rulesets.tephra.vocabulary import Stat, Trigger

_ROLLS = (*COMBAT_STATS, "rolls", "resists", "attributes", "skills")
_ATTACKING = ("damage", "damage-class", "damage-tier", "their-soak-class", "their-cover")
_STAT_GROUPS = {
    "Rolls": _ROLLS,
    "One attribute": ATTRIBUTES,
    "One skill": SKILLS,
    "Attacking": (*_ATTACKING, "range", "reach", "to-hit", "to-beat"),
    "Defending": ("soak-class", "soak", "harm", "cover-degree", "least-cover", "deflection"),
    "Body": ("speed", "flight", "ap", "max-hp", "max-wounds"),
    "Costs": [stat for stat in choices_in(Stat) if stat.endswith("-cost")],
}
_TRIGGER_GROUPS = {
    "Turns": ("fight-start", "turn-start", "spent", "turn-end", "refresh", "breather"),
    "Attacking": (*BY_THE_ATTACKER, "dealt", "felled"),
    "Being attacked": [each for each in (*IN_AN_ATTACK, "attacked") if each not in BY_THE_ATTACKER],
    "Being hurt": ("damaging", "wounding", "injury", "damaged"),
    "Rolling": ("roll", "die", "resisted", "failed-resist"),
}
_NOT_MOMENTS = ("always", "build", "gain", "lose", "upkeep")
_WEAPONS = ("unarmed", "firearm", "bow", "crossbow", "one-handed", "two-handed", "light", "medium")
_SUBJECTS = ("fire", "fall", "blast", "poison", "called-shot", "grab", "notice", "hide", "social")


def named(table: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    return {name: word(table, name) for name in names}


def stats(*, rolls_only: bool = False) -> Labels:
    groups = _grouped(_STAT_GROUPS, named(words.STATS, choices_in(Stat)))
    return dict(list(groups.items())[:3]) if rolls_only else groups


def triggers(whose: str, among: Sequence[str] = ()) -> Labels:
    names = among or [name for name in choices_in(Trigger) if name not in _NOT_MOMENTS]
    return _grouped(_TRIGGER_GROUPS, {name: words.trigger_words(name, whose) for name in names})


def statuses(others: Sequence[Brew]) -> Labels:
    shown = {key: rule for key, rule in book().statuses.items() if not (rule.quiet or rule.of)}
    common = {key: r.name for key, r in shown.items() if not (r.limb or r.counts_as)}
    injuries = {key: r.name for key, r in shown.items() if r.counts_as and not r.limb}
    own = {brew.name: brew.name for brew in others if brew.kind == "status"}
    return {"Your own": own, "The book's": common, "Grave injuries": injuries}


def specialties(others: Sequence[Brew]) -> Labels:
    found: dict[str, dict[str, str]] = {
        "Your own": {brew.name: brew.name for brew in others if brew.kind == "specialty"}
    }
    for key, ability in sorted(book().specialties.items()):
        found.setdefault(ability.group.title(), {})[key] = key
    return found


def quantities(*, of_a_status: bool) -> Labels:
    def of(role: str) -> Labels:
        rest = (name for name in words.OF_SOMEBODY if name not in (*SKILLS, *ATTRIBUTES))
        skills, attributes, others = (
            _quantities(role + name for name in names) for names in (SKILLS, ATTRIBUTES, rest)
        )
        return {"A skill": skills, "An attribute": attributes, **others}

    moment = (name for name in words.OF_THE_MOMENT if of_a_status or name != "amount")
    return {
        "Yours": of(""),
        "The opponent's": of("other "),
        "Of the attack": _quantities(words.OF_AN_ATTACK),
        "Of the moment": _quantities(moment),
    }


def conditions(others: Sequence[Brew]) -> Labels:
    places = (f"called {place}" for place in book().locations)
    weapons = (f"weapon {each}" for each in (*_WEAPONS, "heavy+", "medium-", "polearm", "flexible"))
    attack = ("melee", "ranged", "thrown", "reflex", "deflected", "called", "with")
    rolls = (f"stat {stat}" for stat in (*COMBAT_STATS, *ATTRIBUTES))
    about = _conditions(f"about {subject}" for subject in _SUBJECTS)
    opponent = ("adjacent", "within 10", "within 25", "within 50", "is foe", "is ally", "is marked")
    return {
        "The attack": {**_conditions(attack), "A called shot to": _conditions(places)},
        "The weapon": _conditions(weapons),
        "The roll": _conditions(("attacking", "resisting", *rolls)),
        "You": _of_somebody("", (), others),
        "The opponent": _of_somebody("other ", opponent, others),
        "What it is about": {**about, **_by_status("about ", others)},
        **_conditions(["lighting dim dark"]),
        "hp <= 0": "Compare a number…",
        "if ": "Something to tick at the table…",
        "usually ": "Something usually true, to untick at the table…",
    }


def _of_somebody(role: str, more: Sequence[str], others: Sequence[Brew]) -> Labels:
    states = (*more, "is acting", "covered", "hiding", "in", "holding shield")
    stances = [f"in {brew.name}" for brew in others if brew.rule.activation == "stance"]
    armors = [f"armor {size}+" for size in ARMOR_SIZES[1:-1]]
    return {
        "Under a status": _by_status(f"{role}has ", others),
        "Armor": _conditions(role + each for each in armors),
        **_conditions(role + each for each in (*states, *stances)),
    }


def _by_status(start: str, others: Sequence[Brew]) -> Labels:
    return {
        f"{title} statuses" if title != "Grave injuries" else title: {
            start + key: capital(label) for key, label in labels.items()
        }
        for title, labels in statuses(others).items()
    }


def _conditions(texts: Iterable[str]) -> dict[str, Any]:
    return {text: condition_words(text) for text in texts}


def _quantities(names: Iterable[str]) -> dict[str, Any]:
    return {name: quantity_words(name) for name in names}


def _grouped(groups: Mapping[str, Sequence[str]], labels: dict[str, str]) -> dict[str, Labels]:
    found: dict[str, Labels] = {
        title: {name: labels.pop(name) for name in names if name in labels}
        for title, names in groups.items()
    }
    return found | {"Other": labels}
