"""Finding entries from a few words, which may be unfinished or misspelt."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tephra_desk.core.wording import words_in
from tephra_desk.table.entry import Entry

# What a word is worth, by where it stands and by how closely it was typed.
_IN_NAME, _IN_HEADING, _IN_ALIAS, _IN_TEXT = 20, 9, 8, 2
_WHOLE, _BEGUN, _NEAR = 1.0, 0.8, 0.5
_SMALL_WORDS = {"a", "an", "the", "of", "to", "in", "is", "do", "does", "how", "what", "much"}
_ENDING = re.compile(r"(?<=.{3})(ies|es|s|ed|(?<=(.))\2ing|ing)$")
_LETTERS_TO_A_SLIP = 4
_MOST_SLIPS = 2
_MOST_WORDS = 12


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self.names = [" ".join(words_in(entry.name)) for entry in self.entries]
        self.worths: dict[str, dict[int, int]] = {}  # By word, then by the entry's place.
        for place, entry in enumerate(self.entries):
            texts = {
                _IN_TEXT: " ".join((entry.summary, *entry.terms, *entry.terms.values())),
                _IN_ALIAS: entry.also,
                _IN_HEADING: entry.sort,
                _IN_NAME: f"{entry.name} {self.names[place].replace(' ', '')}",
            }
            for worth, text in texts.items():
                for word in words_in(text):
                    self.worths.setdefault(word, {})[place] = worth
        self._words = sorted(self.worths)

    def beginning(self, letters: str) -> list[str]:
        first = bisect_left(self._words, letters)
        return self._words[first : bisect_left(self._words, letters + "\U0010ffff", first)]

    def near(self, typed: str) -> list[str]:
        slips = min(len(typed) // _LETTERS_TO_A_SLIP, _MOST_SLIPS)
        cut = [word[: len(typed)] for word in self._words]
        return [
            self._words[place]
            for words in (self._words, cut)
            for _, _, place in process.extract(
                typed, words, scorer=OSA.distance, score_cutoff=slips, limit=None
            )
        ]


def best_first(typed: str, indexes: Sequence[Index]) -> list[Entry]:
    """Those that have the most of the words. Equals keep their order."""
    every = words_in(typed)[:_MOST_WORDS]
    wanted = [word for word in every if word not in _SMALL_WORDS] or every
    hits: Counter[tuple[int, int]] = Counter()
    scores: dict[tuple[int, int], float] = {}
    for word in wanted:
        for key, score in _scores(word, indexes).items():
            hits[key] += 1
            scores[key] = scores.get(key, 0) + score
    most, phrase = max(hits.values(), default=0), " ".join(every)

    def rank(key: tuple[int, int]) -> tuple[object, ...]:
        name = indexes[key[0]].names[key[1]]
        begins = name.startswith(phrase)
        by_name = scores[key] >= _IN_NAME * _NEAR * len(wanted)
        return name != phrase, not begins, -scores[key], len(name) * by_name, key

    found = sorted((key for key, count in hits.items() if count == most), key=rank)
    return [indexes[which].entries[place] for which, place in found]


def _scores(typed: str, indexes: Sequence[Index]) -> dict[tuple[int, int], float]:
    """A slip is suspected only where nothing begins as typed."""
    stem = _ENDING.sub("", typed)
    likes = [
        dict.fromkeys(index.beginning(stem), _NEAR) | dict.fromkeys(index.beginning(typed), _BEGUN)
        for index in indexes
    ]
    if not any(likes):
        likes = [dict.fromkeys(index.near(typed), _NEAR) for index in indexes]
    scores: dict[tuple[int, int], float] = {}
    for which, (index, like) in enumerate(zip(indexes, likes, strict=True)):
        for word, closeness in like.items():
            for place, worth in index.worths[word].items():
                score = worth * (_WHOLE if word == typed else closeness)
                scores[which, place] = max(scores.get((which, place), 0), score)
    return scores
