"""Every power is played, with dice and choices at random, and the fight stays sound."""

from contextlib import suppress

import msgspec
import pytest

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.core.written_dice import WrittenDice, write_down
from tephra_desk.rulesets.alchemy import describe
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.fighting import repertoire
from tephra_desk.rulesets.alchemy.library import shipped
from tephra_desk.rulesets.alchemy.ruleset import ALCHEMY
from tephra_desk.rulesets.alchemy.scripting import as_json, sheet_from
from tephra_desk.rulesets.alchemy.state import Fight
from tephra_desk.rulesets.alchemy.terms import ABILITIES, STUNT_TABLES
from tests.table.tables import Table

BOOK = book()
ABLE = dict.fromkeys(ABILITIES, 4) | {"hp": 200, "mana": 200, "charges": 9, "level": 5}
RUNES = [{"name": name, "grade": "master"} for name in BOOK.runes]
WARSHIP = {
    "size": 3,
    "crew": 90,
    "modes": ["Flight"],
    "guns": dict.fromkeys(BOOK.ship_guns, 2),
    "upgrades": dict.fromkeys(BOOK.ship_upgrades, 1),
    "specialists": list(BOOK.specialists),
    "ammunition": dict.fromkeys(BOOK.ship_ammunition, 3),
}


def batches(names, size):
    names = list(names)
    return [names[start : start + size] for start in range(0, len(names), size)]


KITS = [
    *({"spells": some} for some in batches(BOOK.spells, 13)),
    *({"powers": some, "spells": ["Slow"]} for some in batches(BOOK.all_powers, 20)),
    *({"weapons": some} for some in batches(BOOK.weapons, 12)),
    {"weapons": [{"name": "Pistol", "variants": [name]} for name in BOOK.variants]},
    *({"items": [{"name": "Mask", "runes": some}]} for some in batches(RUNES, 10)),
    *({"weapons": [{"name": "Mace", "runes": some}]} for some in batches(RUNES, 10)),
    {"items": list(BOOK.all_items), "spells": ["Searing Light"]},
    {"consumables": dict.fromkeys(BOOK.consumables, 1)},
    {"blessings": list(BOOK.blessings), "spells": ["Haste"], "deity": next(iter(BOOK.deities))},
    {"talents": dict.fromkeys(BOOK.talents, "master"), "spells": ["Searing Light"]},
    {"specializations": dict.fromkeys(BOOK.specializations, "master"), "spells": ["Vortex"]},
    {"ship": WARSHIP},
]


class Whim(Interview):
    """Rolls everything, and takes offers at random."""

    def choice_for(self, question):
        return self._dice.choice(question.options or (True, False))


class Insistent(Interview):
    """Rolls sixes, and takes the one stunt that it is after."""

    wanted = ""

    def _throw(self, question, faces):
        return (question.sides,) * question.dice

    def choice_for(self, question):
        if question.purpose != self.wanted:
            return question.default
        return question.options[-1] if question.options else True


def table_for(kit, *, on_map=False):
    table = Table(ALCHEMY)
    for name, role in (("Ada", "adventurer"), ("Rook", "villain"), ("Sly", "villain")):
        table.do("add", sheet=sheet_from(ABLE | kit | {"name": name, "role": role}))
    if on_map:
        table.do("map", columns=8, rows=8)
        table.do("place", target=table.order, at=[3, 3])
    return table


def steps_of(one):
    for name in repertoire.spells(one):
        for options in ([], *([each] for each in repertoire.spell_options(one))):
            yield {"do": "cast", "spell": name, "target": "Rook", "with": options, "trade": 1}
    yield from ({"do": "use", "name": name, "target": "Rook"} for name in repertoire.usable(one))
    attack = {"do": "fire" if one.is_ship else "attack", "target": "Rook"}
    yield from (attack | {"action": name} for name in repertoire.attack_actions(one))
    for arm in repertoire.weapons(one):
        for options in ([], *([each] for each in repertoire.attack_options(one, arm))):
            yield attack | {"weapon": arm.name, "with": options, "trade": -1}
    if one.is_ship:
        yield from (attack | {"guns": {name: 1}} for name in BOOK.ship_guns)
        yield from (attack | {"ammunition": name} for name in BOOK.ship_ammunition)
        yield from ({"do": do, "target": "Rook"} for do in ("board", "prize"))
        yield {"do": "turn"}
    yield from ({"do": "test", "using": "Stealth", "tn": 15, "stunts": "chase"}, {"do": "move"})


