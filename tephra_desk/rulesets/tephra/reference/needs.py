"""Why an ability cannot be used, in plain words."""

import re

from tephra_desk.rulesets.tephra.reference.condition_words import condition_words

# {} is whoever would use it. Every condition that is a handler has its words here.
_CLAUSES = {
    "ace.it_can_move": "the vehicle can move",
    "ace.pilots_a_clanker": "{} is piloting a clanker",
    "ace.pilots_a_vehicle": "{} is piloting a vehicle",
    "ace.pilots_an_auto": "{} is piloting an auto",
    "ace.rides_an_animal": "{} is riding an animal",
    "ace.rides_behind_a_pilot": "{} is riding with a pilot",
    "ace.the_target_is_on_foot": "the target is on foot",
    "agility.a_free_movement_left": "{} has a Free Movement left",
    "agility.a_stance_to_shift_from": "{} has a stance to shift from",
    "agility.the_first_point_of_the_turn": "it is the first thing that {} does in the turn",
    "alchemy.a_lull": "there is a lull in the fighting",
    "armor.being_grabbed": "{} is being grabbed",
    "arms_doses.a_loaded_injector": "the injector is loaded",
    "arms_doses.something_to_launch": "{} has something to launch",
    "brawl.a_free_hand": "{} has a hand free",
    "brawl_holds.a_hold_on_them": "{} has hold of the target",
    "brawl_holds.being_held_by_them": "the target has hold of {}",
    "brute.free_to_move": "{} is free to move",
    "engineer.a_vehicle_within_reach": "the target is a vehicle within reach",
    "engineer.could_build_it": "{} could have built the vehicle",
    "engineer.is_aboard_a_vehicle": "{} is aboard a vehicle",
    "espionage.is_behind_cover": "{} is behind cover",
    "essence.is_live": "the essence manipulation is active",
    "expertise.has_points_for_fires": "{} has the points to fight the fire",
    "extra_attacks.no_other_option": "no other specialty is added to the attack",
    "eyewear.another_piece_or_none_worn": "{} is not already wearing it",
    "eyewear.is_worn": "{} is wearing the eyewear",
    "faith.no_other_specialty": "no other specialty is added to the attack",
    "faith.the_ally_within_25_feet": "the ally is within 25 feet",
    "frenzy_attacks.a_heavy_or_smaller_weapon": "{} wields a heavy or smaller melee weapon",
    "frenzy_attacks.all_action_points": "{} still has all of the turn's points",
    "luck_spots.an_empty_spot": "an unlucky spot is empty",
    "luck_stored.an_armed_target": "the target is holding a weapon",
    "marksmanship.a_flying_target": "the target is flying",
    "marksmanship.a_ready_ranged_weapon": "{} has a ranged weapon ready",
    "marksmanship.an_unseen_foe_in_range": "an unseen foe is in range",
    "not zappers.is_a_ray": "the attack is not a bio-zapper's ray",
    "overpower.a_heavy_or_larger_melee_weapon": "{} wields a heavy or larger melee weapon",
    "overpower.a_run_up": "{} has taken a run-up",
    "overpower.cover_degree >= 1": "the target is in cover",
    "overpower.the_ground_within_reach": "the ground is within reach",
    "potions.the_contact_augment": "the potion has the Contact augment",
    "prosthetic_doses.holds_gas": "it is loaded with a gas",
    "prosthetic_works.freezer_runs": "the freezer is running",
    "prosthetic_works.furnace_burns": "the furnace is burning",
    "races.stands_on_solid_ground": "{} stands on solid ground",
    "shamanism_swarms.a_free_voice": "no other swarm is taking up {}'s voice",
    "shamanism_swarms.a_voice": "{} has the use of their voice",
    "shamanism_swarms.legs_to_stomp_with": "{} has legs to stomp with",
    "showmanship.target_is_not_blindsided": "the target is not already blindsided",
    "swashbuckling.a_melee_weapon_and_an_empty_hand": (
        "{} has a melee weapon in one hand and nothing in the other"
    ),
    "trinkets.a_machine": "the target is a machine",
    "trinkets.one_ready": "one is ready for use",
    "trinkets.one_spent": "one has been used up",
    "trinkets_holds.an_empty_net": "the net lies empty",
    "zappers.another_setting": "the bio-zapper is on another setting",
    "zappers.is_a_ray": "the attack is a bio-zapper's ray",
    "foes-within 5 >= 1": "a foe is next to {}",
    "has captive-fire": "{} has sucked up a fire",
    "has piloting | has aboard | is mounted": "{} is on a mount or a vehicle",
    "has piloting": "{} is piloting",
    "has stored-ones": "{} has a natural 1 stored",
    "has stored-twelves": "{} has a pure 12 stored",
    "has bloodlusting": "{} is in Bloodlust",
    "has flowing-vigor": "{} is channeling Flowing Vigor",
    "has on-rods": "{} is standing on the rods",
    "has protective-swarm": "a swarm is protecting {}",
    "not has bloodlusting": "{} is not already in Bloodlust",
    "not has donning": "{} is not already putting armor on",
    "not has on-rods": "{} is not already standing on the rods",
    "not has protective-swarm": "no swarm is protecting {} yet",
    "not has refreshed": "{} has not used it already",
    "not has thirsting": "it is not already at work",
    "not other has my operated-on": "{} has not treated the target since their last wound",
    "other has my gaze-locked": "{} holds the target's gaze",
    "hp >= 5": "{} has at least 5 hit points",
    "other wounds-lost >= 1": "the target has lost wounds",
    "target is corrupted | target is automaton | if the target is corrupted": (
        "the target is corrupted or an automaton"
    ),
    "tier >= 3": "it is of marque III or better",
    "weapon unarmed": "the attack is unarmed",
}
# Statuses whose names can follow "is".
_STATES = re.compile(
    r"(not )?(other )?has "
    r"(burning|deafened|disoriented|fatigued|grabbed|grown|prone|purified|waterwalking)"
)
_OF_THE_USER = {
    "you are not under": "{} does not already have the status",
    "you are under": "{} has the status",
    "is not under": "does not have the status",
    "is under": "has the status",
    "status your": "status {}'s",
    "you are": "{} is",
    "your ": "{}'s ",
    "is you": "is {}",
    "is not you": "is not {}",
    "the opponent": "the target",
}


def refusal(ability: str, unmet: str, user: str) -> str:
    return f"{ability} works only if {_clause(unmet).replace('{}', user)}."


def _clause(condition: str) -> str:
    if condition in _CLAUSES:
        return _CLAUSES[condition]
    if " | " in condition:
        return ", or ".join(map(_clause, condition.split(" | ")))
    if state := _STATES.fullmatch(condition):
        denied, other, name = state.groups()
        return f"{'the target' if other else '{}'} is {denied or ''}{name}"
    words = condition_words(condition)
    said, quote, fact = words.partition("“")  # A fact is somebody's own text.
    for usual, fitting in _OF_THE_USER.items():
        said = said.replace(usual, fitting)
    return said + quote + fact
