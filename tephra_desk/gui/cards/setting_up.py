"""Cards for who is in the fight, and for starting it."""

from tephra_desk.core.wording import capital, listed
from tephra_desk.gui.cards.form import Form
from tephra_desk.gui.session import Session
from tephra_desk.prep.party import living
from tephra_desk.prep.records import ENCOUNTERS
from tephra_desk.table import commands
from tephra_desk.table.terms import Allegiance
from tephra_desk.table.waves import arrival


def start(form: Form) -> commands.Start:
    form.title(_priority(form))
    form.note = "\n".join(filter(None, (to_read_aloud(form.session), _absent(form))))
    form.alternative = ("As listed", {"as listed": True})
    return commands.Start(as_listed=form.values.get("as listed", False))


def roll_priority(form: Form) -> commands.RollPriority:
    form.title(f"{_priority(form)}, rolled early")
    waits = any(each.is_waiting for each in form.fight.combatants)
    form.note = "\n".join(filter(None, ("A wave rolls when it arrives." * waits, _absent(form))))
    return commands.RollPriority()


def end_fight(form: Form) -> commands.EndFight:
    form.title("End the fight")
    is_dying = form.session.desk.game.is_dying
    dying = [one.name for one in form.fight.combatants if one.with_party and is_dying(one)]
    then = f"See to {listed(dying)} next, who will still be dying." * bool(dying)
    form.note = (
        f"Damage and lasting statuses stay. {then or 'A breather comes next, or a new fight.'}"
    )
    return commands.EndFight()


def new_fight(form: Form) -> commands.NewFight:
    form.title("A new fight")
    usual = f"Fight {len(form.session.desk.fights()) + 1}"
    title = form.text("Title", usual, first=True) or usual
    party = living(form.session.desk.documents)
    bring = bool(party) and form.switch("Bring the party as it stands", "P", default=True)
    form.note = f"{form.fight.title} is kept as it is, under Fight > Go to fight."
    return commands.NewFight(title=title, party=party if bring else ())


def squad(form: Form) -> commands.Group:
    form.title("Squad for")
    targets = form.targets()
    names = form.names(targets)
    existing = dict.fromkeys(each.squad for each in form.fight.combatants if each.squad)
    labels: dict[str | None, str] = {None: "A new squad", "": "Separate turns"}
    labels |= {name: f"Into {name}" for name in existing}
    name = form.options("Squad", labels, None, numbered=False)
    if name is None:
        usual = next(
            f"Squad {n}" for n in range(1, len(existing) + 2) if f"Squad {n}" not in existing
        )
        name = form.text("Name", usual, first=True) or usual
    return commands.Group(target=names, name=name)


def wave(form: Form) -> commands.Wave:
    form.title("Arrival of")
    names = form.names(form.targets())
    typed = form.number("Round", first=True)
    labels: dict[int | None, str] = {0: capital(arrival(0)), None: "There from the start"}
    when = typed or form.options("When", labels, 0, numbered=False)
    form.note = "Type a round, or choose. In play, O brings in whoever is waiting."
    return commands.Wave(target=names, round=when)


def side(form: Form) -> commands.Set:
    form.title("The side of")
    targets = form.targets()
    names = form.names(targets)
    sides: dict[Allegiance, str] = {"ally": "With the party", "neutral": "Neutral", "foe": "Foe"}
    other = next(each for each in sides if each != targets[0].allegiance)
    return commands.Set(target=names, side=form.options("Side", sides, other))


def to_read_aloud(session: Session) -> str:
    """Until the first turn is over. After that it is in Notes."""
    fight = session.fight
    first_turn = fight.running and fight.round == 1
    first_turn = first_turn and all(
        each.turn != "done" for each in fight.combatants if each.in_play
    )
    if not (session.is_open and session.desk.playing and (first_turn or fight.phase == "set-up")):
        return ""
    encounter = session.desk.documents.get(ENCOUNTERS, fight.encounter)
    text = encounter.read_aloud.strip() if encounter else ""
    return text and f"Read aloud: “{text}”"


def _absent(form: Form) -> str:
    names = [each.name for each in form.fight.combatants if each.is_adventurer and not each.in_play]
    return f"Absent, so not asked: {listed(names)}." if names else ""


def _priority(form: Form) -> str:
    return capital(form.session.desk.game.rules.scene_type.priority_word)
