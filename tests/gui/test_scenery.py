import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from tephra_desk.core.grid import Grid
from tephra_desk.gui import preferences, theme
from tephra_desk.gui.map.picture import Picture
from tephra_desk.gui.map.scenery import UNIT, Scenery, bounds
from tephra_desk.gui.players.roll_call import size_to_fit
from tephra_desk.table.board.marks import Backdrop, Board, Obstacle
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.board.units import Unit


@pytest.mark.parametrize("look", ["ink", "parchment"])
def test_cover_shows_on_an_image_of_its_own_colour(narrator, look):
    narrator.session.preferences[preferences.THEME] = look
    image = QImage(2 * UNIT, UNIT, QImage.Format.Format_RGB32)
    image.fill(theme.colour("brass"))
    board = Board(Grid(2, 1), Backdrop("yard", UNIT), (Obstacle((0, 0), (0, 0), "light"),))
    survey = Survey(board, long_diagonals=True)
    scenery = Scenery(survey, (), Picture(image), Unit(), for_players=True)
    with QPainter(image) as painter:
        scenery.paint(painter, bounds(board.grid))
    covered, bare = (QColor(image.pixel(x, 40)).lightness() for x in (25, 75))
    assert abs(covered - bare) > 25


def test_the_player_screens_heading_shrinks_to_hold_two_names(narrator):
    assert size_to_fit("Fenn", "title", 55, 427) == 55
    assert 33 < size_to_fit("Pell Sprocket, Tick", "title", 55, 427) < 55
