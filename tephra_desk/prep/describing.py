"""Finding a stat block by what it is, as "dogs" finds Canine."""

from collections.abc import Callable, Mapping

from tephra_desk.core.wording import singular, words_in
from tephra_desk.table.profile import Profile


def described_as(words: str, sheets: Mapping[str, Profile]) -> list[str]:
    """Those with the words among their tags, or failing that, in their descriptions."""
    wanted = {singular(word) for word in words_in(words)}

    def fitting(words_of: Callable[[Profile], str]) -> list[str]:
        return [
            name
            for name, sheet in sheets.items()
            if wanted and wanted <= set(map(singular, words_in(words_of(sheet))))
        ]

    return fitting(lambda sheet: " ".join(sheet.tags)) or fitting(lambda sheet: sheet.description)
