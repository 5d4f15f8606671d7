"""Undoing or redoing a step from under later steps of other histories.

The standing steps of a document form a chain, each one's after being the next one's before.
Keeping that chain whole is what lets undo, in any order, lead back to the start.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

if TYPE_CHECKING:
    from tephra_desk.saga.history import Change, Merge

Images = dict[str, "Change"]  # One step's, by id.
# Before an id, it marks the change as first made: a cure that found nothing to cure may yet again.
AS_MADE = "as made "


def rebase(
    key: str, now: str | None, own: Images, later: Sequence[Images], merge: "Merge", *, undo: bool
) -> str | None:
    """Rewrites the images of document `key` in `own` and `later`, and returns its new body."""
    change = own[key]

    def carried(body: str | None, old: str | None, new: str | None) -> str | None:
        """`body`, which came of `old`, as it would have come of `new`."""
        if body == old:
            return new
        if old == new or body is None or old is None or new is None:
            return body
        return merge(change.kind, body, old, new).body

    def set_on(images: Images, before: str | None, *, revives: bool) -> str | None:
        stood, made = images[key], images.get(AS_MADE + key, images[key])
        if before is None and made.before is not None:
            after = stood.after if revives else None  # Somebody played on since is not dropped.
        else:
            after = carried(made.after, made.before, before)
        images[key] = replace(stood, before=before, after=after)
        images.pop(AS_MADE + key, None)
        if (before, after) != (made.before, made.after):
            images[AS_MADE + key] = replace(made, id=AS_MADE + key)
        return after

    if undo:
        was, body = change.after, change.before
    else:
        was = later[0][key].before if later else now
        body = set_on(own, was, revives=False)
    for images in later:
        stood = images[key]
        # A step too old to be undone leaves a gap in the chain.
        was, body = stood.after, set_on(images, carried(stood.before, was, body), revives=True)
    return carried(now, was, body)
