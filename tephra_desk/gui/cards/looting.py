"""The kinds of loot that each have a switch. What is passed over can be taken another time."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.gui.cards.form import AnyForm
from tephra_desk.prep.records import Spoils

T = TypeVar("T")


class Looting(Struct):
    form: AnyForm
    spoils: Spoils  # As they were before.
    left: list[tuple[int, str]] = []
    left_names: list[str] = []

    def offer(
        self,
        kind: str,
        label: str,
        key: str,
        found: Mapping[int, Sequence[T]],
        name_of: Callable[[T], str],
        *,
        default: bool = False,
    ) -> list[T]:
        """What is taken now, of what each of the fallen had."""
        holders = [
            who
            for who in found
            if found[who]
            and (who not in self.spoils.looted or (who, kind) in self.spoils.left_behind)
        ]
        items = [item for who in holders for item in found[who]]
        if not items or self.form.switch(label, key, default=default):
            return items
        self.left += [(who, kind) for who in holders]
        self.left_names += map(name_of, items)
        return []

    def spoils_after(self, robbed: Sequence[int], *, hoarded: bool) -> Spoils:
        others = (each for each in self.spoils.left_behind if each[0] not in robbed)
        return replace(
            self.spoils,
            looted=tuple(dict.fromkeys((*self.spoils.looted, *robbed))),
            left_behind=(*others, *self.left),
            loot_taken=self.spoils.loot_taken or hoarded,
        )
