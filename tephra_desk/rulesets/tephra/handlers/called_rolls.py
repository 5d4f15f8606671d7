"""Rolls that the narrator calls for. The desk has to ask what they are about."""

from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.conditions import condition
from tephra_desk.rulesets.tephra.dice import PURPOSE


def is_a_check(case: Case) -> bool:
    return _is_unexplained(case) and not case.moment.resisting


def is_to_notice(case: Case) -> bool:
    return is_a_check(case) and _asks(case, "the roll is to notice something")


def resists_a_breath(case: Case) -> bool:
    return _resists(case, "something breathed in")


def resists_for_the_eyes(case: Case) -> bool:
    return _resists(case, "something that affects the eyes")


def resists_a_flash(case: Case) -> bool:
    return _resists(case, "a flash")


def resists_burns(case: Case) -> bool:
    return _resists(case, "burns")


def resists_catching_fire(case: Case) -> bool:
    return _resists(case, "catching fire")


def _is_unexplained(case: Case) -> bool:
    moment = case.moment
    plain = moment.memory.get(PURPOSE) in (moment.stat, "opposed")
    return plain and not (moment.about or moment.attack)


def _resists(case: Case, what: str) -> bool:
    return _is_unexplained(case) and _asks(case, f"resists {what}")


def _asks(case: Case, words: str) -> bool:
    return bool(condition(f"if {words}")(case))
