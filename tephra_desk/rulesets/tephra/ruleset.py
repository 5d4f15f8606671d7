"""Tephra as the desk sees it: each command, and the rule that resolves it."""

from tephra_desk.rulesets.tephra import (
    abilities,
    attack,
    checks,
    commands,
    cover,
    grapple,
    grips,
    handling,
    harm,
    leading,
    movement,
    narrator,
    recovery,
    statuses,
    sunder,
    volley,
)
from tephra_desk.rulesets.tephra.arming import arming, armoring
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
from tephra_desk.rulesets.tephra.referee import Referee
from tephra_desk.rulesets.tephra.scene import Rules, Scene
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight, Veteran
from tephra_desk.table.ruleset import TableRules

_RULES: Rules = {
    commands.Lead: leading.lead,
    commands.Attack: arming(armoring(controls.crewed(attack.attack))),
    commands.Volley: armoring(volley.volley),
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
    commands.Damage: armoring(harm.deal),
    commands.Heal: harm.heal,
    commands.Fall: wrecks.fall,
    commands.Breather: recovery.breather,
    commands.Rest: recovery.rest,
    commands.SetItem: narrator.set_item,
    commands.SetScene: narrator.set_scene,
    **hazard_commands.RULES,
    **automaton_commands.RULES,
    **repair_commands.RULES,
}
_NARROWED = (
    commands.NewFight,
    commands.Muster,
    commands.Refit,
    commands.Add,
    commands.Edit,
    commands.Set,
)


class Tephra(TableRules[Fight, HouseRules]):
    id = "tephra"
    fight_type, house_rules_type, scene_type = Fight, HouseRules, Referee
    sheet_type, veteran_type = Sheet, Veteran

    def carry_out(self, scene: Scene, command: Command) -> None:
        before = scene.fight
        helm.take_advice(scene, command)
        super().carry_out(scene, command)
        convoy.keep_together(scene, before, command)
        grips.settle(scene, before)


TEPHRA = Tephra(_NARROWED, _RULES)
