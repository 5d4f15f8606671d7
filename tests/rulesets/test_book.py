import pytest

from tephra_desk import paths
from tephra_desk.core.content import shipped_tables
from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.tephra.book import book, read_book
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.proofreading import proofread, rules_in


@pytest.mark.parametrize("name", book().bodies)
def test_every_face_of_the_die_lands_on_one_known_location(name):
    parts = book().bodies[name].parts
    assert sorted(face for part in parts for face in part.faces) == list(range(1, 13))
    assert {part.location for part in parts} <= book().locations.keys()


def test_the_animals_are_the_books():
    for sheet in book().animals.values():
        check_sheet(sheet)
    figures = {s.name: (s.hp, s.wounds, s.speed, s.soak) for s in book().animals.values()}
    assert figures == {
        "Horse": (16, 9, 50, 3),
        "Canine": (12, 8, 40, 2),
        "Bird of Prey": (11, 8, 25, None),
    }


def test_the_book_that_is_kept_is_the_book_that_was_read(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path)
    read = book.__wrapped__()
    monkeypatch.setattr("tephra_desk.rulesets.tephra.book.read_book", None)
    assert book.__wrapped__() == read == book()


def test_a_mistake_in_the_content_names_its_entry():
    tables = shipped_tables(paths.resource("tephra"))
    tables["statuses"]["prone"]["effects"][0]["stats"] = ["acuracy"]
    with pytest.raises(BadInputError, match=r"statuses, prone: .*acuracy"):
        read_book(tables)


def test_content_cannot_add_an_unknown_status():
    tables = shipped_tables(paths.resource("tephra"))
    tables["locations"]["eyes"]["wound"]["effects"][0]["add"] = "blind"
    with pytest.raises(BadInputError, match="Blinded: 'blind' is no status"):
        proofread(read_book(tables).locations["eyes"].wound, book())


def test_the_content_names_only_what_exists():
    rules = list(rules_in(book()))
    for rule in rules:
        proofread(rule, book(), shipped=True)
    assert len(rules) > 80
