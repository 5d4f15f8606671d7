"""How a combatant of Age of Alchemy looks in the shared panels."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from tephra_desk.core.showing import Figure, Showing
from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy import stat_block
from tephra_desk.gui.alchemy.summing_up import carried
from tephra_desk.gui.alchemy.typed import Session
from tephra_desk.gui.front import LooksOf
from tephra_desk.gui.map.tokens import Token
from tephra_desk.gui.panels.turn_rows import Chip, Hit, Pips, Pool
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.drawing import Drawing
from tephra_desk.rulesets.alchemy import describe
from tephra_desk.rulesets.alchemy.fighting import actions, areas
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import in_yards
from tephra_desk.rulesets.alchemy.house_rules import HouseRules
from tephra_desk.rulesets.alchemy.state import DYING, FALLEN, Combatant, Effect, Fight
from tephra_desk.table import audience
from tephra_desk.table.board.marks import Board

_POOLS: dict[str, tuple[str, str, Colour]] = {
    "mana": ("mana", "mana", "brass"),
    "crew": ("crew", "crew", "dim"),
    "Structure": ("hp", "struct.", "good"),
}
_PIPS = (("■", "□"), ("●", "○"))  # Major and minor: in hand, and spent.


class Looks(LooksOf[Combatant, Fight, HouseRules]):
    def pools(self, one: Combatant) -> Sequence[Pool]:
        found = []
        for each in describe.pools(one)[:2]:
            part, short, ink = _POOLS.get(each.name, ("hp", "HP", "good"))
            found.append(Pool(part, each.name, short, each.now, each.most, ink, each.spare))
        return found

    def pips(self, one: Combatant) -> Pips:
        """A square for each major action, and a circle for each minor one."""
        left, counts = describe.actions_left(one), pip_counts(one)
        return Pips(
            tuple(
                "held" if place < held else "spent"
                for held, count in zip(left, counts, strict=True)
                for place in range(count)
            ),
            f"{left[0]} + {left[1]}",
            (capital(describe.actions_in_hand(one)), "Squares are major actions, circles minor."),
            square=counts[0],
        )

    def chips(self, one: Combatant) -> list[Chip]:
        chips = [
            Chip(
                describe.effect_chip(effect),
                ink_of(effect),
                (f"{effect.name}, {describe.effect_end(effect)}", describe.effect_rule(effect)),
                Hit("effect", effect.name),
                loud=effect.condition and effect.name in FALLEN,
            )
            for effect in describe.shown_effects(one)
        ]
        empty = [arm.name for arm in kit_of(one.sheet).arms if describe.shots_left(one, arm) == 0]
        empty += [name for name, loaded in describe.guns_loaded(one).items() if not loaded]
        chips += [
            Chip(f"{name} empty", "dim", ("Click to reload.",), Hit("empty", name))
            for name in empty
        ]
        return sorted(chips, key=lambda chip: not chip.loud)

    def health_word(self, one: Combatant) -> str:
        return describe.HEALTH[describe.apparent_health(one)]

    def is_dying(self, one: Combatant) -> bool:
        return one.has(DYING)

    def in_hand(self, one: Combatant) -> str:
        return capital(describe.actions_in_hand(one))

    def reminders(self, one: Combatant) -> Iterable[str]:
        return (
            f"{e.name}, {describe.effect_end(e)}. {describe.effect_rule(e)}"
            for e in describe.shown_effects(one)
        )

    def stat_block(self, drawing: Drawing, session: Session, one: Combatant, wide: int) -> None:
        stat_block.draw(drawing, one, wide)

    def progress(self, one: Combatant) -> tuple[int, int | None]:
        return one.sheet.experience, None

    def rank(self, one: Combatant) -> tuple[int, str]:
        return (one.sheet.ship.size, "size") if one.sheet.ship else super().rank(one)

    def belongings(self, one: Combatant) -> tuple[Iterable[str], Iterable[str]]:
        return carried(one), one.sheet.blessings

    def token(self, one: Combatant, *, running: bool) -> Token:
        figure = replace(
            _in_full(one, describe.shown_effects(one)),
            now=running and one.turn == "now",
            down=not (one.in_play or one.is_waiting),
        )
        health = describe.pools(one)[0]
        return Token(
            figure if running else replace(figure, points=None),
            (health.now / max(health.most.value, 1), 0),
        )

    def project(self, fight: Fight, house_rules: HouseRules) -> Showing[Board]:
        return audience.project(
            fight,
            house_rules,
            partial(_as_seen, fight),
            public_label=partial(areas.public_label, fight),
        )


def pip_counts(one: Combatant) -> tuple[int, int]:
    (majors, minors), left = actions.allowance(one), describe.actions_left(one)
    return max(majors, left[0]), max(minors, left[1])


def ink_of(effect: Effect) -> Colour:
    return "bad" if effect.condition else "brass"


def _in_full(one: Combatant, effects: Iterable[Effect]) -> Figure:
    return Figure(
        name=one.name,
        side=one.allegiance,
        health=" · ".join(
            f"{each.now}/{each.most.value} {each.name}" for each in describe.pools(one)
        ),
        down=not one.in_play,
        fallen=one.is_fallen,
        points=(sum(describe.actions_left(one)), sum(pip_counts(one))),
        pips="".join(
            full * held + empty * (count - held)
            for (full, empty), held, count in zip(
                _PIPS, describe.actions_left(one), pip_counts(one), strict=True
            )
        ),
        statuses=tuple(map(describe.effect_chip, effects)),
        cell=one.spot.cell if one.spot else None,
        up=in_yards(one.spot.up) if one.spot else 0,
    )


def _as_seen(fight: Fight, one: Combatant) -> Figure:
    """Never the narrator's home-made reminders, an NPC's numbers, or what NPCs lay on NPCs."""
    known = kit_of(one.sheet).content.conditions
    plain = [each for each in one.effects if not each.condition or each.name in known]
    figure = _in_full(one, plain)
    if one.is_played and not one.dead:
        dying = (each for each in plain if each.condition and each.name == DYING)
        return replace(figure, countdown=next(map(describe.effect_chip, dying), ""))
    health = "Out" if one.out else describe.HEALTH[describe.apparent_health(one)]
    health = capital(one.dead_word) if one.dead else health
    players = {each.id for each in fight.combatants if each.is_played}
    names = (each.name for each in plain if each.condition or each.source in players)
    return replace(
        figure, health=health, points=None, pips="", statuses=tuple(dict.fromkeys(names))
    )
