"""Cards for experience, money, stories and loot (p. 277)."""

from msgspec.structs import replace

from tephra_desk.core.wording import listed
from tephra_desk.gui.cards.form import Form, IncompleteError
from tephra_desk.prep import awards, party
from tephra_desk.prep.awards import Award
from tephra_desk.prep.records import ENCOUNTERS, Encounter
from tephra_desk.rulesets.tephra.rewards import COINS, STARTING_PRINCES, shares
from tephra_desk.rulesets.tephra.state import Veteran
from tephra_desk.stage import Chore

_NOBODY = "Nobody is in the party, or present. Add adventurers under Prep > Party."


def award(form: Form) -> Chore:
    form.title("Award")
    desk, promised = form.session.desk, _promised(form)
    members = _recipients(form)
    experience = form.number(
        "Experience", "X", promised.experience if promised else None, signed=True, first=True
    )
    dukes = money(form, promised.money if promised else 0, signed=True)
    shared = len(members) > 1 and dukes and form.switch("Shared out", "S", default=True)
    story = form.text("Story", "such as Saviours of the Night Mail")
    item = form.text("Gear", "goes to the first named", promised.treasure if promised else "")
    form.note = _guidance(members)
    if not (experience or dukes or story or item):
        raise IncompleteError("Type what is awarded. A number below zero takes away.")
    purses = shares(dukes, len(members)) if shared else [dukes] * len(members)
    given = [
        (member, Award(experience or 0, purse, story, (item,) * (bool(item) and not place)))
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
    hoard = awards.hoard(desk.documents, desk.fight_id, desk.fight).all
    if not ((fallen or hoard) and members):
        raise IncompleteError("No foe is down who has not been looted." if members else _NOBODY)
    names = form.pick_many("From", "F", list(fallen), list(fallen)) if fallen else []
    robbed = [fallen[name] for name in names]
    carriers = {place: f"{each.sheet.name} carries the gear" for place, each in enumerate(members)}
    carrier = form.pick("Carrier", "T", carriers, 0)
    shared = form.switch("Money is shared out", "S", default=True)
    items = [item for one in robbed for item in one.sheet.gear]
    if form.switch("Weapons and armor too", "W"):
        items += [item for one in robbed for item in awards.arms_and_armor(one.sheet)]
    crafted = [item for one in robbed for item in awards.crafted_items(one)]
    if crafted and not form.switch("Crafted items", "C", default=True):
        crafted = []
    hoarded = bool(hoard) and form.switch("The encounter's loot", "L", default=True)
    crafted += hoard * hoarded
    dukes = sum(one.sheet.money for one in robbed)
    if not (items or crafted or dukes):
        raise IncompleteError("Their stat blocks list no money or gear.")
    form.note = "Traders pay from a quarter to half of an item's price (p. 277)."
    purses = shares(dukes, len(members))
    given = [
        (member, Award(0, purse * shared)) for member, purse in zip(members, purses, strict=True)
    ]
    haul = Award(0, purses[carrier] if shared else dukes, "", tuple(items), tuple(crafted))
    given[carrier] = members[carrier], haul
    spoils = awards.spoils_of(desk.documents, desk.fight_id)
    spoils = replace(
        spoils,
        looted=spoils.looted + tuple(one.id for one in robbed),
        loot_taken=spoils.loot_taken or hoarded,
    )
    return awards.give(desk.documents, given, awards.noting(desk.documents, desk.fight_id, spoils))


def money(form: Form, usual: int, *, signed: bool = False) -> int:
    """In dukes. Typing in any box sets the usual sum aside."""
    names = [f"{coin.capitalize()}s" for coin in COINS]
    usual *= not any(form.values.get(name) for name in names)
    dukes = 0
    for name, worth in zip(names, COINS.values(), strict=True):
        count, usual = divmod(usual, worth)
        dukes += worth * (form.number(name, name[0], count or None, signed=signed) or 0)
    return dukes


def _promised(form: Form) -> Encounter | None:
    desk = form.session.desk
    if not desk.playing or awards.spoils_of(desk.documents, desk.fight_id).rewarded:
        return None
    return desk.documents.get(ENCOUNTERS, desk.fight.encounter)


def _recipients(form: Form) -> list[Veteran]:
    documents = form.session.desk.documents
    everyone = [member for member in party.living(documents) if not member.sheet.ally]
    groups = {"To everyone present": [member for member in everyone if not member.out]}
    groups |= {f"To {member.sheet.name}": [member] for member in everyone}
    chosen = [m for m in everyone if m.origin in {one.origin for one in form.session.selection}]
    if len(chosen) > 1:
        groups[f"To {listed(member.sheet.name for member in chosen)}"] = chosen
    groups["To the absent too"] = everyone
    labels = {label: label for label in groups}
    return form.need(groups[form.pick("To", "T", labels, next(iter(groups)))] or None, _NOBODY)


def _guidance(members: list[Veteran]) -> str:
    level = min(max(max(member.sheet.level for member in members), 1), len(STARTING_PRINCES) - 1)
    step = STARTING_PRINCES[level] - STARTING_PRINCES[level - 1]
    return (
        "The book gives 1 experience for each tense situation, so 3 or 4 a night. On the way from "
        f"level {level} to the next, each should earn {step} princes or a little more (p. 277)."
    )
