"""How everybody notices the hazards on the field, and what gases do (pp. 168-170)."""

from tephra_desk.rulesets.tephra import damage, effects
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import hazard_clocks
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.hazard_places import centre_of, reaches
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.table.board.marks import Spot

_KINDS = {"in-gas": "gas", "in-fog": "gas", "in-smoke": "smoke", "in-blast": "explosive"}


def moved(use: Use, who: int) -> None:
    hazard_clocks.moved_off_the_map(use.scene, who)


def breather(use: Use, _who: int) -> None:
    hazard_clocks.clear_the_air(use.scene)


def died_inside(case: Case) -> bool:
    subject, scene = case.role("subject"), case.moment.scene
    hazards = scene.fight.hazards if scene else ()
    return bool(subject and subject.dead and any(subject.id in each.inside for each in hazards))


def settle(use: Use, _who: int) -> None:
    field.settle(use.scene)


def step_out(use: Use, who: int) -> None:
    """The narrator has ended the status. On the map, only moving gets anybody out."""
    scene = use.scene
    for hazard in scene.fight.hazards:
        placed = scene[who].spot and centre_of(scene.fight, hazard)
        if hazard.kind == _KINDS[use.effect.status] and not placed:
            field.set_inside(scene, hazard.name, [each for each in hazard.inside if each != who])


def through_fog(case: Case) -> bool:
    attack, scene = attack_of(case), case.in_use().scene
    survey, ends = scene.survey, [scene[who].spot for who in (attack.attacker, attack.target)]
    line = []
    if survey and ends[0] and ends[1]:
        line = survey.grid.cells_along(*(survey.grid.centre(end.cell) for end in ends if end))
    return any(
        attack.target in fog.inside
        or (survey and any(reaches(survey, scene.fight, fog, Spot(cell)) for cell in line))
        for fog in scene.fight.hazards
        if fog.kind == "gas" and marque_of(fog.device, "Fogging")
    )


def burn_inside(use: Use, who: int) -> None:
    """Each point that is spent, of those that it has left (p. 169)."""
    if spent := min(use.moment.amount, use.effect.amount) * (use.effect in use.me.effects):
        hurt = spent * use.effect.tier
        use.say(who, f"takes {hurt} damage")
        wear_off(use, who, spent)
        damage.strike(use.scene, who, Blow(hurt, about=("gas", "alchemy", "unsoakable")))


def count_spent(use: Use, who: int) -> None:
    wear_off(use, who, use.moment.amount)


def count_forgone(use: Use, who: int) -> None:
    """Points still in the pool as the turn ends."""
    wear_off(use, who, use.me.ap)


def wear_off(use: Use, who: int, points: int) -> None:
    if use.effect.amount > points:
        effects.amend(use.scene, who, use.effect, amount=use.effect.amount - points)
    elif use.effect in use.me.effects:
        use.scene.say(who, f"is rid of: {use.rule.name.lower()}.", "result")
        effects.lose(use.scene, who, [use.effect])


def name_the_nearest(use: Use, who: int) -> None:
    scene = use.scene
    apart = {
        one.name: feet
        for one in scene.fight.combatants
        if one.in_play and one.id != who and (feet := scene.distance(who, one.id)) is not None
    }
    nearest = min(apart, key=apart.__getitem__, default="whoever is nearest")
    scene.say(who, f"is paranoid, and must spend the next points attacking {nearest}.", "alarm")
