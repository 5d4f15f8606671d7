"""Steamers, fuse boxes and what all automatons share (pp. 196-210)."""

from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import damage, dice, effects, harm
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import automaton_commands, automatons, limbs, operating
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.handlers.brute import scene_of
from tephra_desk.rulesets.tephra.influences import has_flag, status_name
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import max_wounds, soak_class
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.table.board.marks import FEET

BURNING = (2, 4, 8, 16)
REBUILT_WOUNDS = (10, 20, 30, 40)
LIFELIKE = (5, 10, 15, 20)
RETORT = (8, 16, 24, 32)
LIGHTNING_FEET, SPRING_FEET = 20, 10


def report_for_duty(use: Use, who: int) -> None:
    """A machine comes into each fight without its master, and finds them again."""
    scene = use.scene
    if (sheet := automatons.tuned(use.me.sheet, limbs.idle(use.me))) != use.me.sheet:
        scene.change(who, sheet=sheet)
    automaton_commands.find_master(scene, who)
    operating.hand_over(scene)


def follow_the_operator(use: Use, _who: int) -> None:
    operating.keep_in_step(use.scene)


def operates_it(case: Case) -> bool:
    steamer = case.role("recipient")
    operator = steamer and operating.operator_of(scene_of(case).fight, steamer)
    return bool(operator and operator.id == case.owner.id)


def operators_brute(case: Case) -> int:
    return operator.sheet.brute if (operator := _at_the_remote(case)) else 0


def operators_dexterity(case: Case) -> int:
    return operator.sheet.dexterity if (operator := _at_the_remote(case)) else 0


def is_damaged(case: Case) -> bool:
    return case.owner.wounds < max_wounds(case.owner).value


def heat_of_its_fire(case: Case) -> int:
    fires = (effect for effect in case.owner.effects if status_name(effect) == "burning")
    return sum(BURNING[fire.tier - 1] for fire in fires)


def shelters(case: Case) -> bool:
    """On a map, it must stand next to the target and in the line of fire."""
    scene, exchange, shield = scene_of(case), attack_of(case), case.owner
    survey, shooter, target = scene.survey, scene[exchange.attacker], scene[exchange.target]
    if not (survey and shield.spot and shooter.spot and target.spot):
        words = f"{target.name} is behind it"
        return scene.fact(shield.id, words, default=target.allegiance == shield.allegiance)
    line = (survey.grid.centre(spot.cell) for spot in (shooter.spot, target.spot))
    between = shield.spot.cell in survey.grid.cells_along(*line)
    return between and survey.distance(shield.spot, target.spot) <= FEET


def soak_the_shock(use: Use, who: int) -> int:
    """All electric damage is soaked here, whether or not its source allows that."""
    scene, blow = use.scene, use.moment
    moment = scene.moment(who, against=blow.against)
    if not (worn := soak_class(use.me, moment)):
        return 0
    asked = dice.question(scene, who, "defense", scene.key(who, "shock-row"), moment)
    soaked = min(worn * tier_of(dice.roll(scene, asked).total), blow.amount)
    use.say(who, f"soaks {soaked} of the shock")
    blow.amount -= soaked
    return soaked


def absorb_the_shock(use: Use, who: int) -> None:
    if soaked := soak_the_shock(use, who):
        damage.heal(use.scene, who, soaked)


def save_the_core(use: Use, who: int) -> None:
    scene, use.moment.cancelled = use.scene, True
    effects.lose_grip(scene, who)
    effects.leave_stances(scene, who, use.me.stances)
    effects.lose(scene, who, [effect for effect in use.me.effects if has_flag(effect, "urgent")])
    effects.gain(scene, who, effects.new_effect("wrecked", Effect("")))
    scene.change(who, hp=0, wounds=0, out=True)
    scene.say(who, "is wrecked, but for its protected core.", "alarm")
    effects.unmark(scene, who)


def rebuild(use: Use, who: int) -> None:
    """Whole again, lost limbs and all."""
    scene, wrecked = use.scene, find_status(use.me, "wrecked")
    effects.lose(
        scene, who, [e for e in use.me.effects if e == wrecked or has_flag(e, "limb-lost")]
    )
    wounds = min(max(use.value(REBUILT_WOUNDS), use.me.wounds), max_wounds(use.me).value)
    scene.change(who, wounds=wounds, out=use.me.is_waiting)
    use.say(who, f"is rebuilt with {wounds} wounds")


def pass_for_living(use: Use, onlooker: int) -> None:
    scene, row = use.scene, use.scene.key(use.owner, "lifelike-row")
    looking = Moment(against=use.owner, about=("notice",))
    bonus = [Modifier(use.rule.name, use.value(LIFELIKE))]
    cunning, likeness = dice.throw(
        scene,
        [
            dice.question(scene, onlooker, "cunning", row, looking),
            dice.question(scene, use.owner, "likeness", row, more=bonus),
        ],
    )
    sees = cunning.total > likeness.total
    scene.ask.tell(Verdict(row, "Seen through" if sees else "Fooled"))
    deed = f"sees that {use.me.name} is a machine" if sees else f"takes {use.me.name} for living"
    use.say(onlooker, f"{deed}: {plain(cunning.total)} against {plain(likeness.total)}")


def note_the_culprit(use: Use, who: int) -> None:
    """Bleeding does not say who caused it. Each blow is answered once."""
    if use.moment.against is not None:
        blow = use.moment.attack or use.moment
        use.scene.memory["culprit", who] = use.moment.against, blow


def is_bleeding(case: Case) -> bool:
    """A severed limb and a slit throat bleed too."""
    return not {"bleeding", "neck-bleeding", "slit-throat"}.isdisjoint(case.moment.about) or (
        case.moment.about[:1] == ("dying",)
    )


def discharge(use: Use, _who: int) -> None:
    if culprit := _culprit(use, LIGHTNING_FEET):
        amount = use.value(RETORT)
        use.say(culprit, f"is struck by lightning for {amount} damage")
        blow = Blow(amount, source=use.owner, about=("electric", "unsoakable"))
        damage.strike(use.scene, culprit, blow)


def let_fly(use: Use, _who: int) -> None:
    if culprit := _culprit(use, SPRING_FEET):
        use.say(culprit, "is hit by barbed springs")
        harm.soak_and_take(use.scene, culprit, Blow(use.value(RETORT), source=use.owner))


def _culprit(use: Use, feet: int) -> int | None:
    scene = use.scene
    culprit, blow = scene.memory.get(("culprit", use.owner), (use.moment.against, use.moment))
    answered = ("answered", use.owner, blow)
    if culprit in (None, use.owner) or answered in scene.memory or not scene[culprit].in_play:
        return None
    scene.memory[answered] = True
    exchange = blow.attack if isinstance(blow, Moment) else blow
    return culprit if scene.within(use.owner, culprit, feet, exchange) else None


def _at_the_remote(case: Case) -> Combatant | None:
    operator = operating.operator_of(scene_of(case).fight, case.owner)
    at_work = operator and operator.in_play and not operating.by_voice(case.owner, operator)
    return operator if at_work else None
