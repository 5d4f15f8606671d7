"""The vocabulary in plain words. "You" is whoever has the ability or bears the status."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS, SKILLS

WHOSE = {
    "own": "you",
    "ally": "an ally",
    "party": "you or an ally",
    "foe": "a foe",
    "others": "somebody else",
    "anyone": "anybody",
}
RECIPIENTS = {
    "self": "you",
    "other": "the opponent",
    "subject": "whoever it happens to",
    "source": "the one marked",
    "one": "the one chosen",
    "allies": "your allies",
    "party": "you and your allies",
    "foes": "your foes",
    "everyone": "everybody else",
}
ROLES = RECIPIENTS | {
    "against": "the other side",
    "recipient": "whoever receives it",
    "attacker": "the attacker",
    "target": "the target",
}
# {} is the subject, and [a|b] a verb for "you" and for anybody else.
TRIGGERS = {
    "gain": "as it begins",
    "lose": "as it ends",
    "upkeep": "each time that it is kept up",
    "build": "in building a character",
    "fight-start": "as {} [enter|enters] a fight",
    "turn-start": "as {} [begin|begins] a turn",
    "spent": "when {} [spend|spends] points",
    "turn-end": "as {} [end|ends] a turn",
    "refresh": "when {} [get|gets] fresh points",
    "breather": "when {} [take|takes] a breather",
    "attacking": "as {} [start|starts] an attack",
    "hit": "when {} [hit|hits], before the damage",
    "landed": "when {} [hit|hits], after the damage",
    "miss": "when {} [miss|misses]",
    "dealt": "when {} [deal|deals] damage",
    "felled": "when {} [fell|fells] somebody",
    "grabbing": "when {} [grab|grabs] somebody",
    "attack": "after {} [attack|attacks]",
    "targeted": "when {} [are|is] about to be attacked",
    "was-hit": "when {} [are|is] hit",
    "evaded": "when {} [evade|evades]",
    "struck": "when {} [are|is] struck, and the tier is known",
    "grabbed": "when {} [are|is] grabbed",
    "attacked": "after {} [are|is] attacked",
    "damaging": "when {} [are|is] about to take damage",
    "wounding": "when {} [are|is] about to take damage straight to wounds",
    "injury": "before {} [suffer|suffers] a wound or fatal effect",
    "damaged": "after {} [take|takes] damage",
    "roll": "before {} [roll|rolls]",
    "die": "after {} [roll|rolls]",
    "resisted": "when {} [resist|resists]",
    "failed-resist": "when {} [fail|fails] to resist",
    "move": "before {} [move|moves]",
    "moved": "after {} [move|moves]",
    "opening": "when {} [invite|invites] a reflexive attack",
    "status": "when {} would gain a status",
    "stance": "when {} [enter|enters] a stance",
    "using": "when {} [use|uses] a special action",
    "ducking": "when {} [duck|ducks] into total cover",
    "searched": "when {} would be found by a search",
    "falling": "when {} [fall|falls]",
    "blast": "when {} [are|is] caught in a blast",
    "dived": "after {} [dive|dives] from a blast",
    "pushed": "when {} would be pushed",
    "unbalanced": "when {} would lose a stance",
    "disarmed": "when {} would be disarmed",
    "death": "when {} would die",
}
STATS = {
    "rolls": "all rolls",
    "attributes": "attribute rolls",
    "skills": "skill rolls",
    "to-beat": "the number that a resist must beat",
    "to-hit": "accuracy for hitting alone",
    "their-soak-class": "the target's soak class",
    "their-cover": "the target's cover",
    "harm": "damage taken after soak",
    "least-cover": "least degree of cover",
    "cover-degree": "degree of cover",
    "attack-cost": "the cost of attacking",
    "called-cost": "the cost of a called shot",
    "deflect-cost": "the cost of deflecting",
    "dodge-cost": "the cost of dodging a blast",
    "ready-cost": "the cost of readying",
    "draw-cost": "the cost of drawing",
    "stand-cost": "the cost of standing up",
    "stance-cost": "the cost of a stance",
    "move-cost": "the cost of moving",
    "treatment": "what 1 AP of treatment is worth",
    "flight": "flying speed",
    "ap": "AP a turn",
    "max-hp": "maximum hit points",
    "max-wounds": "maximum wounds",
    "hp-off-guard": "hit points kept when off-guard",
    "armor-ease": "sizes by which armor feels lighter",
    "stances": "stances held at once",
}
FLAGS = {
    "helpless": "helpless: damage goes straight to wounds",
    "cannot-act": "unable to act",
    "can-only-move": "able only to move",
    "can-only-rally": "able only to fight fear",
    "held-fast": "unable to move",
    "hand-useless": "unable to use the hurt hand",
    "winded": "winded: each action needs a tier 2 brute roll",
    "breathless": "without air",
    "dying": "dead when its turns run out",
    "urgent": "unable to take a breather",
    "limb-lost": "without the hurt limb",
    "wins-ties": "the winner of tied rolls",
    "small": "small: thrown 5 feet further",
    "pack": "one of a pack: +1 strike for each packmate near",
    "one-handed": "able to wield a two-handed weapon in one hand",
    "throws-anything": "able to throw any weapon well",
    "no-stances": "unable to enter a stance",
}
CHANGES = {
    "damage": "unsoakable damage",
    "soakable-damage": "soakable damage",
    "wound-damage": "damage straight to wounds",
    "healing": "hit points back",
    "wound-healing": "wounds back",
    "points": "AP",
    "owe-points": "AP of stun",
}
ALTERATIONS = {
    "cancel": "it does not happen",
    "again": "the die is rolled again",
    "hit": "the attack hits",
    "miss": "the attack misses",
    "blows": "the hit lands as several blows",
    "fixed-tier": "the damage has a fixed tier",
    "to-wounds": "the damage goes straight to wounds",
    "fatal": "the injury is a fatal effect",
    "not-fatal": "the injury is only a wound effect",
}
IGNORED = {
    "penalties": "all penalties",
    "bonuses": "all bonuses",
    "own": "the stat block's own bonus",
    "sight": "poor sight",
    "hearing": "poor hearing",
    "armor": "armor's penalty",
    "prone": "being prone",
    "no footing": "lack of footing",
    "impromptu": "an impromptu weapon's penalty",
    "rough terrain": "rough terrain",
    "fear": "fear",
}
GRANTS = {"stand": "stand up", "break-free": "break free", "overcome-fear": "fight fear"}
OF_SOMEBODY = {
    **{name: name for name in (*SKILLS, *ATTRIBUTES, *COMBAT_STATS, "level", "wounds")},
    "hp": "hit points",
    "ap": "AP",
    "hp-lost": "hit points lost",
    "wounds-lost": "wounds lost",
    "specialties": "number of specialties",
    "tally attacks": "attacks this turn",
    "tally hits": "hits this turn",
    "tally moves": "moves this turn",
    "tally spent": "AP spent this turn",
}
OF_AN_ATTACK = {
    "margin": "the margin of the hit",
    "missed-by": "the margin of the miss",
    "damage-tier": "the damage's tier",
    "dealt": "the damage dealt",
    "wounds-dealt": "the wounds dealt",
}
OF_THE_MOMENT = {
    "tier": "the tier",
    "amount": "the status's amount",
    "speed": "your speed",
    "round": "the round",
    "foes-within 5": "the number of adjacent foes",
    "size": "the damage, feet or AP in question",
    "size-in-wounds": "the wounds in question",
    "face": "the die's face",
    "total": "the roll's total",
}


def word(table: Mapping[str, str], name: str) -> str:
    return table.get(name) or name.replace("-", " ")


def choices_in(literal: Any) -> list[str]:
    """The words that a union of `Literal`s allows."""
    if isinstance(literal, str):
        return [literal]
    return [choice for part in get_args(literal) for choice in choices_in(part)]


def said_of(subject: str, phrase: str) -> str:
    """Makes the verbs in brackets agree."""
    return re.sub(r"\[(\w+)\|(\w+)\]", r"\1" if subject == "you" else r"\2", phrase).replace(
        "{}", subject
    )


def trigger_words(trigger: str, whose: str = "own", within: int = 0) -> str:
    subject = WHOSE[whose] + f" within {within} feet" * bool(within and whose != "own")
    return said_of(subject, TRIGGERS.get(trigger, f"at {trigger.replace('-', ' ')}"))


def status_words(status: str) -> str:
    return book().statuses[status].name if status in book().statuses else status


def quantity_words(name: str) -> str:
    if found := (OF_AN_ATTACK | OF_THE_MOMENT).get(name):
        return found
    first, _, rest = name.partition(" ")
    if first == "foes-within":
        return f"the number of foes within {rest} feet"
    role, own = (first, rest) if first in ROLES else ("self", name)
    what = word(OF_SOMEBODY, own)
    if own.startswith("status "):
        what = f"amount of {status_words(own.removeprefix('status '))}"
    return f"your {what}" if role == "self" else f"the {what} of {ROLES[role]}"
