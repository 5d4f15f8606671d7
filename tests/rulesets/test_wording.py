import re

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.proofreading import rules_in
from tephra_desk.rulesets.tephra.reference.needs import refusal
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.vocabulary import Ability

CODE = re.compile(r"[_|<>=+{}~%]|\w\.\w|\w-(?!\w)|\bnot (has|is)\b|\byour?\b|item-is|this-weapon")


def test_no_shipped_condition_is_refused_in_code():
    refusals = {
        refusal("It", condition, "Ada")
        for whole in rules_in(book())
        for rule in (whole, *getattr(whole, "parts", ()))
        if isinstance(rule, Ability) and rule.activation in ("action", "stance", "attack-option")
        for condition in rule.when
    }
    assert "It works only if Ada does not already have the status Prayer." in refusals
    assert "It works only if the weapon is medium or lighter." in refusals
    assert "It works only if Ada is not grabbed." in refusals
    assert "It works only if Ada has not treated the target since their last wound." in refusals
    unseen = ["Ada's", *(rule.name for rule in book().statuses.values() if rule.quiet)]
    assert [words for words in refusals for name in unseen if f"status {name}" in words] == []
    assert [words for words in refusals if CODE.search(words)] == []


def test_a_tier_and_an_amount_do_not_run_together():
    both = [name for name, rule in book().statuses.items() if {"tier", "amount"} <= {*rule.takes}]
    titles = [effect_title(Effect(name, 2, 4)) for name in both if not book().statuses[name].quiet]
    assert "Burning inside tier 2 (4 AP left)" in titles
    assert [title for title in titles if "2 4" in title] == []
