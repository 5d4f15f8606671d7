"""The module of repairs and customizing, from the window."""


def test_the_module_is_off_until_switched_on_and_its_defaults_are_our_own(narrator):
    desk = narrator.session.desk
    assert not desk.house_rules.repairs
    narrator.find("house rules")
    narrator.press("C")
    assert "our own" in narrator.card.draft.form.note
    narrator.press("Enter")
    assert (desk.house_rules.repairs, desk.house_rules.heart) == (True, 4)
