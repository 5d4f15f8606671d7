"""Finding a name from its first few letters."""

import re
from collections.abc import Mapping
from typing import TypeVar

from tephra_desk.core.wording import words_in

T = TypeVar("T")
_LONGEST_ABBREVIATION = 3


def has_words(typed: str, label: str) -> bool:
    """Whether each typed word begins one of the label's, in any order."""
    wanted, words = words_in(typed), words_in(label)
    return len(wanted) > 1 and all(any(w.startswith(each) for w in words) for each in wanted)


def best_matches(typed: str, labels: Mapping[T, str], *, loosely: bool = False) -> dict[T, str]:
    """Whole names, then beginnings, initials and later words; `loosely`, any letters in order."""
    wanted = typed.casefold().strip()
    scattered = re.compile(".*".join(map(re.escape, wanted)))

    def rank(label: str) -> int | None:
        name = label.casefold()
        if not loosely and wanted not in name:
            return None
        words = re.split(r"[\s-]+", name)
        tests = (
            name == wanted,
            name.startswith(wanted),
            loosely and "".join(word[:1] for word in words).startswith(wanted),
            f" {wanted}" in name,
            loosely and len(wanted) <= _LONGEST_ABBREVIATION and scattered.match(name) is not None,
        )
        return tests.index(True) if any(tests) else None

    ranks = {key: rank(label) for key, label in labels.items()}
    found = [key for key in labels if ranks[key] is not None]
    return {key: labels[key] for key in sorted(found, key=lambda key: ranks[key] or 0)}
