"""One use of an ability or a status: its tier, its resist and its targets, each settled once."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.rulesets.tephra import dice, resists
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.influences import holds
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.patients import is_person, why_unfit
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    Deed,
    Modify,
    Recipient,
    Rule,
    Trigger,
    Value,
    Verb,
)

DEEPEST = 8  # Effects that answer one another stop here.
_CHAINED = 3  # From this depth, a deed counts toward the most for one command.
MOST_CHAINED = 2000
_PLAIN = Ability(name="plain")


class Use:
    scene: Scene

    def __init__(
        self, scene: Scene, owner: int, rule: Rule, effect: Effect, moment: Moment
    ) -> None:
        self.scene, self.owner, self.rule, self.effect = scene, owner, rule, effect
        self.ability = rule if isinstance(rule, Ability) else _PLAIN
        self.moment = moment  # The latest at which it has acted.
        self.chosen: list[int] = []  # The targets that a command named.
        self.cell: Cell | None = None  # The place on the map that it named.
        self.negated_at = 0  # Where a resist of this tier negates it, and a lower one does nothing.
        self.surcharge = 0  # What a handler will charge on top of the cost, where that is known.
        self.memory: dict[Any, Any] = {}  # For its handlers.
        subject_is_foe = bool(moment.who) and moment.opposes(scene[moment.who], scene[owner])
        # Whom a stance marks resists it, even from the owner's own side.
        resists_a_mark = self.ability.resist and moment.who == effect.source != owner
        opposed = subject_is_foe or resists_a_mark or self.ability.whose == "foe"
        self._opponent = moment.who if opposed else moment.against
        self._skill_roll: Roll | None = None
        self._tiers: dict[int, int] = {}
        self._groups: dict[Recipient, list[int]] = {}

    @property
    def me(self) -> Combatant:
        return self.scene[self.owner]

    @property
    def attack(self) -> Exchange:
        """For a handler whose trigger is part of an attack."""
        assert self.moment.attack is not None
        return self.moment.attack

    @property
    def opponent(self) -> int | None:
        attack = self.moment.attack
        if attack and self.is_the_attackers(attack):
            return attack.target
        return self.chosen[0] if self.chosen else self._opponent

    def is_the_attackers(self, attack: Exchange) -> bool:
        return self.owner in (attack.attacker, self.scene.hand(attack.attacker))

    def case(self, recipient: int | None = None, moment: Moment | None = None) -> Case:
        return Case(self.me, self.rule, self.effect, moment or self.moment, self, recipient)

    def value(self, value: Value, recipient: int | None = None) -> int:
        return value_of(value, self.case(recipient))

    def say(self, who: int, text: str) -> None:
        self.scene.say(who, f"{text} ({self.rule.name}).", "result")

    def skill_roll(self) -> Roll:
        if self._skill_roll is None:
            scene, row = self.scene, self.scene.key(self.owner, "skill-row")
            moment = Moment(against=self.opponent, about=("tier", self.rule.name))
            skill, use = self.ability.skill, self.rule.name
            if self.moment.stat and self.moment.who not in (0, self.owner):
                use += f" on {scene[self.moment.who].name}'s {self.moment.stat}"
            scene.depth += 1
            asked = dice.question(
                scene,
                self.owner,
                skill,
                row,
                moment,
                purpose="skill",
                title=f"{skill.capitalize()}, for {use}",
                named=True,
            )
            self._skill_roll = dice.roll(scene, replace(asked, skill=skill, use=use))
            scene.depth -= 1
            scene.ask.tell(Verdict(row, f"Tier {tier_of(self._skill_roll.total)}"))
        return self._skill_roll

    def tier(self) -> int:
        """Before any resist."""
        if not self.ability.skill:
            return self.effect.tier
        return tier_of(self.skill_roll().total) if self.scene.depth < DEEPEST else 0

    def tier_for(self, recipient: int) -> int:
        """0 if it is resisted: by a recipient who is no friend, or else by the opponent."""
        friendly = self.scene[recipient].allegiance == self.me.allegiance
        among_many = self.ability.target in ("foes", "everyone") and recipient != self.owner
        resister = recipient if among_many or not friendly else self.opponent
        if not (self.ability.resist and resister and self.tier()) or self.scene[resister].dead:
            return self.tier()
        if resister not in self._tiers:
            self._tiers[resister] = 0  # What the resist sets off must not ask for it again.
            self._tiers[resister] = self._after_resist(resister)
        return self._tiers[resister]

    def is_within(self, other: int, feet: int) -> bool:
        return self.scene.within(self.owner, other, feet, self.moment.attack)

    def recipients(self, to: Recipient | None = None) -> list[int]:
        to = to or self.ability.target
        alone = {
            "self": self.owner,
            "other": self.opponent,
            "subject": self.moment.who,
            "source": self.effect.source,
            "one": self.opponent or self.effect.source,
        }
        if to in alone:
            return [who] if (who := alone[to]) and self.scene.fight.get(who) else []
        if to not in self._groups:
            self._groups[to] = self._group(to)
        return self._groups[to]

    def reaches(self, verb: Verb, who: int) -> bool:
        recipients = self.recipients(verb.to)
        return who in recipients or self.scene.hand(who) in recipients

    def modifiers(self, moment: Moment) -> list[Modifier]:
        """What it adds to a roll that has already been made."""
        names = {moment.stat, "rolls", "resists" if moment.resisting else ""}
        return [
            Modifier(self.rule.name, value_of(verb.by, case))
            for verb in self.rule.effects
            if isinstance(verb, Modify)
            and names & set(verb.stats)
            and self.reaches(verb, moment.who)
            if holds(verb, case := self.case(moment.who, moment))
        ]

    def run(self, on: Trigger) -> None:
        for verb in self.rule.effects:
            if verb.on == on and isinstance(verb, Deed):
                self.do(verb)

    def land(self) -> None:
        """An attack option's deeds. A roll that comes to nothing still gets its line."""
        scene, before, rolled = self.scene, self.scene.fight, self._skill_roll
        self.run("always")
        self.run("landed")
        if self._skill_roll is not rolled and scene.has_untold_dice() and scene.fight == before:
            self.say(self.owner, f"rolls tier {self.tier()}, to no effect")

    def do(self, verb: Deed) -> None:
        if self.scene.between_turns and not self.scene.attempting:
            self.scene.attempt(self.owner, self.rule.name, self.do, verb)
            return
        self.scene.depth += 1
        for who in self.recipients(verb.to) if self.scene.depth <= DEEPEST else ():
            if self._works_on(who) and holds(verb, self.case(who)) and self._may_go_on():
                self.scene.do_deed(self, verb, who)
        self.scene.depth -= 1

    def reaches_tier(self, who: int, attribute: str, tier: int, cause: Moment) -> tuple[bool, str]:
        """Whether a resist is of this tier or more, and the roll in words."""
        scene, row = self.scene, self.scene.key(who, "resist-row")
        scene.ask.tell(Figure(row, f"To resist {self.rule.name}", f"tier {tier}", "or more"))
        made = resists.resist(scene, who, attribute, row, cause).total
        answer = replace(cause, scene=scene, who=who, resisting=True, uses=[], memory={})
        if tier_of(made) < tier and scene.refire("failed-resist", answer).again:
            made = resists.resist(scene, who, attribute, row, answer).total
        resisted = tier_of(made) >= tier
        verdict = Verdict(row, "Resisted", "good") if resisted else Verdict(row, "Fails", "bad")
        scene.ask.tell(verdict)
        return resisted, f"{attribute} {plain(made)} against tier {tier}"

    def _works_on(self, who: int) -> bool:
        """Whoever was named has been judged already, and the narrator may have overruled that."""
        one = self.scene[who]
        named = who in (self.owner, self.effect.source) or who in self.chosen
        return not one.dead and (named or not why_unfit(self.ability, one))

    def _may_go_on(self) -> bool:
        """Depth alone does not stop home-made effects that each set off several others."""
        if self.scene.depth < _CHAINED:
            return True
        self.scene.chained += 1
        if self.scene.chained == MOST_CHAINED + 1:
            text = f"has effects that keep setting others off. They stop at {self.rule.name}."
            self.scene.say(self.owner, text, "alarm")
        return self.scene.chained <= MOST_CHAINED

    def _after_resist(self, resister: int) -> int:
        scene, ability = self.scene, self.ability
        attribute = max(ability.resist, key=scene[resister].sheet.bonus)
        cause = Moment(against=self.owner, about=(ability.name, *ability.about))
        if self.negated_at:
            resisted, told = self.reaches_tier(resister, attribute, self.negated_at, cause)
            left, told = 0 if resisted else self.tier(), f"with {told}"
        elif ability.tiers_down or not ability.skill:
            left = resists.tiers_down(scene, resister, attribute, self.tier(), cause, ability.name)
            if 0 < left < self.tier():
                lowered = f"from tier {self.tier()} down to {left}"
                scene.say(resister, f"resists {ability.name} {lowered}.", "result")
                return left
            told = f"at tier {left}" if left else f"of tier {self.tier()}"
        else:
            resisted, told = resists.beats(scene, resister, attribute, self.skill_roll(), cause)
            left, told = 0 if resisted else self.tier(), f"with {told}"
        scene.say(
            resister,
            f"{'fails to resist' if left else 'resists'} {ability.name}, {told}.",
            "result",
        )
        return left

    def _group(self, to: Recipient) -> list[int]:
        me, ability = self.me, self.ability
        tests: dict[str, Callable[[Combatant], bool]] = {
            "allies": lambda one: one.allegiance == me.allegiance and one.id != me.id,
            "party": lambda one: one.allegiance == me.allegiance,
            "foes": lambda one: one.is_against(me),
            "everyone": lambda one: one.id != me.id,
        }
        found = (
            self.chosen
            if self.chosen and to == ability.target
            else [
                one.id
                for one in self.scene.fight.combatants
                if one.in_play
                and tests[to](one)
                and (to not in ("allies", "party") or is_person(one))
                and (not ability.within or self.is_within(one.id, ability.within))
            ]
        )
        return found[: self.value(ability.most)] if ability.most else found