def play(table, step):
    before = table.fight
    with suppress(RefusedError):
        first = table.do(**step, ask=Whim(table.dice, lambda _question: True))
        table.fight = before
        second = table.do(**step, ask=WrittenDice(write_down(first.rolls, first.choices)))
        assert (second.fight, second.log) == (first.fight, first.log), step
        return True
    if step["do"] == "end-turn" and before.running:
        assert not any(each.in_play for each in before.combatants), "End turn is never refused"
    return False


def assert_sound(fight):
    assert msgspec.json.decode(msgspec.json.encode(fight), type=Fight) == fight
    for one in fight.combatants:
        assert all(0 <= pool.now <= pool.most.value for pool in describe.pools(one))
        assert all(describe.effect_details(fight, effect) for effect in one.effects)
        assert one.hp or one.dead or one.has("Dying", "Unconscious", "Disabled")
        assert as_json(fight, one)["majors"] >= 0


@pytest.mark.parametrize("number", range(len(KITS)))
def test_everything_that_can_be_named_can_be_played(number):
    table = table_for(KITS[number], on_map=number % 2)
    table.do("start", ask=Whim(table.dice, lambda _question: True))
    fresh, steps = table.fight, list(steps_of(table["Ada"]))
    for count, step in enumerate(steps, 1):
        played = play(table, step | {"who": "Ada", "override": True})
        assert played or step["do"] == "fire", step
        if count % 3 == 0 or count == len(steps):
            for _ in table.order:
                play(table, {"do": "end-turn"})
            assert_sound(table.fight)
            table.fight = fresh


def step_for(table_name):
    if table_name.endswith("initiative"):
        return {"do": "start"}
    if table_name.endswith("magic"):
        return {"do": "cast", "who": "Ada", "spell": "Searing Light", "target": "Rook"}
    if table_name in ("exploration", "roleplaying", "chase", "research"):
        return {"do": "test", "who": "Ada", "using": "Seeing", "stunts": table_name}
    return {"do": "fire" if table_name == "ship" else "attack", "who": "Ada", "target": "Rook"}


def consequences(outcome):
    return outcome.fight, [line.text for line in outcome.log if not line.text.startswith("earns")]


@pytest.mark.parametrize("name", STUNT_TABLES)
def test_every_stunt_can_be_bought_and_does_or_says_something(name):
    person = {
        "weapons": ["Pistol"],
        "spells": ["Searing Light", "Slow"],
        "talents": {"Combat Tactics": "journeyman", "Magic Mastery": "journeyman"},
        "consumables": {"Fire Vial": 1},
        "deity": next(iter(BOOK.deities)),
        "armor": "Light Clothing" if name == "magic" else "Studded Leather",
    }
    table = table_for({"ship": WARSHIP} if name.startswith("ship") else person, on_map=True)
    if not name.endswith("initiative"):
        table.do("start", as_listed=True)
        table.do("status", target="Ada", name="Hallucinating")
    fresh = table.fight

    def outcome(wanted, step):
        table.fight, ask = fresh, Insistent(table.dice, lambda _question: True)
        ask.wanted = wanted
        return table.do(**step, ask=ask)

    for stunt in BOOK.stunts_of(name):
        step = step_for(name) | ({"weapon": "Fist"} if "melee" in stunt.when else {})
        step |= {"spell": "Slow"} if stunt.name in ("Lasting Spell", "Powerful Casting") else {}
        bought, unbought = outcome(stunt.name, step), outcome("", step)
        assert any(stunt.name in line.text for line in bought.log), stunt.name
        assert consequences(bought) != consequences(unbought), stunt.name
        assert_sound(bought.fight)


def test_the_library_can_fight_itself_out():
    table = Table(ALCHEMY)
    for sheet in shipped().values():
        table.do("add", sheet=sheet)
    table.do("start")
    for _ in range(60):
        one = table[table.active]
        foe = table.dice.choice([each for each in table.fight.combatants if each != one])
        do = "fire" if one.is_ship else "attack"
        play(table, {"do": do, "target": foe.name}) or play(table, {"do": "reload"})
        play(table, {"do": "end-turn"})
    assert_sound(table.fight)
    assert any(each.hp < each.sheet.hp for each in table.fight.combatants)
