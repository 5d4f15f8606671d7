from tephra_desk.exchange.inspection import check_saga
from tephra_desk.rulesets.tephra import gear


def standing(narrator, *, party):
    everyone = narrator.fight.combatants
    return [c for c in everyone if c.in_play and c.with_party == party and not c.is_vehicle]


def act(narrator, actor, foe):
    """One action by keys, with the players' dice typed. False if it cannot be done."""
    if any(arm.is_empty for arm in gear.arms(actor)):
        narrator.press("Y")
    else:
        narrator.press("A")
        narrator.click_row(foe.name)
        if "reach" in str(narrator.card.draft.refusal) or "line" in str(
            narrator.card.draft.refusal
        ):
            narrator.press("Esc")
            beside = narrator.window.map.view.survey.exits(foe.spot.cell)
            taken = {each.spot.cell for each in narrator.fight.combatants if each.in_play}
            free = next((cell for cell in beside if cell not in taken), None)
            if free is None or actor.spot.cell in beside:
                return False
            narrator.drag_token(actor.name, free)
            moved = not narrator.card.draft or narrator.card.draft.order is not None
            narrator.press("Enter" if moved else "Esc")
            return moved
    while narrator.card.worksheet.next_waiting():
        narrator.type(str(narrator.dice.randint(6, 11)))
        if narrator.card.worksheet.next_waiting():
            narrator.press("Enter")
    done = narrator.card.draft.order is not None
    narrator.press("Enter" if done else "Esc")
    return done


def play_out(narrator, until_round=None):
    while standing(narrator, party=True) and standing(narrator, party=False):
        assert narrator.fight.round < 40
        if narrator.fight.round == until_round:
            return
        actor = narrator.session.actor()
        foe = min(standing(narrator, party=not actor.with_party), key=lambda c: c.hp + c.wounds)
        if not act(narrator, actor, foe):
            narrator.press("N")
            if narrator.card.draft:
                narrator.press("Shift+Space", "Enter")


def test_the_sample_fight_is_played_to_its_end_across_a_restart(launch, home):
    narrator = launch()
    narrator.click_button("Try the sample saga")
    assert (home / "Documents" / "The Copperline Express.tephra").exists()
    narrator.press("N")
    for total in ("19", "8", "11", "16", "4"):
        narrator.type(total)
        narrator.press("Enter")
    assert (narrator.fight.round, narrator["Odile Marsh"].priority) == (1, 16)

    play_out(narrator, until_round=3)
    assert narrator.fight.round == 3
    left_as, log = narrator.fight, narrator.log
    narrator.relaunch()
    assert (narrator.fight, narrator.log) == (left_as, log)
    play_out(narrator)

    narrator.click_button("End the fight")
    narrator.press("Enter")
    assert narrator.window.action.prompt.title.text() == "The fight is over"
    assert check_saga(narrator.session.desk.saga)[1] > 50
