"""Nothing that is meant for people works on a vehicle, and no repair works on a person."""

from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.carry_over import fresh
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.vehicle_bodies import body_for
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import abilities_of, rule_of
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.rulesets.tephra.terms import SKILLS

# Hit points let it show any healing.
CAR = replace(body_for(Device("autos", "It"), None, ally=True), hp=20)
AUTOMATON, PERSON = Sheet("It", hp=20, tags=("automaton",)), Sheet("It", hp=20)


def after(fight, command):
    dice = Interview(Random(1), lambda _: True)
    return TEPHRA.resolve(fight, command, HouseRules(), dice).fight


def beside(patient, user):
    fight = Fight()
    for command in (
        do.Add(sheet=user),
        do.Add(sheet=patient),
        do.Start(as_listed=True),
        do.Set(target="It", hp=1, wounds=6),
    ):
        fight = after(fight, command)
    return fight


def users():
    """One for each specialty, trait, story, trinket and potion."""
    content, plain = book(), Sheet("Ada", ap=12, skills=dict.fromkeys(SKILLS, 10))
    for field in ("specialties", "traits", "stories"):
        for name, ability in getattr(content, field).items():
            yield name, replace(plain, **{field: (*ability.requires.specialties, name)})
    for augment in content.augments.values():
        if augment.group in ("medicines", "poisons", "trinkets"):
            device = Device(augment.group, "Stuff", augments={augment.name: augment.marques[-1]})
            yield augment.name, replace(plain, devices=(device,))


def uses(user):
    for name, ability in abilities_of(fresh(1, "Ada", user)).items():
        aimed = ability.target in ("one", "other")
        if ability.activation == "action":
            yield do.Use(name=name, target=("It",) * aimed)
        elif ability.activation == "stance":
            yield do.Stance(name=name, target="It" if aimed else None)


def outcomes(patient):
    """By name, the patient as each use and the end of that turn leave it, and as it would be."""
    for name, user in users():
        for command in uses(user):
            fight = beside(patient, user)
            try:
                used = after(fight, command)
            except RefusedError:
                continue
            idle = after(fight, do.EndTurn()).named("It")
            yield name, used.named("It"), fight.named("It")
            yield name, after(used, do.EndTurn()).named("It"), idle


def healers(patient):
    return {n for n, new, old in outcomes(patient) if new.hp > old.hp or new.wounds > old.wounds}


def test_only_repairs_heal_a_vehicle():
    assert healers(CAR) == {"Mechanic", "Engineer's Patch"}


def test_no_repair_heals_a_person():
    found = healers(PERSON)
    assert {"Field Surgeon", "Grief & Hope", "Healing Halo", "Liquid Skin"} <= found
    assert not found & {"Mechanic", "Engineer's Patch", "Automaton Repairs", "Vehicle Repairs"}


def test_what_wants_a_living_body_does_not_heal_an_automaton():
    found = healers(AUTOMATON)
    assert {"Automaton Repairs", "Grief & Hope"} <= found
    assert not found & {"Field Surgeon", "Bio-Invigoration", "Body Renewal", "Healing Halo"}


def test_a_vehicle_gains_no_status_that_is_meant_for_people():
    gained = {
        e.status for _, new, old in outcomes(CAR) for e in new.effects if e not in old.effects
    }
    assert gained == {"tuned", "refitting", "patched", "observed", "speed-lost", "wreck"}


def test_the_narrator_can_overrule_it():
    fight = beside(CAR, Sheet("Ada", specialties=("Field Surgeon",)))
    with pytest.raises(RefusedError, match="only on the living, and It is a machine"):
        after(fight, do.Use(name="Field Surgeon", target="It"))
    overruled = after(fight, do.Use(name="Field Surgeon", target="It", override=True))
    assert overruled.named("It").wounds > 6


@pytest.mark.parametrize("patient", [CAR, PERSON])
def test_a_gas_that_works_on_a_body_passes_a_vehicle_by(patient):
    gas = Device("gases", "Gas", augments={"Arm Mutation": 4, "Confusing": 4, "Slowing": 4})
    fight = beside(patient, Sheet("Ada", devices=(gas,)))
    gassed = after(fight, do.Use(name="Throw Gas", target="It")).named("It")
    ailments = {rule_of(effect).of for effect in gassed.effects} & {*gas.augments}
    assert bool(ailments) == (patient is PERSON)
