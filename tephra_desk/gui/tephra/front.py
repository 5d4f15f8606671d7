"""Tephra in the window. What start-up does not need is imported when it is first used."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tephra_desk.core.interview import Interview
from tephra_desk.core.questions import Choice
from tephra_desk.core.wording import capital, counted, tallied
from tephra_desk.gui.cards.form import ACTOR, Card
from tephra_desk.gui.cards.looting import Looting
from tephra_desk.gui.front import FrontOf, Line
from tephra_desk.gui.panels.reference import LINK_PDF
from tephra_desk.gui.panels.turn_rows import Hit
from tephra_desk.gui.preferences import VERDICTS
from tephra_desk.gui.tephra import actions, errands
from tephra_desk.gui.tephra.cards import asides, attacks, by_hand, conditions, harm
from tephra_desk.gui.tephra.footwork import Footwork
from tephra_desk.gui.tephra.looks import Looks
from tephra_desk.gui.tephra.panels.called_shots import CalledShotsPanel
from tephra_desk.gui.tephra.panels.cover_status import CoverStatusPanel
from tephra_desk.gui.tephra.panels.lent_strip import LentStrip
from tephra_desk.gui.tephra.panels.reflex_strip import ReflexStrip
from tephra_desk.gui.tephra.policies import offer_policies
from tephra_desk.gui.tephra.typed import Form, Session, session_of
from tephra_desk.gui.workspaces import layouts
from tephra_desk.prep import records
from tephra_desk.prep.game import Award
from tephra_desk.prep.tephra.records import Encounter
from tephra_desk.rulesets.tephra import arming, commands, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.challenge import rules_of_thumb
from tephra_desk.rulesets.tephra.crafts import seats, wording
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.table.commands import Command
from tephra_desk.table.state import Veteran

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

if TYPE_CHECKING:
    from tephra_desk.gui.printing.fallback import Paper

_STATUS, _SHOTS = "Cover and status", "Called shots"
_SET_FIRST = {"wounds": "Wounds", "priority": "Priority", "points": "AP"}
_EXAMPLES = (
    "mara > thug3 17 neck  ·  thug2 -12  ·  thug2 +5  ·  wej prone  ·  mara dex 14  ·  6 thugs\n"
    "17 is a total and d9 a die. Tab completes a word. Any other words are looked up."
)


_CONTENTS = {
    "Rules": {
        "Actions": "actions rule",
        "Rolls": "rolls rule",
        "Combat": "combat rule",
        "Health": "health rule",
        "Cover": "cover rule",
        "Battlefield": "battlefield rule",
        "Statuses": "status",
        "Social": "social rule",
        "Narrating": "narrating rule",
    },
    "Characters": {
        "Skills": "skill",
        "Attribute uses": "attribute use",
        "Specialties": "specialty",
        "Races": "race",
        "Traits": "trait",
        "Stories": "story",
    },
    "Gear": {
        "Weapons": "weapon price",
        "Ammunition": "ammunition",
        "Armor": "armor price",
        "Adventuring gear": "adventuring gear",
        "Advertised goods": "advertised goods",
        "Animals": "animal price",
    },
    "Crafts": {
        "Augments": "augment",
        "Trinkets": "trinket",
        "Fittings": "fitting",
    },
    "Your own": {"Homebrew": "homebrew", "Your PDF of the book…": LINK_PDF},
}


class TephraFront(FrontOf[Sheet, Combatant, Fight, HouseRules]):
    looks, footwork = Looks(), Footwork()
    menus = actions.MENUS
    buttons = (actions.ATTACK, actions.DAMAGE, actions.STATUS, actions.COVER)
    library_deeds = (actions.IMPORT, actions.AS_CSV, actions.AS_PACK)
    settings = (VERDICTS,)
    layouts = layouts(_STATUS, _SHOTS)
    contents, examples = _CONTENTS, _EXAMPLES
    aimed = (commands.Aimed,)

    def furnish(self, window: "Window") -> dict[str, QWidget]:
        session, cards = session_of(window), window.action
        for strip in (LentStrip(session, cards), ReflexStrip(session, cards)):
            cards.prompt.foot.addWidget(strip)
            cards.prompt.refreshed.connect(strip.refresh)
        return {
            _STATUS: CoverStatusPanel(session, cards, window.action_set[actions.STATUS]),
            _SHOTS: CalledShotsPanel(session),
        }

    def attack(self, form: Form) -> Command:
        return attacks.attack(form)

    def damage(self, form: Form) -> Command:
        return harm.damage(form)

    def card_for(self, one: Combatant, hit: Hit) -> tuple[Card, dict[str, Any]]:
        match hit.part:
            case "hp":
                return harm.damage, {}
            case "cover":
                return conditions.cover, {}
            case "seat" | "controls":
                from tephra_desk.gui.tephra.cards import riding

                return riding.mount if hit.part == "seat" else riding.drive, {ACTOR: hit.detail}
            case "gear":
                return by_hand.set_item, {by_hand.ITEM: hit.detail}
            case "effect":
                title = effect_title(one.effects[int(hit.detail)])
                return conditions.change_status, {conditions.EFFECT: title}
        return by_hand.set_numbers, {by_hand.FIRST: _SET_FIRST[hit.part]}

    def pip_clicked(self, one: Combatant, place: int) -> Command:
        return commands.Set(target=one.name, ap=place + (place >= one.ap))

    def primed(self, fight: Fight) -> int:
        return sum(each.kind == "explosive" for each in fight.hazards)

    def vigour(self, one: Combatant) -> tuple[bool, int]:
        return one.ap >= gear.usual_arm(one).cost, one.ap

    def armed(self, form: Form, sheet: Sheet) -> Sheet:
        return asides.armed(form, sheet)

    def edit(self, window: "Window", one: Combatant | None) -> None:
        from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor

        SheetEditor(window, session_of(window), one).show()

    def paper(self) -> "Paper[Sheet, Combatant, Fight]":
        from tephra_desk.gui.tephra.printing.paper import PAPER

        return PAPER

    def more_awards(self, form: Form, members: Sequence[Veteran]) -> Award:
        from tephra_desk.gui.tephra.cards.spoils import more_awards

        return more_awards(form, members)

    def more_loot(
        self, form: Form, robbed: Sequence[Combatant], looting: Looting
    ) -> tuple[Award, bool]:
        from tephra_desk.gui.tephra.cards.spoils import more_loot

        return more_loot(form, robbed, looting)

    def sizing_up(self, heroes: Sequence[Sheet], foes: Sequence[Sheet]) -> Iterable[str]:
        return rules_of_thumb([replace(each, level=each.level or 1) for each in heroes], foes)

    def terms(self, encounter: records.Encounter) -> tuple[list[str], list[str]]:
        assert isinstance(encounter, Encounter)
        field = encounter.fight.field
        scene = [f"{field.lighting} light"] * (field.lighting != "clear")
        scene += [f"{field.terrain} terrain"] * (field.terrain != "open")
        scene += [f"weather worth {counted(field.weather, 'degree')} of cover"] * bool(
            field.weather
        )
        return tallied(map(wording.title_of, encounter.loot.all)), scene

    def verdicts(self, window: "Window", judged: Callable[[], None]) -> Callable[[str], str]:
        forecaster = errands.forecaster(window)
        forecaster.judged.connect(judged)
        forecaster.reconsider()
        return lambda key: forecaster.verdicts.get(key, "")

    def payer(self, session: Session, actor: Combatant, interview: Interview) -> Combatant:
        crew = seats.gunners_of(session.fight, actor) if actor.is_vehicle else []
        choices = (each for each in interview.entries if isinstance(each, Choice))
        picked = [each.chosen for each in choices if each.question.purpose == seats.GUNNER]
        return min(crew, key=lambda one: one.name not in picked, default=actor)

    def odds(self, session: Session, command: Command, interview: Interview) -> str:
        if not isinstance(command, commands.Attack):
            return ""
        from tephra_desk.rulesets.tephra.odds import odds_of

        odds = odds_of(
            arming.ready_for(session.fight, command), command, session.desk.house_rules, interview
        )
        return f"Before the roll: {odds}"

    def locations_in(self, choice: Choice) -> dict[str, str]:
        return attacks.location_keys(choice.question.options)

    def set_up_offer(self, session: Session, choice: Choice, button: QWidget) -> None:
        if choice.question.kind == "reaction":
            owner = session.fight.named(choice.question.chooser)
            offer_policies(session, owner, choice.question.purpose, button)

    def understand(self, session: Session, typed: str) -> Line | None:
        from tephra_desk.gui.tephra.typed_line import understand

        return understand(session, typed)

    def completions(self, session: Session, typed: str) -> list[str]:
        from tephra_desk.gui.tephra.typed_line import completed

        return completed(session, typed)

    def findable(self, window: "Window") -> dict[str, Callable[[], object]]:
        def show(part: str) -> None:
            window.docks[_SHOTS].bring_forward()
            window.session.point_at(part)

        parts = book().bodies["humanoid"].parts if window.session.workspace == "play" else ()
        return {f"{capital(each.name)} · called shot": partial(show, each.name) for each in parts}

    def paste(self, window: "Window") -> bool:
        errands.paste(window)
        return True


FRONT = TephraFront()
