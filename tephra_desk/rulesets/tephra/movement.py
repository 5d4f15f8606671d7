"""Moving, standing up, and spending points on anything else (pp. 14, 21, 23)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import cover, effects, points
from tephra_desk.rulesets.tephra.commands import Move, Spend, Stand
from tephra_desk.rulesets.tephra.influences import find_status, flagged
from tephra_desk.rulesets.tephra.numbers import full_pool, speed
from tephra_desk.rulesets.tephra.reflexes import announce_opening
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Cover

STAND_COST = 1


def move(scene: Scene, command: Move) -> None:
    who = scene.actor(command.who)
    mover, field = scene[who], scene.fight.field
    if flagged(mover, "held-fast"):
        scene.forbid(f"{mover.name} is grabbed and must break free to move.")
    if effects.held_by(scene, who):
        scene.forbid(f"{mover.name} must let go to move.")
    if command.flying and not mover.sheet.flight:
        raise RefusedError(f"{mover.name} cannot fly.")
    if command.cover == "duck":
        cover.require_somewhere_to_duck(scene, who)
    moment = scene.moment(who, about=("flight",) * command.flying, amount=command.times)
    cost = sum(points.cost_of(scene, who, "move-cost", 1) for _ in range(command.times))
    if not points.spend(scene, who, cost, "move"):
        return
    if scene.refire("move", moment).cancelled or not scene[who].in_play:
        scene.say(who, f"is stopped short{points.price(scene, who, cost)}.")
        return
    ground = replace(field, terrain=command.terrain or field.terrain)
    moment.flat_out = cost >= full_pool(mover).value
    feet = speed(mover, ground, flying=command.flying, moment=moment).value * command.times
    ending = {"keep": "", "leave": ", out of cover", "duck": ", into total cover"}[command.cover]
    deed = "flies" if command.flying else "moves"
    scene.say(who, f"{deed} up to {feet} feet{ending}{points.price(scene, who, cost)}.")
    if command.cover == "duck":
        scene.change(who, cover=replace(mover.cover, ducked=True, exposed=()))
    elif command.cover == "leave":
        scene.change(who, cover=Cover())
        if mover.cover.degree != "none":
            announce_opening(scene, who, "cover")
    scene.count(who, "moves", command.times)
    scene.fire("moved", who, amount=feet)


def stand(scene: Scene, command: Stand) -> None:
    who = scene.actor(command.who)
    prone = find_status(scene[who], "prone")
    if prone is None:
        raise RefusedError(f"{scene[who].name} is not prone.")
    if flagged(scene[who], "held-fast"):
        scene.forbid(f"{scene[who].name} is grabbed and must break free to stand.")
    cost = points.cost_of(scene, who, "stand-cost", STAND_COST)
    if points.spend(scene, who, cost):
        effects.lose(scene, who, [prone])
        scene.say(who, f"stands up{points.price(scene, who, cost)}.")
        announce_opening(scene, who, "stand")


def spend(scene: Scene, command: Spend) -> None:
    who = scene.actor(command.who)
    if not (command.ap or command.on):
        raise RefusedError("Say how many points are spent, or on what.")
    if points.spend(scene, who, command.ap):
        deed = f"acts: {command.on}" if command.on else "spends points"
        scene.say(who, f"{deed}{points.price(scene, who, command.ap)}.")
        if command.item:
            announce_opening(scene, who, "item")
