"""A standing bonus is a modifier of the roll, so that a called total has it once."""

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.vocabulary import EndStatus

# Each hangs on the faces, which a called total lacks, or leaves the total as it is.
MAY_FOLLOW_THE_DIE = {
    "eyewear.note_the_dive",
    "luck.sevens_to_twelves",
    "races.keep_penalty",
    "races.lift_a_fumble",
    "swashbuckling.wild_slash",
    "again",
}


def with_parts(rules):
    for rule in rules:
        yield rule
        yield from with_parts(getattr(rule, "parts", ()))


def test_nothing_that_stands_adds_to_a_roll_after_the_die():
    content = book()
    tables = ("specialties", "traits", "stories", "abilities", "augments", "fittings", "statuses")
    rules = [rule for table in tables for rule in getattr(content, table).values()]
    rules += [ability for craft in content.crafts.values() for ability in craft.abilities]
    found = {
        getattr(verb, "name", None) or getattr(verb, "what", rule.name)
        for rule in with_parts(rules)
        for verb in rule.effects
        if verb.on == "die" and not isinstance(verb, EndStatus)
    }
    assert found == MAY_FOLLOW_THE_DIE
