"""Who can have an item on this stage, and the steps that change what they have."""

from dataclasses import dataclass

from tephra_desk.gui.session import Order
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.prep.encounters import Prepared
from tephra_desk.prep.tephra.belongings import newer_belongings
from tephra_desk.prep.tephra.records import ENCOUNTERS, members
from tephra_desk.rulesets.tephra.crafts import articles, outfitting
from tephra_desk.rulesets.tephra.sheet import Article, Goods, Sheet, Weapon
from tephra_desk.stage import Chore

LOOT = 0  # No combatant has this id.


@dataclass(frozen=True)
class Holder:
    """The loot is a stat block on which everything is packed."""

    id: int
    name: str
    sheet: Sheet

    @property
    def is_loot(self) -> bool:
        return self.id == LOOT


def holders(session: Session) -> list[Holder]:
    desk = session.desk
    newer = newer_belongings(desk.documents, desk.stage.id, desk.fight) if desk.playing else {}
    found = [Holder(c.id, c.name, newer.get(c.name, c.sheet)) for c in desk.fight.combatants]
    if session.workspace == "encounters":
        encounter = desk.documents.get(ENCOUNTERS, desk.stage.id)
        loot = encounter.loot if encounter else Goods()
        found.append(Holder(LOOT, "The encounter's loot", Sheet("The loot", packed=loot)))
    return found


def everybody(session: Session) -> dict[str, Sheet]:
    """Those on the stage, and the party, by name."""
    travelling = {m.sheet.name: m.sheet for m in members(session.desk.documents)}
    return travelling | {each.name: each.sheet for each in holders(session) if not each.is_loot}


def giving(session: Session, holder: Holder, slot: str, article: Article, dukes: int) -> Order:
    """`slot` is empty for a new item."""
    if holder.is_loot:
        outfitting.check(article)
        return _loot(session, holder, slot, article, "puts {} in the loot.")
    return outfitting.Equip(
        target=holder.name,
        weapon=article if isinstance(article, Weapon) else None,
        device=None if isinstance(article, Weapon) else article,
        instead_of=slot,
        dukes=dukes,
    )


def removing(session: Session, holder: Holder, slot: str) -> Order:
    if holder.is_loot:
        return _loot(session, holder, slot, None, "takes {} out of the loot.")
    # A fight has only copies of the party's machines, and somebody may be aboard.
    return outfitting.Discard(who=holder.name, item=slot, whole=not session.desk.playing)


def _loot(session: Session, loot: Holder, slot: str, article: Article | None, deed: str) -> Chore:
    sheet = loot.sheet
    label = articles.label_of(article or articles.articles(sheet)[slot])
    if slot:
        sheet = articles.replaced(sheet, slot, article)
    elif article:
        sheet = articles.with_article(sheet, article, packed=True)
    prepared = Prepared(session.desk.documents, session.desk.stage.id)
    return prepared.amended(f"Narrator {deed.format(label)}", loot=sheet.packed)
