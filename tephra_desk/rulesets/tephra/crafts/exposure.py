"""One dose meeting one victim: a single resist, and then each augment at what is left of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import resists
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.conditions import all_hold
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.influences import abilities_of, holds
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.patients import is_person, why_unfit
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import Attribute
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Deed, Resource, Trigger

SUPPRESSED = "suppresses antitoxin {}"
_HARMFUL = {"acids": "acid", "gases": "gas", "poisons": "poison"}


class Exposure:
    def __init__(self, scene: Scene, device: Device, by: int | None, victim: int) -> None:
        self.scene, self.device, self.victim = scene, device, victim
        self.by = by if by and scene.fight.get(by) else victim
        self.resisted: dict[Attribute, int] = {}  # Marques that each roll has taken off.

    def run(self, on: Trigger = "always") -> None:
        for use in self._uses(on):
            use.run(on)

    def end_turn(self) -> Iterator[Blow]:
        """Gives its damage undealt, since all that comes as a turn ends is one blow."""
        source = None if self.by == self.victim else self.by
        for use in self._uses("turn-end"):
            for verb in use.rule.effects:
                if verb.on != "turn-end" or not isinstance(verb, Deed):
                    continue
                if not (isinstance(verb, Resource) and verb.change == "damage"):
                    use.do(verb)
                elif holds(verb, use.case(self.victim)):
                    about = (use.rule.name, *use.ability.about, *verb.about, "unsoakable")
                    yield Blow(use.value(verb.by, self.victim), source=source, about=about)

    def _uses(self, on: Trigger) -> Iterator[Use]:
        """Of the augments that act now, each at the marque that the resist leaves it."""
        scene, victim = self.scene, self.victim
        acting = [
            (augment, marque)
            for augment, marque in augments_on(self.device)
            if any(isinstance(verb, Deed) and verb.on == on for verb in augment.effects)
            and not why_unfit(augment, scene[victim])
        ]
        if acting and is_immune(scene[victim], self.device):
            scene.say(victim, f"is immune to {self.device.name}.", "result")
            return
        for augment, marque in acting:
            if scene[victim].dead or not all_hold(augment.when, self._use(augment, marque).case()):
                continue
            if left := self.left_of(marque, *augment.resist):
                yield self._use(augment, left)

    def left_of(self, marque: int, *attributes: Attribute) -> int:
        """After a resist with the best of these, which is rolled only once."""
        if not attributes:
            return marque
        attribute = max(attributes, key=self.scene[self.victim].sheet.bonus)
        if attribute not in self.resisted:
            self.resisted[attribute] = self._resist(attribute)
        return max(marque - self.resisted[attribute], 0)

    def _resist(self, attribute: Attribute) -> int:
        scene, device = self.scene, self.device
        top = max(device.augments.values(), default=1)
        suppressor = marque_of(device, "Anti-Toxin Suppressor")
        about = (_HARMFUL.get(device.craft, "medicine"), "alchemy")
        cause = Moment(
            against=None if self.by == self.victim else self.by,
            about=(*about, *(SUPPRESSED.format(marque + 1) for marque in range(suppressor))),
            uses=[self._use(augment, marque) for augment, marque in augments_on(device)],
        )
        off = top - resists.tiers_down(
            scene, self.victim, attribute, top, cause, device.name, "marque"
        )
        partly = f"takes {counted(off, 'marque')} off" if off else "fails to resist"
        scene.say(self.victim, f"{'resists' if off == top else partly} {device.name}.", "result")
        return off

    def _use(self, augment: Augment, marque: int) -> Use:
        moment = self.scene.moment(self.by, against=self.victim)
        use = Use(self.scene, self.by, replace(augment, resist=()), Effect("", marque), moment)
        use.chosen, use.memory[Exposure] = [self.victim], self
        return use


def exposure_of(use: Use) -> Exposure:
    """For an augment's handler."""
    found: Exposure = use.memory[Exposure]
    return found


def augments_on(device: Device) -> list[tuple[Augment, int]]:
    found = ((book().augment(device.craft, name), mq) for name, mq in device.augments.items())
    return [(augment, marque) for augment, marque in found if augment]


def is_immune(victim: Combatant, device: Device) -> bool:
    """To one's own harmful potions, and to those of whoever has immunized one (p. 165).

    A vehicle has no blood for a medicine or a poison to enter.
    """
    if device.craft in ("medicines", "poisons") and not is_person(victim):
        return True
    if device.craft not in _HARMFUL or not device.maker:
        return False
    if device.maker in (victim.name, victim.sheet.name):
        return "Self-Made Immunity" in abilities_of(victim)
    return any((each.status, each.part) == ("immunized", device.maker) for each in victim.effects)
