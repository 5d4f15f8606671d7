"""Homebrew in words, for its window and for the reference."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, listed
from tephra_desk.prep.tephra.brewing import statuses
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.reference.abilities import ability_entry
from tephra_desk.rulesets.tephra.reference.notes import price_words
from tephra_desk.rulesets.tephra.reference.sentences import ability_sentences, status_sentences
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.table.entry import Entry, stated


def sentences(brew: Brew) -> str:
    if brew.kind == "status":
        return status_sentences(statuses.rule_of(brew))
    said = (_weapon(brew.weapon) if brew.weapon else "", ability_sentences(brew.rule))
    return " ".join(filter(None, said)) or "It has no effect in a fight."


def summary(brew: Brew) -> str:
    return brew.rule.summary or sentences(brew)


def entry(brew: Brew) -> Entry:
    found = ability_entry(brew.kind, brew.rule)
    terms = {"Price": price_words(brew.price) * bool(brew.price)} | found.terms
    said = dict.fromkeys((summary(brew), sentences(brew)))
    return replace(found, summary="\n".join(said), terms=stated(terms), homebrew=True)


def _weapon(weapon: Weapon) -> str:
    arm = gear.Arm("", 0, gear.fresh(weapon), (), weapon, book().weapons[weapon.kind])
    bonuses = {"accuracy": weapon.accuracy, "strike": weapon.strike}
    terms = [f"damage class {arm.damage_class().value}", f"{arm.cost} AP an attack"]
    terms += [f"{signed(bonus)} {name}" for name, bonus in bonuses.items() if bonus]
    return f"{capital(', '.join((weapon.kind, *weapon.variants)))}: {listed(terms)}."
