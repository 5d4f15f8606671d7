"""Weapons as they are in one wielder's hands."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, signed, total
from tephra_desk.rulesets.alchemy import formulas, known, standing
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.circumstances import Circumstance
from tephra_desk.rulesets.alchemy.goods import Making, Weapon
from tephra_desk.rulesets.alchemy.sheet import Carried, Sheet, content_of
from tephra_desk.rulesets.alchemy.terms import Ability
from tephra_desk.rulesets.alchemy.vocabulary import Flag, Power

UNARMED = "Fist"
PENALTY = -2  # For each of long range, want of training and want of Strength.
_STAND_INS: dict[str, Ability] = {"adds-dexterity": "dexterity", "adds-willpower": "willpower"}


class Arm(Struct, frozen=True):
    """One way to attack."""

    name: str  # No other of the sheet's has it.
    kind: Weapon  # As its variants and material leave it.
    stowed: bool
    ranged: bool
    trained: bool
    too_heavy: bool
    ability: Ability
    focus: str
    attack: tuple[Modifier, ...] = ()
    dice: int = 0
    sides: int = 6
    damage: tuple[Modifier, ...] = ()
    short: int = 0  # In yards; 0 where there is none.
    long: int = 0
    # The wielder's and its own, as they bear on an attack with it, less what the above counts.
    powers: tuple[Power, ...] = ()

    @property
    def damage_text(self) -> str:
        halved = not (self.trained or "untrained-full-damage" in _flags(self.powers))
        return formulas.written(self.dice, self.sides, total(self.damage)) + " halved" * halved

    @property
    def drawbacks(self) -> tuple[str, ...]:
        return ("untrained",) * (not self.trained) + ("too heavy",) * self.too_heavy

    @property
    def in_words(self) -> str:
        figures = f"{self.name} {signed(total(self.attack))}, {self.damage_text}"
        return ", ".join((figures, *self.drawbacks))

    def judge(self, asked: Circumstance) -> bool | None:
        """Answers the circumstances `OF_THE_WEAPON`."""
        answers = {
            "melee": not self.ranged,
            "ranged": self.ranged,
            "untrained": not self.trained,
            "weapon": self.kind.name in asked.names,
            "group": self.kind.group in asked.names,
            "quality": not set(asked.names).isdisjoint(self.kind.qualities),
        }
        return answers.get(asked.word)


def arms_of(sheet: Sheet) -> tuple[Arm, ...]:
    """What it carries, then what its powers and shield give it, and last its fists."""
    if sheet.ship:
        return ()
    content, powers = content_of(sheet), known.powers_of(sheet)
    seen: Counter[str] = Counter()
    arms = []
    for carried in _everything(sheet, content, powers):
        name = carried.label or carried.name
        seen[name] += 1
        name += f" #{seen[name]}" * (seen[name] > 1)
        arms.append(_arm(sheet, replace(carried, label=name), content, powers))
    return tuple(arms)


def wielded_powers(sheet: Sheet) -> tuple[Power, ...]:
    """Those of the weapons in hand. Two of a name count once."""
    content = content_of(sheet)
    held = (carried for carried in sheet.weapons if not carried.stowed)
    found = {power.name: power for carried in held for power in _own_powers(carried, content)}
    return standing.settled(found.values(), partial(known.judge, sheet))


def making_of(carried: Carried, content: Book) -> Making:
    material = content.materials.get(carried.material)
    return (material and material.weapon) or Making()


def as_made(carried: Carried, content: Book) -> Weapon:
    kind = content.weapons[carried.name]
    for variant in (content.variants[name] for name in carried.variants):
        kept = (quality for quality in kind.qualities if quality not in variant.drops)
        kind = replace(kind, qualities=tuple(dict.fromkeys((*kept, *variant.adds))))
        kind = replace(kind, magazine=1, reload="round") if variant.single_shot else kind
    if kind.strength is None:
        return kind
    return replace(kind, strength=kind.strength + making_of(carried, content).strength)


def is_ranged(kind: Weapon, content: Book) -> bool:
    return bool(kind.short or (kind.group and content.weapon_groups[kind.group].ranged))


def _everything(sheet: Sheet, content: Book, powers: Iterable[Power]) -> Iterator[Carried]:
    for carried in sheet.weapons:
        yield carried
        if partner := content.weapons[carried.name].partner:
            label = f"{carried.label or carried.name} ({partner})"
            yield replace(carried, name=partner, label=label, material="")
    bash = content.shields[sheet.shield.name].bash if sheet.shield else ""
    for name in dict.fromkeys((*(power.weapon for power in powers), bash, UNARMED)):
        if name and all(carried.name != name for carried in sheet.weapons):
            yield Carried(name)


def _own_powers(carried: Carried, content: Book) -> Iterator[Power]:
    kind = as_made(carried, content)
    yield from (content.qualities[quality] for quality in kind.qualities)
    yield from known.named(kind.powers, kind.name)
    for name in dict.fromkeys(carried.variants):
        yield from known.named(content.variants[name].powers, name)
    yield from (rune for rune in known.runes_on(carried, content) if rune.group == "weapon")


def _arm(sheet: Sheet, carried: Carried, content: Book, wielders: tuple[Power, ...]) -> Arm:
    kind, making = as_made(carried, content), making_of(carried, content)
    group = content.weapon_groups.get(kind.group)
    arm = Arm(
        name=carried.label,
        kind=kind,
        stowed=carried.stowed,
        ranged=is_ranged(kind, content),
        trained=not (group and sheet.weapon_groups) or kind.group in sheet.weapon_groups,
        too_heavy=kind.strength is not None and sheet.strength < kind.strength,
        ability=kind.ability or (group.ability if group else "accuracy"),
        focus=kind.focus or kind.group,
    )
    own = standing.settled(_own_powers(carried, content), partial(known.judge, sheet))
    powers = standing.settled((*own, *wielders), arm.judge)
    numbers = known.quantities(sheet) | {"focus": known.focus_bonus(sheet, arm.focus)}
    attack = (
        Modifier(arm.ability.capitalize(), sheet.score(arm.ability)),
        *known.focused(sheet, arm.focus),
        Modifier("stat block", carried.attack),
        *(Modifier(why, PENALTY) for why in arm.drawbacks),
    )
    rolled = formulas.read(kind.damage)
    damage = (
        *rolled.modifiers(numbers, kind.name),
        *_added_ability(sheet, arm, powers),
        Modifier(carried.material, making.damage),
        Modifier("stat block", carried.damage),
    )
    farther = making.range + sum(content.variants[name].range for name in carried.variants)
    by_powers = total(standing.adjusted((), powers, numbers, "range"))
    short, long = (formulas.read(each).fixed(numbers) for each in (kind.short, kind.long))
    return replace(
        arm,
        attack=standing.adjusted(attack, powers, numbers, "attack"),
        dice=rolled.dice,
        sides=rolled.sides,
        damage=standing.adjusted(damage, powers, numbers, "damage"),
        short=max(1, short + farther + by_powers) if kind.short else 0,
        long=max(1, long + 2 * farther + by_powers) if kind.long else 0,
        powers=standing.uncounted(powers),
    )


def _added_ability(sheet: Sheet, arm: Arm, powers: Iterable[Power]) -> tuple[Modifier, ...]:
    if arm.kind.adds == "nothing":
        return ()
    usual: Ability = arm.kind.adds or ("perception" if arm.ranged else "strength")
    stand_ins = (_STAND_INS[flag] for flag in _flags(powers) if flag in _STAND_INS)
    best = max((usual, *stand_ins), key=sheet.score)
    return (Modifier(best.capitalize(), sheet.score(best)),)


def _flags(powers: Iterable[Power]) -> Iterator[str]:
    """Those that always hold."""
    return (
        effect.rule
        for power in powers
        for effect in power.effects
        if isinstance(effect, Flag) and power.use == "passive" and not (power.when or effect.when)
    )
