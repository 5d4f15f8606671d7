"""Attribute rolls, opposed rolls and social tells, in or out of a fight (pp. 18-19)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import dice, resists
from tephra_desk.rulesets.tephra.commands import Check, Opposed, Tell, TellKind
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS, Attribute, tier_of

TIER_WORDS = ("barely", "solid", "remarkable", "superhuman")
TELLS: dict[TellKind, tuple[str, Attribute]] = {
    "lie": ("for a lie", "cunning"),
    "pacify": ("for a way to pacify", "spirit"),
    "intimidate": ("for a way to intimidate", "spirit"),
    "provoke": ("for a way to provoke", "cunning"),
}


def rollable(roller: Combatant) -> list[str]:
    return [*ATTRIBUTES, *COMBAT_STATS, *roller.sheet.skills]


def check(scene: Scene, command: Check) -> None:
    who = scene.actor(command.who)
    stat = _stat(scene[who], command.attribute)
    against = None if command.target is None else scene.find(command.target)
    moment = Moment(against=against, resisting=command.resist is not None)
    total = dice.roll(scene, dice.question(scene, who, stat, "check", moment)).total
    tier = tier_of(total)
    scene.ask.tell(Verdict("check", f"Tier {tier}"))
    result = TIER_WORDS[tier - 1]
    if command.resist is not None:
        left = command.resist - tier + 1
        result = f"a tier {command.resist} effect " + (
            f"acts as tier {left}" if left > 0 else "is resisted"
        )
    scene.say(who, f"rolls {stat}: {plain(total)}, tier {tier}; {result}.")


def opposed(scene: Scene, command: Opposed) -> None:
    who, other = _two(scene, command.who, command.target)
    stat = _stat(scene[who], command.attribute)
    other_stat = _stat(scene[other], command.against or stat)
    first, second = dice.throw(
        scene,
        [
            dice.question(
                scene,
                roller,
                rolled,
                "opposed",
                Moment(against=rival),
                purpose=purpose,
                title=f"{scene[roller].name}'s {rolled}",
                named=roller == other,
            )
            for roller, rolled, rival, purpose in (
                (who, stat, other, stat),
                (other, other_stat, who, "opposed"),
            )
        ],
    )
    won, tie = dice.prevails(scene, who, first.total, other, second)
    scene.ask.tell(Verdict("opposed", scene[who if won else other].name))
    totals = f"{stat} {plain(first.total)} against {other_stat} {plain(second.total)}{tie}"
    scene.say(who, f"{'beats' if won else 'loses to'} {scene[other].name}: {totals}.")


def tell(scene: Scene, command: Tell) -> None:
    who, other = _two(scene, command.who, command.target)
    aim, resisted_with = TELLS[command.kind]
    cunning = dice.roll(
        scene,
        dice.question(
            scene,
            who,
            "cunning",
            "tell",
            Moment(against=other, about=("social", command.kind)),
            named=True,
        ),
    )
    tier = tier_of(cunning.total)
    scene.ask.tell(Verdict("tell", f"Tier {tier}"))
    if command.resisted:
        tier = resists.tiers_down(
            scene, other, resisted_with, tier, Moment(against=who, about=("social", command.kind))
        )
    result = f"tier {tier} tells" if tier else "gives nothing away"
    scene.say(who, f"reads {scene[other].name} {aim}: cunning {plain(cunning.total)}, {result}.")


def _two(scene: Scene, who: str | None, target: str) -> tuple[int, int]:
    first, second = scene.actor(who), scene.living(scene.find(target))
    if first == second:
        raise RefusedError(f"{target} needs somebody else to roll against.")
    return first, second


def _stat(roller: Combatant, name: str) -> str:
    if name not in rollable(roller):
        raise RefusedError(f"{roller.name} has no attribute or skill called {name}.")
    return name
