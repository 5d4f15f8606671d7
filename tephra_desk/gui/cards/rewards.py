"""Cards for experience, money and loot."""

from msgspec.structs import replace

from tephra_desk.core.wording import few, listed, tallied
from tephra_desk.gui.cards.form import Form, IncompleteError
from tephra_desk.gui.cards.looting import Looting
from tephra_desk.prep import awards, party
from tephra_desk.prep.awards import shares
from tephra_desk.prep.game import Award
from tephra_desk.prep.records import Reward
from tephra_desk.prep.witnessing import seen_in
from tephra_desk.stage import Chore
from tephra_desk.table.state import Veteran

_OTHER_KEYS = "GOSTX"  # Of the cards that ask for money.
_MOST_NAMED = 8
_NOBODY = "Nobody is in the party, or present. Add adventurers under Prep > Party."


def award(form: Form) -> Chore:
    form.title("Award")
    desk = form.session.desk
    promised = (
        awards.promised(desk.documents, desk.fight_id, desk.fight) if desk.playing else Reward()
    )
    members = _recipients(form)
    experience = form.number("Experience", "X", signed=True, first=True, filled=promised.experience)
    amount = money(form, promised.money, signed=True)
    shared = len(members) > 1 and amount and form.switch("Shared out", "S", default=True)
    more = form.session.front.more_awards(form, members)
    if promised != Reward():
        form.note = f"Filled in with the encounter's prepared reward. {form.note}"
    item = form.text("Gear", "an item", promised.treasure)
    carrier = _carrier(form, members, "C") if item and members[1:] else 0

    if not (experience or amount or more != type(more)() or item):
        raise IncompleteError("Type what is awarded. A number below zero takes away.")
    purses = shares(amount, len(members)) if shared else [amount] * len(members)
    given = [
        (
            member,
            replace(
                more,
                experience=experience or 0,
                money=purse,
                gear=(item,) * (bool(item) and place == carrier),
            ),
        )
        for place, (member, purse) in enumerate(zip(members, purses, strict=True))
    ]
    to_all = all(member in members for member in _everyone(form) if not member.out)
    left = awards.left_of(promised, (experience or 0) * to_all, sum(purses), item)
    if left == promised:
        return awards.give(desk.documents, given)
    spoils = replace(awards.spoils_of(desk.documents, desk.fight_id), rewarded=True, held_back=left)
    return awards.give(desk.documents, given, awards.noting(desk.documents, desk.fight_id, spoils))


def loot(form: Form) -> Chore:
    form.title("Loot the defeated")
    desk = form.session.desk
    here = desk.documents, desk.fight_id, desk.fight
    fallen = {one.name: one for one in awards.lootable(*here, again=True)}
    members = party.present(desk.documents)
    hoard = awards.has_hoard(*here)
    if not ((fallen or hoard) and members):
        raise IncompleteError("No foe is down who has not been looted." if members else _NOBODY)
    seen = seen_in(desk.documents, desk.fight)
    found = [name for name, one in fallen.items() if one.id in seen]
    names = form.pick_many("Foes searched", "F", list(fallen), found) if fallen else []
    unseen = few((name for name in fallen if name not in (*found, *names)), _MOST_NAMED)
    unseen = unseen and f"The players do not see {unseen}. Press F to add whoever is found."
    robbed = [fallen[name] for name in names]
    carrier = _carrier(form, members, "T")
    looting = Looting(form, awards.spoils_of(desk.documents, desk.fight_id))
    untouched = [one.sheet for one in robbed if one.id not in looting.spoils.looted]
    amount = sum(sheet.money for sheet in untouched)
    shared = bool(amount) and form.switch("Money is shared out", "S", default=True)
    items = [item for sheet in untouched for item in sheet.gear]
    more, hoarded = form.session.front.more_loot(form, robbed, looting)
    left = few(tallied(looting.left_names), _MOST_NAMED)
    if not (items or more != type(more)() or amount):
        raise IncompleteError(
            f"Switch on what is taken. They still have {left}."
            if left
            else unseen or "Their stat blocks list no money or gear."
        )
    if left:
        form.note = f"Left for later: {left}. {form.note}"
    form.note = f"{unseen} {form.note}".strip()

    purses = shares(amount, len(members))
    given = [
        (member, Award(0, purse * shared)) for member, purse in zip(members, purses, strict=True)
    ]
    haul = replace(more, money=purses[carrier] if shared else amount, gear=(*items, *more.gear))
    given[carrier] = members[carrier], haul
    spoils = looting.spoils_after([one.id for one in robbed], hoarded=hoarded)
    return awards.give(desk.documents, given, awards.noting(desk.documents, desk.fight_id, spoils))


def money(form: Form, usual: int, *, signed: bool = False) -> int:
    """In the smallest coin."""
    coins = form.session.desk.game.coins
    amount = 0
    for name, worth in coins.items():
        count, usual = divmod(usual, worth)
        key = next(letter for letter in name.upper() if letter not in _OTHER_KEYS)
        amount += worth * (form.number(name, key, signed=signed, filled=count) or 0)
    return amount


def _carrier(form: Form, members: list[Veteran], key: str) -> int:
    names = party.names(form.session.desk.documents)
    carriers = {
        place: f"{names[each.origin]} carries the gear" for place, each in enumerate(members)
    }
    return form.pick("Carrier", key, carriers, 0)


def _everyone(form: Form) -> list[Veteran]:
    documents = form.session.desk.documents
    people = (m for m in party.living(documents) if documents.game.is_person(m.sheet))
    return [member for member in people if not member.sheet.ally]


def _recipients(form: Form) -> list[Veteran]:
    everyone, names = _everyone(form), party.names(form.session.desk.documents)
    groups = {"To everyone present": [member for member in everyone if not member.out]}
    groups |= {f"To {names[member.origin]}": [member] for member in everyone}
    chosen = [m for m in everyone if m.origin in {one.origin for one in form.session.selection}]
    if len(chosen) > 1:
        groups[f"To {listed(names[member.origin] for member in chosen)}"] = chosen
    groups["To the absent too"] = everyone
    labels = {label: label for label in groups}
    return form.need(groups[form.pick("To", "T", labels, next(iter(groups)))] or None, _NOBODY)
