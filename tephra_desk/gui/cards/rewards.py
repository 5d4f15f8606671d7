"""Cards for experience, money and loot."""

from msgspec.structs import replace

from tephra_desk.core.wording import listed
from tephra_desk.gui.cards.form import Form, IncompleteError
from tephra_desk.prep import awards, party
from tephra_desk.prep.awards import shares
from tephra_desk.prep.game import Award
from tephra_desk.prep.records import ENCOUNTERS, Encounter
from tephra_desk.stage import Chore
from tephra_desk.table.state import Veteran

_OTHER_KEYS = "GOSTX"  # Of the cards that ask for money.
_NOBODY = "Nobody is in the party, or present. Add adventurers under Prep > Party."


def award(form: Form) -> Chore:
    form.title("Award")
    desk, promised = form.session.desk, _promised(form)
    members = _recipients(form)
    experience = form.number(
        "Experience", "X", promised.experience if promised else None, signed=True, first=True
    )
    amount = money(form, promised.money if promised else 0, signed=True)
    shared = len(members) > 1 and amount and form.switch("Shared out", "S", default=True)
    more = form.session.front.more_awards(form, members)
    if promised and (promised.experience or promised.money or promised.treasure):
        form.note = f"Filled in with the encounter's prepared reward. {form.note}"
    item = form.text("Gear", "goes to the first named", promised.treasure if promised else "")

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
                gear=(item,) * (bool(item) and not place),
            ),
        )
        for place, (member, purse) in enumerate(zip(members, purses, strict=True))
    ]
    if promised is None:
        return awards.give(desk.documents, given)
    spoils = replace(awards.spoils_of(desk.documents, desk.fight_id), rewarded=True)
    return awards.give(desk.documents, given, awards.noting(desk.documents, desk.fight_id, spoils))


def loot(form: Form) -> Chore:
    form.title("Loot the defeated")
    desk = form.session.desk
    fallen = {one.name: one for one in awards.lootable(desk.documents, desk.fight_id, desk.fight)}
    members = party.present(desk.documents)
    hoard = awards.has_hoard(desk.documents, desk.fight_id, desk.fight)
    if not ((fallen or hoard) and members):
        raise IncompleteError("No foe is down who has not been looted." if members else _NOBODY)
    names = form.pick_many("From", "F", list(fallen), list(fallen)) if fallen else []
    robbed = [fallen[name] for name in names]
    carriers = {place: f"{each.sheet.name} carries the gear" for place, each in enumerate(members)}
    carrier = form.pick("Carrier", "T", carriers, 0)
    shared = form.switch("Money is shared out", "S", default=True)
    items = [item for one in robbed for item in one.sheet.gear]
    more, hoarded = form.session.front.more_loot(form, robbed)
    amount = sum(one.sheet.money for one in robbed)
    if not (items or more != type(more)() or amount):
        raise IncompleteError("Their stat blocks list no money or gear.")

    purses = shares(amount, len(members))
    given = [
        (member, Award(0, purse * shared)) for member, purse in zip(members, purses, strict=True)
    ]
    haul = replace(more, money=purses[carrier] if shared else amount, gear=(*items, *more.gear))
    given[carrier] = members[carrier], haul
    spoils = awards.spoils_of(desk.documents, desk.fight_id)
    spoils = replace(
        spoils,
        looted=spoils.looted + tuple(one.id for one in robbed),
        loot_taken=spoils.loot_taken or hoarded,
    )
    return awards.give(desk.documents, given, awards.noting(desk.documents, desk.fight_id, spoils))


def money(form: Form, usual: int, *, signed: bool = False) -> int:
    """In the smallest coin. Typing in any box sets the usual sum aside."""
    coins = form.session.desk.game.coins
    usual *= not any(form.values.get(name) for name in coins)
    amount = 0
    for name, worth in coins.items():
        count, usual = divmod(usual, worth)
        key = next(letter for letter in name.upper() if letter not in _OTHER_KEYS)
        amount += worth * (form.number(name, key, count or None, signed=signed) or 0)
    return amount


def _promised(form: Form) -> Encounter | None:
    desk = form.session.desk
    if not desk.playing or awards.spoils_of(desk.documents, desk.fight_id).rewarded:
        return None
    if not awards.is_decided(desk.documents.game, desk.fight):
        return None
    return desk.documents.get(ENCOUNTERS, desk.fight.encounter)


def _recipients(form: Form) -> list[Veteran]:
    documents = form.session.desk.documents
    people = (m for m in party.living(documents) if documents.game.is_person(m.sheet))
    everyone = [member for member in people if not member.sheet.ally]
    groups = {"To everyone present": [member for member in everyone if not member.out]}
    groups |= {f"To {member.sheet.name}": [member] for member in everyone}
    chosen = [m for m in everyone if m.origin in {one.origin for one in form.session.selection}]
    if len(chosen) > 1:
        groups[f"To {listed(member.sheet.name for member in chosen)}"] = chosen
    groups["To the absent too"] = everyone
    labels = {label: label for label in groups}
    return form.need(groups[form.pick("To", "T", labels, next(iter(groups)))] or None, _NOBODY)
