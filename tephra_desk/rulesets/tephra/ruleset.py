"""Tephra as the desk sees it: each command, and the rule that resolves it."""

from typing import Any

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.questions import Ask
from tephra_desk.core.ruleset import Outcome
from tephra_desk.rulesets.tephra import (
    abilities,
    attack,
    carry_over,
    checks,
    commands,
    cover,
    grapple,
    handling,
    harm,
    movement,
    narrator,
    order,
    reacting,
    recovery,
    roster,
    statuses,
    sunder,
    turns,
    volley,
    waves,
)
from tephra_desk.rulesets.tephra.board import laying_out
from tephra_desk.rulesets.tephra.book import look_up
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.crafts import (
    automaton_commands,
    boarding,
    controls,
    convoy,
    hazard_commands,
    helm,
    repair_commands,
    wrecks,
)
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.scene import Rules, Scene
from tephra_desk.rulesets.tephra.state import Fight

_RULES: Rules = {
    commands.NewFight: carry_over.new_fight,
    commands.Muster: carry_over.muster,
    commands.Refit: carry_over.refit,
    commands.Wave: waves.hold_back,
    commands.Add: roster.add,
    commands.Remove: roster.remove,
    commands.Group: roster.group,
    commands.Lead: roster.lead,
    commands.RollPriority: order.roll_early,
    commands.Reorder: order.reorder,
    commands.Start: turns.start,
    commands.EndTurn: turns.end_turn,
    commands.GiveTurn: turns.give_turn,
    commands.EndFight: turns.end_fight,
    commands.Attack: controls.crewed(attack.attack),
    commands.Volley: volley.volley,
    commands.CoupDeGrace: attack.coup_de_grace,
    commands.Grab: grapple.grab,
    commands.BreakFree: grapple.break_free,
    commands.LetGo: grapple.let_go,
    commands.Throw: grapple.throw,
    commands.Sunder: controls.crewed(sunder.sunder),
    commands.Move: movement.move,
    commands.Stand: movement.stand,
    commands.Spend: movement.spend,
    commands.BringOut: boarding.bring_out,
    commands.Mount: boarding.mount,
    commands.Dismount: boarding.dismount,
    commands.Drive: controls.drive,
    commands.Work: controls.work,
    commands.Stance: abilities.enter_stance,
    commands.Use: abilities.use,
    commands.SetReaction: abilities.set_reaction,
    commands.Ready: controls.crewed(handling.ready),
    commands.ChangeAmmo: controls.crewed(handling.change_ammo),
    commands.Draw: handling.draw,
    commands.PickUp: handling.pick_up,
    commands.Drop: handling.drop,
    commands.Status: statuses.add,
    commands.Clear: statuses.clear,
    commands.Treat: statuses.treat,
    commands.OvercomeFear: statuses.overcome_fear,
    commands.SetCover: cover.set_cover,
    commands.TakeCover: cover.take_cover,
    commands.Notice: cover.notice,
    commands.Check: checks.check,
    commands.Opposed: checks.opposed,
    commands.Tell: checks.tell,
    commands.Damage: harm.deal,
    commands.Heal: harm.heal,
    commands.Fall: wrecks.fall,
    commands.Breather: recovery.breather,
    commands.Rest: recovery.rest,
    commands.Set: narrator.set_numbers,
    commands.SetItem: narrator.set_item,
    commands.Edit: narrator.edit,
    commands.SetScene: narrator.set_scene,
    commands.SetMap: laying_out.set_map,
    commands.Sketch: laying_out.sketch,
    commands.Erase: laying_out.erase,
    commands.Put: laying_out.put,
    **hazard_commands.RULES,
    **automaton_commands.RULES,
    **repair_commands.RULES,
}
COMMANDS = {str(kind.__struct_config__.tag): kind for kind in _RULES}


class Tephra:
    id = "tephra"
    fight_type = Fight
    house_rules_type = HouseRules

    def resolve(
        self, fight: Fight, command: Command, house_rules: HouseRules, ask: Ask
    ) -> Outcome[Fight]:
        scene = Scene(fight, house_rules, ask, reacting, override=command.override)
        helm.take_advice(scene, command)
        _RULES[type(command)](scene, command)
        convoy.keep_together(scene, fight, command)
        return scene.outcome()

    def read_command(self, step: dict[str, Any]) -> Command:
        kind = look_up(COMMANDS, str(step.get("do", "")), "kind of step")
        try:
            return msgspec.convert(step, kind)
        except msgspec.ValidationError as error:
            raise BadInputError.from_validation(error) from error


TEPHRA = Tephra()
