"""The map's geometry, and what the players are shown of a fight."""

from itertools import pairwise, permutations
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.grid import Grid
from tephra_desk.core.interview import Interview
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra import walking
from tephra_desk.rulesets.tephra.audience import project
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.table.board import marks, sight
from tephra_desk.table.board.survey import survey_of
from tests.random_play import random_command, random_map_command

SHAPES = ["squares", "hexes", "flat hexes"]
RULES = HouseRules()


def after(fight, *commands, dice=None):
    for command in commands:
        ask = Interview(dice or Random(0), lambda _: True)
        fight = TEPHRA.resolve(fight, command, RULES, ask).fight
    return fight


def mapped_fights(seed, steps=150):
    dice = Random(seed)
    fight = after(Fight("Secret title"), do.SetMap(columns=9, rows=7, shape=SHAPES[seed % 3]))
    for _ in range(steps):
        make = random_map_command if fight.combatants and dice.random() < 0.4 else random_command
        try:
            fight = after(fight, make(dice, fight), dice=dice)
        except (RefusedError, BadInputError):
            continue
        yield fight


@pytest.mark.parametrize("shape", SHAPES)
def test_cells_centres_and_neighbours_agree(shape):
    grid = Grid(7, 6, shape)
    steps, frontier = {(2, 3): 0}, [(2, 3)]
    for cell in frontier:
        for other in (each for each in grid.neighbours(cell) if each not in steps):
            steps[other] = steps[cell] + 1
            frontier.append(other)
    assert steps == {cell: grid.steps((2, 3), cell)[0] for cell in grid.cells()}
    for cell in grid.cells():
        x, y = grid.centre(cell)
        for corner_x, corner_y in grid.corners(cell):
            assert grid.cell_at((x + (corner_x - x) * 0.95, y + (corner_y - y) * 0.95)) == cell
            assert -1e-9 <= corner_x <= grid.extent[0] + 1e-9
            assert -1e-9 <= corner_y <= grid.extent[1] + 1e-9


@pytest.mark.parametrize("shape", SHAPES)
def test_on_open_ground_a_route_is_as_long_as_the_distance(shape):
    opening = do.SetMap(columns=9, rows=9, shape=shape), do.Add(sheet=Sheet("Ada"))
    fight = after(Fight(), *opening, do.Put(target="Ada", at=(2, 3)))
    survey = survey_of(fight, RULES)
    for cell in survey.grid.cells():
        route = walking.plan(survey, fight, fight.named("Ada"), cell, flying=False).route
        assert route.feet == survey.feet((2, 3), cell)
        assert all(b in survey.grid.neighbours(a) for a, b in pairwise(route.cells))


@pytest.mark.parametrize(
    ("target", "degree"), [((5, 0), "total"), ((5, 3), "heavy"), ((5, 4), "none")]
)
def test_a_corner_gives_cover(target, degree):
    wall = do.Sketch(mark=marks.Wall((5, 0), (5, 4)))
    survey = survey_of(after(Fight(), do.SetMap(), wall), RULES)
    assert sight.cover_between(survey, marks.Spot((0, 3)), marks.Spot(target), []) == degree


@pytest.mark.parametrize("seed", range(12))
def test_a_fight_on_a_map_stays_whole(seed):
    for fight in mapped_fights(seed):
        saved = msgspec.json.decode(msgspec.json.encode(fight), type=Fight)
        TEPHRA.check_fight(saved)
        assert saved == fight


def is_secret(one, survey):
    fogged = survey and one.spot and survey.is_fogged(one.spot.cell)
    lurking = one.cover.hiding and one.allegiance != "ally"
    return one.hidden or one.is_waiting or (not one.is_adventurer and (fogged or lurking))


def with_other_numbers(one):
    """The same to look at, with every number and note different."""
    if one.is_adventurer:
        return one
    sheet = replace(one.sheet, accuracy=77, evade=77, notes="secret", tactics="secret", level=12)
    effects = tuple(replace(each, turns=77, paid=77) for each in one.effects)
    return replace(one, sheet=sheet, ap=17, priority=77, effects=effects)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_hidden_bears_on_what_the_players_see(seed):
    secrets = 0
    for fight in mapped_fights(seed):
        survey, shown = survey_of(fight, RULES), project(fight, RULES)
        known = [one for one in fight.combatants if not is_secret(one, survey)]
        secrets += len(fight.combatants) - len(known)
        other = replace(fight, title="Other", combatants=tuple(map(with_other_numbers, known)))
        assert project(other, RULES) == shown
        assert "Secret" not in repr(shown)
        for figure in shown.figures:
            if not fight.named(figure.name).is_adventurer:
                words = "".join((figure.health, *figure.statuses))
                assert figure.points is None
                assert not any(map(str.isdigit, words))
    assert secrets


