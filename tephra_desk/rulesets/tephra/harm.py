"""Damage and healing without an attack: plain blows, blasts (p. 18) and falls (p. 23)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import attack, damage, dice, effects, points, resists
from tephra_desk.rulesets.tephra.commands import Damage, Fall, Heal
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.numbers import soak_class
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.terms import tier_of

DODGE_COST = 1
FEET_PER_WOUND = 20
WOUNDS_SAVED_PER_TIER = 2


def deal(scene: Scene, command: Damage) -> None:
    for who in scene.living_among(command.target):
        part = None if command.at is None else damage.find_part(scene[who], command.at)
        row = f"{scene[who].name}/damage"
        if command.blast and _dodges(scene, who, command.blast, row):
            continue
        soaked = _soak(scene, who, row) if command.soak else 0
        dealt = max(command.amount - soaked, 0)
        if command.soak or command.blast:
            scene.ask.tell(Verdict(row, f"{dealt} damage", "bad" if dealt else "plain"))
        working = f"{command.amount} − {soaked} = {dealt}" if soaked else str(dealt)
        scene.say(who, f"takes {working} {'non-lethal ' * command.nonlethal}damage.")
        amounts = (0, dealt) if command.wounds else (dealt, 0)
        damage.strike(scene, who, Blow(*amounts, part=part, nonlethal=command.nonlethal))
        effects.trigger(scene, who, "attacked")


def heal(scene: Scene, command: Heal) -> None:
    for who in scene.living_among(command.target):
        damage.heal(scene, who, command.amount, wounds=command.wounds)


def fall(scene: Scene, command: Fall) -> None:
    for who in scene.living_among(command.target):
        row, name = f"{scene[who].name}/fall", scene[who].name
        wounds = command.feet // FEET_PER_WOUND
        asked = dice.question(scene, who, "dexterity", row, title=f"{name}'s dexterity")
        landing = ""
        if wounds or scene.ask.has_answer(asked):
            dexterity = dice.roll(scene, asked).total
            wounds = max(wounds - WOUNDS_SAVED_PER_TIER * (tier_of(dexterity) - 1), 0)
            scene.ask.tell(Verdict(row, counted(wounds, "wound"), "bad" if wounds else "plain"))
            landing = f"dexterity {plain(dexterity)}, "
        scene.say(who, f"falls {command.feet} feet: {landing}{counted(wounds, 'wound')}.")
        damage.strike(scene, who, Blow(to_wounds=wounds, fall=True))


def _dodges(scene: Scene, who: int, blast: int, row: str) -> bool:
    """Unlike other resists, a dodge need only equal the tier."""
    victim = scene[who]
    if points.why_not(scene.fight, victim, DODGE_COST, "react") or flagged(victim, "held-fast"):
        return False
    title = f"{victim.name} tries to dodge ({DODGE_COST} AP)"
    if not scene.decides(who, "dodge", title, row, default=True):
        return False
    if not points.pay(scene, who, DODGE_COST, "react"):
        return False
    total = resists.resist(scene, who, "dexterity", row, None, purpose="dexterity").total
    clear = tier_of(total) >= blast
    deed = "dodges" if clear else "fails to dodge"
    cost = points.price(scene, who, DODGE_COST)
    scene.say(who, f"{deed} a tier {blast} blast{cost}: dexterity {plain(total)}.")
    if clear:
        scene.ask.tell(Verdict(row, "Dodged", "good"))
    return clear


def _soak(scene: Scene, who: int, row: str) -> int:
    if not soak_class(scene[who]):
        return 0
    asked = replace(
        attack.defense_question(scene, who, None, row), title=f"{scene[who].name}'s defense"
    )
    defense = dice.roll(scene, asked)
    scene.caption(defense, attack.soak_note(scene[who], defense))
    return attack.soak(scene[who], defense)
