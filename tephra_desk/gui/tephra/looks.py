"""How a Tephra combatant looks in the shared panels."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tephra_desk.core.showing import Figure, Showing
from tephra_desk.gui.front import LooksOf
from tephra_desk.gui.panels.turn_rows import TONES, Chip, Hit, Pips, Pool
from tephra_desk.gui.tephra.panels import stat_block
from tephra_desk.gui.tephra.panels.turn_ties import ties_of
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.widgets.drawing import Drawing
from tephra_desk.rulesets.tephra import gear, numbers
from tephra_desk.rulesets.tephra.crafts import limbs, wording
from tephra_desk.rulesets.tephra.describe import (
    cover_title,
    effect_chip,
    effect_end,
    effect_summary,
    effect_title,
    gear_title,
    points_in_hand,
    points_left,
    shown_effects,
)
from tephra_desk.rulesets.tephra.health import (
    HEALTH,
    PLAYING_DEAD,
    apparent_health,
    is_wrecked,
    pools_in_words,
)
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import abilities_of, has_flag, is_dying, rule_of
from tephra_desk.rulesets.tephra.rewards import EXPERIENCE_TO_A_LEVEL
from tephra_desk.rulesets.tephra.state import SEATS, Combatant, Effect, Fight, find_status
from tephra_desk.table.board.marks import Board

if TYPE_CHECKING:
    from tephra_desk.gui.map.tokens import Token


class Looks(LooksOf[Combatant, Fight, HouseRules]):
    def pools(self, one: Combatant) -> Sequence[Pool]:
        hp = Pool("hp", "hit points", "HP", one.hp, numbers.max_hp(one))
        wounds = Pool("wounds", "wounds", "Wnd", one.wounds, numbers.max_wounds(one), "bad")
        return (hp, wounds) if hp.now or hp.most.value else (wounds,)

    def pips(self, one: Combatant) -> Pips | None:
        if one.is_vehicle:
            return None
        full = numbers.full_pool(one)
        return Pips(
            tuple(
                "held" if place < one.ap else "spent" if place < full.value else "lost"
                for place in range(max(one.sheet.ap, one.ap))
            ),
            f"{one.ap}/{full.value} AP",
            (f"{one.ap} of {full.value} action points", *full.reasons),
        )

    def chips(self, one: Combatant) -> list[Chip]:
        fitted = limbs.replaced(one)
        chips = [
            Chip(
                effect_chip(effect),
                TONES[rule_of(effect).tone],
                (
                    f"{effect_title(effect)}, {effect_end(effect)}",
                    rule_of(effect).summary + _healing_left(effect),
                ),
                Hit("effect", place),
                loud=has_flag(effect, "dying"),
            )
            for place, effect in enumerate(one.effects)
            if not (rule_of(effect).quiet or effect.status in SEATS)
            and not limbs.stands_in(rule_of(effect), effect.part, fitted)
        ]
        chips.sort(key=lambda chip: not chip.loud)
        known = abilities_of(one)
        for name in (stance.status for stance in one.stances):
            chips.append(
                Chip(name, "good", ("Stance", known[name].summary if name in known else ""))
            )
        if title := cover_title(one.cover):
            chips.append(Chip(title, "good", hit=Hit("cover")))
        if one.cover.soft != "none":
            chips.append(Chip("Soft cover", "good", hit=Hit("cover")))
        for item in gear.items(one):
            if title := gear_title(item):
                chips.append(Chip(title, "dim", (item.label,), Hit("gear", item.label)))
        return chips

    def ties(self, fight: Fight, one: Combatant) -> tuple[Chip, ...]:
        return ties_of(fight, one)

    def health_word(self, one: Combatant) -> str:
        feigning = one.looks and find_status(one, PLAYING_DEAD)
        return "Dead" if feigning else HEALTH[apparent_health(one)]

    def is_dying(self, one: Combatant) -> bool:
        return is_dying(one)

    def in_hand(self, one: Combatant) -> str:
        return points_in_hand(one)

    def reminders(self, one: Combatant) -> Iterable[str]:
        return (_reminder(one, effect) for effect in shown_effects(one))

    def stat_block(self, drawing: Drawing, session: Session, one: Combatant, wide: int) -> None:
        stat_block.draw(drawing, session, one, wide)

    def surroundings(self, fight: Fight) -> object:
        return fight.field

    def progress(self, one: Combatant) -> tuple[int, int | None]:
        return one.sheet.experience, None if one.sheet.machine else EXPERIENCE_TO_A_LEVEL

    def rank(self, one: Combatant) -> tuple[int, str]:
        machine = one.sheet.machine
        return (machine.marque, "marque") if machine else super().rank(one)

    def belongings(self, one: Combatant) -> tuple[Iterable[str], Iterable[str]]:
        listing = wording.worth_listing(one.sheet)
        crafted = (wording.title_of(article) for slot, article in listing if slot != "machine")
        return crafted, one.sheet.stories

    def token(self, one: Combatant, *, running: bool) -> "Token":
        from tephra_desk.gui.map.tokens import Token

        most_hp, most_wounds = numbers.max_hp(one).value, numbers.max_wounds(one).value
        figure = Figure(
            name=one.name,
            side=one.allegiance,
            health=pools_in_words(one),
            now=running and one.turn == "now",
            down=is_wrecked(one) or not (one.in_play or one.is_waiting),
            fallen=one.is_fallen,
            points=(one.ap, numbers.full_pool(one).value) if running else None,
            statuses=tuple(map(effect_chip, shown_effects(one))),
            cover=cover_title(one.cover),
            up=one.spot.up if one.spot else 0,
            riding=bool(one.seat and one.spot),
        )
        pools = one.hp / max(most_hp, 1), one.wounds / max(most_wounds, 1)
        return Token(figure, pools)

    def project(self, fight: Fight, house_rules: HouseRules) -> Showing[Board]:
        from tephra_desk.rulesets.tephra.audience import project

        return project(fight, house_rules)


def _reminder(one: Combatant, effect: Effect) -> str:
    words = f"{effect_title(effect)}, {effect_end(effect)}. {effect_summary(one, effect)}"
    words += _healing_left(effect)
    left = points_left(effect)
    return words + f" {effect.paid} AP paid, {left} to go." * bool(effect.paid and left)


def _healing_left(effect: Effect) -> str:
    needed = rule_of(effect).healing_to_end
    return f" {effect.paid} healed, {needed - effect.paid} to go." * bool(needed and effect.paid)