@pytest.mark.parametrize("seed", range(12))
def test_an_unseen_turn_looks_like_the_last_seen_one(seed):
    def turn(fight):
        shown = project(fight, RULES)
        return shown.round, [(each.name, each.now, each.next) for each in shown.figures]

    dice, names = Random(seed), ["Ash", "Birch", "Cedar", "Dock", "Elm"]
    unseen = dice.sample(names, dice.randint(1, 4))
    fight = after(Fight(), *(do.Add(sheet=Sheet(name, role="villain")) for name in names))
    fog = do.SetMap(), do.Sketch(mark=marks.Fog((0, 0), (9, 9))), do.Put(target=unseen, at=(4, 4))
    fight = after(fight, *(fog if seed % 2 else [do.Set(target=unseen, hidden=True)]))
    fight = after(fight, do.Start(as_listed=True))
    for _ in range(15):
        before, fight = fight, after(fight, do.EndTurn())
        assert sum(each.now for each in project(fight, RULES).figures) == 1
        if (name := fight.get(fight.active).name) in unseen:
            assert turn(fight) == turn(before)
        else:
            assert [each.name for each in project(fight, RULES).figures if each.now] == [name]


def test_the_narrators_healing_does_not_show_but_an_abilitys_does():
    tonic = {"craft": "medicines", "name": "Tonic", "augments": {"Push": 1}}
    steps = [{"do": "start"}, {"do": "damage", "target": "Baron", "amount": 35}]
    steps += [{"do": "set", "target": "Baron", "hp": 10}]
    steps += [{"do": "heal", "target": "Baron", "amount": 15}, {"do": "use", "name": "Drink Tonic"}]
    baron = {"name": "Baron", "role": "villain", "hp": 40, "devices": [tonic]}
    results = play(Script(combatants=[baron], steps=steps))
    words = [project(each.fight, RULES).figures[0].health for each in results]
    assert words == ["Fresh", "Flagging", "Flagging", "Flagging", "Pressed"]


def test_a_hidden_map_stays_hidden_as_it_grows():
    fight = after(Fight(), do.SetMap(columns=5, rows=5), do.Sketch(mark=marks.Fog((0, 0), (4, 4))))
    survey = survey_of(after(fight, do.SetMap(columns=9, rows=12, shape="hexes")), RULES)
    assert all(map(survey.is_fogged, survey.grid.cells()))


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_walls_still_enclose_their_fog_on_another_grid(shape):
    corners, room = (
        [(12, 10), (18, 10), (18, 16), (12, 16), (12, 10)],
        marks.Fog((12, 10), (17, 15)),
    )
    drawn = [room, *(marks.Wall(*ends) for ends in pairwise(corners))]
    fight = after(Fight(), do.SetMap(), *(do.Sketch(mark=m) for m in drawn), do.SetMap(shape=shape))
    survey = survey_of(fight, RULES)
    assert {other for cell in room.cells() for other in survey.exits(cell)} == set(room.cells())


@pytest.mark.parametrize(("old", "new"), list(permutations(SHAPES, 2)))
def test_fog_keeps_covering_its_part_of_an_image(old, new):
    def laid(shape, cell):
        return do.SetMap(columns=30, rows=30, shape=shape, backdrop=marks.Backdrop("map", cell))

    fog = marks.Fog((8, 9), (14, 17))
    fight = after(Fight(), laid(old, 50), do.Sketch(mark=fog), laid(new, 47))
    survey = survey_of(fight, RULES)
    corners = (corner for cell in fog.cells() for corner in Grid(shape=old).corners(cell))
    assert all(
        survey.is_fogged(survey.grid.cell_at((x * 50 / 47, y * 50 / 47))) for x, y in corners
    )
    assert not survey.is_fogged((3, 3))


def test_what_lies_wholly_under_fog_is_not_projected():
    drawn = [marks.Obstacle((5, 5), (6, 6), "heavy"), marks.Area("blast", (20, 2), 5)]
    drawn += [
        marks.Wall((4, 4), (4, 8)),
        marks.Fog((2, 2), (10, 10)),
        marks.Area("gas", (20, 9), 5),
    ]
    fight = after(Fight(), do.SetMap(), *(do.Sketch(mark=mark) for mark in drawn))
    assert project(fight, RULES).board.marks == tuple(drawn[3:])
