"""Play and the four pages of Prep: what each shows, and how it is laid out at first."""

from typing import Literal, get_args

from msgspec import Struct

Workspace = Literal["play", "party", "library", "encounters", "journal"]
WORKSPACES: tuple[Workspace, ...] = get_args(Workspace)


class Column(Struct, frozen=True):
    width: float  # A share of the window.
    groups: dict[tuple[str, ...], float]  # Docks that are tabs of one another, and their height.


WITH_MAP = " beside a map"


def layouts(
    status: str, reference: str, in_prep: tuple[str, ...] = (), *, serves_card: bool = False
) -> dict[str, list[Column]]:
    """With a game's own two panels: one about the selected, and one to look things up in.

    An open card borrows height from the dock under it, so one that `serves_card` stands aside.
    """
    aside, under = ((reference,), ()) if serves_card else ((), (reference,))
    return {
        f"play{WITH_MAP}": [
            Column(0.225, {("Turn order",): 1}),
            Column(0.395, {("Battle map",): 0.76, ("Log", "Notes", *aside): 0.24}),
            Column(0.38, {("Action",): 0.38, ("Stat block", status, *under, "Rules"): 0.62}),
        ],
        f"encounters{WITH_MAP}": [
            Column(0.25, {("Encounters", "Fights", "Library"): 0.42, ("Turn order",): 0.58}),
            Column(0.45, {("Battle map",): 1}),
            Column(
                0.3,
                {("Action",): 0.57, ("Briefing", "Stat block", status, *in_prep, "Rules"): 0.43},
            ),
        ],
        "play": [
            Column(0.275, {("Turn order",): 1}),
            Column(0.425, {("Action",): 0.68, ("Log", "Notes"): 0.32}),
            Column(0.3, {("Stat block",): 0.45, (status, reference, "Rules"): 0.55}),
        ],
        "party": [
            Column(0.36, {("Party",): 1}),
            Column(0.36, {("Action",): 0.62, ("Log",): 0.38}),
            Column(0.28, {("Stat block",): 0.52, (status, *in_prep, "Rules"): 0.48}),
        ],
        "library": [
            Column(0.67, {("Library",): 1}),
            Column(0.33, {("Stat block", "Action", "Rules"): 1}),
        ],
        "encounters": [
            Column(0.27, {("Encounters", "Fights"): 0.38, ("Library",): 0.62}),
            Column(0.42, {("Turn order",): 0.52, ("Action",): 0.48}),
            Column(0.31, {("Briefing",): 0.47, ("Stat block", status, *in_prep, "Rules"): 0.53}),
        ],
        "journal": [
            Column(0.24, {("Pages",): 1}),
            Column(0.38, {("Page",): 1}),
            Column(0.38, {("Preview", "Action", "Rules"): 1}),
        ],
    }
