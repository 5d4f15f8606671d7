"""What is declared before an attack or a spell, and is part of it."""

from collections.abc import Mapping, Sequence

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.alchemy.book import look_up
from tephra_desk.rulesets.alchemy.commands import Declared
from tephra_desk.rulesets.alchemy.fighting import deeds
from tephra_desk.rulesets.alchemy.fighting.influences import holds
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.fighting.usage import Usage, begin, with_numbers
from tephra_desk.rulesets.alchemy.needs import refusal
from tephra_desk.rulesets.alchemy.vocabulary import Power, PowerT


def named(scene: Scene, who: int, known: Mapping[str, PowerT], name: str) -> PowerT:
    """What has been used up is refused. What never existed is a mistake."""
    content = kit_of(scene[who].sheet).content
    elsewhere = (content.consumables, content.blessings, content.all_powers, content.qualities)
    if name not in known and any(name in table for table in (*elsewhere, content.spells)):
        raise RefusedError(f"{scene[who].name} has no {name} to use.")
    return look_up(known, name, f"choice of {scene[who].name}'s")


def chosen(scene: Scene, who: int, known: Mapping[str, Power], command: Declared) -> list[Power]:
    return [named(scene, who, known, name) for name in dict.fromkeys(command.options)]


def check_when(scene: Scene, who: int, power: Power, moment: Moment) -> None:
    if not holds(power.when, scene[who], moment):
        scene.forbid(refusal(power.name, power.when, scene[who].name))


def declare(
    scene: Scene, who: int, powers: Sequence[Power], moment: Moment, trade: int
) -> list[Usage]:
    """What lasts on the user lands at once, and so counts for this roll."""
    begun = []
    for power in powers:
        check_when(scene, who, power, moment)
        if abs(trade) > power.trade > 0:
            scene.forbid(f"{power.name} moves up to {power.trade} points, not {abs(trade)}.")
        if usage := begin(scene, who, power, with_numbers(moment, traded=trade), power.mana):
            begun.append(usage)
            _on_the_user(usage, lasting=True)
    return begun


def conclude(declared: Sequence[Usage], moment: Moment, struck: Sequence[int]) -> None:
    for usage in (each.during(moment) for each in declared):
        _on_the_user(usage, lasting=False)
        if usage.power.target != "self":
            deeds.carry_out(usage.only(lambda verb: verb.to != "self"), struck)


def _on_the_user(usage: Usage, *, lasting: bool) -> None:
    own = usage.only(lambda v: usage.is_own(v) and (v.lasts != "") == lasting, resisted=False)
    deeds.carry_out(own, [usage.who])
