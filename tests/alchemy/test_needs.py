from tephra_desk.rulesets.alchemy.circumstances import WORDS
from tephra_desk.rulesets.alchemy.needs import refusal


def test_every_circumstance_is_refused_in_a_sentence():
    assert refusal("Run", ["not has Prone"], "Ada") == "Run works only if Ada is not Prone."
    for word, takes in WORDS.items():
        words = refusal("Run", [f"not {word}" + " A|B" * bool(takes)], "Ada")
        assert " not " in words
        assert ("A or B" in words) == bool(takes)
