import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def links(page):
    targets = re.findall(r"]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    return {(page.parent / target).resolve() for target in targets}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_is_linked_to_and_its_links_lead_somewhere(page):
    assert [target.name for target in links(page) if not target.exists()] == []
    assert page.name == "README.md" or any(page.resolve() in links(other) for other in PAGES)
