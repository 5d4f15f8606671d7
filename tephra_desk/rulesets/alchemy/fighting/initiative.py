"""Rolling initiative, its stunts, and going first."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.interview import AwaitingDiceError
from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.rulesets.alchemy import known, standing
from tephra_desk.rulesets.alchemy.fighting import deeds, rolling, stunts
from tephra_desk.rulesets.alchemy.fighting.influences import flagged
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.terms import StuntTable
from tephra_desk.rulesets.alchemy.vocabulary import Change
from tephra_desk.table import order


def question(scene: Scene, slot: list[Combatant]) -> RollQuestion:
    """A squad rolls once, with its first member's bonus."""
    leader, sheet = slot[0], slot[0].sheet
    testing, bonus = rolling.best_of(leader, ["Piloting" if leader.is_ship else "Initiative"])
    base = standing.adjusted(bonus, known.powers_of(sheet), kit_of(sheet).quantities, "initiative")
    moment = Moment(scene, testing=testing)
    asked = rolling.question(scene, leader.id, "initiative", base, moment, "initiative")
    return replace(asked, title=leader.squad or leader.name, roll_call=True)


def throw(scene: Scene, slots: Sequence[list[Combatant]]) -> Sequence[Roll]:
    """The Stunt Dice are noted at once, since they settle ties."""
    asked = [question(scene, slot) for slot in slots]
    try:
        rolls = scene.throw(asked)
    except AwaitingDiceError as waiting:
        # Whoever has thrown doubles chooses now, while the others are still to roll.
        for roll in waiting.thrown:
            leader = slots[asked.index(roll.question)][0]
            stunts.offer(scene, leader.id, roll, [_table(leader)], Moment(scene))
        raise
    for slot, roll in zip(slots, rolls, strict=True):
        for member in slot:
            die = roll.faces[-1] if roll.faces else 0
            scene.change(member.id, tie_die=die, early_majors=0, early_minors=0)
    return rolls


def rolled(scene: Scene, slots: Sequence[list[Combatant]], rolls: Sequence[Roll]) -> None:
    for slot, roll in zip(slots, rolls, strict=True):
        bought = stunts.buy(scene, slot[0].id, roll, [_table(slot[0])], Moment(scene))
        stunts.perform(bought, Moment(scene))
        for stunt in bought:
            # The squad shares what its one roll buys. Its score has been raised already.
            shared = stunt.only(lambda verb: not isinstance(verb, Change))
            deeds.carry_out(shared, [member.id for member in slot[1:]])


def put_first(scene: Scene) -> None:
    """As a round begins, stunts take their users to the top, or let them drop back."""
    lapsed = [c.id for c in scene.fight.combatants if c.ahead and not flagged(c, "first")]
    order.line_up(scene, sorted(order.slots(scene.fight), key=lambda slot: slot[0].id in lapsed))
    for who in lapsed:
        scene.change(who, ahead=False)
        order.place_by_priority(scene, who)
    rising = {c.id for c in scene.fight.combatants if not c.ahead and flagged(c, "first")}
    for who in rising:
        scene.change(who, ahead=True)

    def place(slot: list[Combatant]) -> tuple[bool, bool]:
        stays = bool(lapsed) and any(member.ahead for member in slot)
        return rising.isdisjoint(member.id for member in slot), not stays

    order.line_up(scene, sorted(order.slots(scene.fight), key=place))


def tie_break(one: Combatant) -> tuple[int, ...]:
    return -one.tie_die, -one.sheet.dexterity


def _table(one: Combatant) -> StuntTable:
    return "ship-initiative" if one.is_ship else "initiative"
