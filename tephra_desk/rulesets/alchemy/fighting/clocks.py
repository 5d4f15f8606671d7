"""What happens as a turn begins and ends, and when the fight does."""

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.fighting import carry_over, effects, harm, upkeep
from tephra_desk.rulesets.alchemy.fighting.influences import flagged
from tephra_desk.rulesets.alchemy.fighting.scene import Scene
from tephra_desk.rulesets.alchemy.state import DYING


def begin_turn(scene: Scene, who: int) -> None:
    """A turn that was interrupted goes on where it was."""
    one = scene[who]
    if one.begun or not one.in_play:
        return
    if flagged(one, "holds-action"):
        scene.change(who, majors_used=0)
    scene.change(
        who,
        begun=True,
        used={key: count for key, count in one.used.items() if not key.startswith("round/")},
        effects=tuple(replace(each, counting=True) for each in one.effects),
    )
    effects.lose(scene, who, (each for each in scene[who].effects if each.until == "turn-start"))
    upkeep.start_of_turn(scene, who)


def end_turn(scene: Scene, who: int) -> None:
    one = scene[who]
    ticked = tuple(
        replace(each, rounds=each.rounds - 1) if each.counting and each.rounds else each
        for each in one.effects
    )
    scene.change(
        who,
        effects=effects.stop_counting(ticked),
        begun=False,
        early_majors=0,
        early_minors=0,
        majors_used=one.majors_used if flagged(one, "holds-action") else 0,
        minors_used=0,
    )
    over = [each for each in scene[who].effects if each.rounds == 0]
    if any(each.condition and each.name == DYING for each in over):
        harm.die(scene, who)
    else:
        effects.lose(scene, who, over)


def end_encounter(scene: Scene, who: int) -> None:
    one = scene[who]
    scene.change(
        who,
        effects=carry_over.outlasting_the_fight(one),
        used={key: count for key, count in one.used.items() if key.startswith("day/")},
        fired={},
        begun=False,
        ahead=False,
        **dict.fromkeys(("spare_hp", "spare_mana", "stride", "tie_die"), 0),
        **dict.fromkeys(("majors_used", "minors_used", "early_majors", "early_minors"), 0),
    )
