"""The item in the making, which every part of the window reads and changes."""

from itertools import count
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.tephra.workshop.holders import Holder, everybody
from tephra_desk.rulesets.tephra.crafts import articles, designs, flaws, makers
from tephra_desk.rulesets.tephra.crafts.content import Augment, Craft
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.pricing import Price, price_of
from tephra_desk.rulesets.tephra.sheet import Article, Sheet

Terms = Literal["gift", "market", "materials", "diy"]
FIRST_CRAFT = "melee weapons"


class Bench(QObject):
    changed = Signal()
    turned = Signal()  # To another item.

    def __init__(self, session: Session, holder: Holder) -> None:
        super().__init__()
        self.session, self.holder = session, holder
        self.people = everybody(session)
        self.slot = ""  # Where the holder has it; empty for a new item.
        self.original: Article | None = None
        self.article = self._untouched = designs.blank(FIRST_CRAFT)
        self.marque = 1  # Of augments yet to be added.
        self.terms: Terms = "gift"
        self.start(FIRST_CRAFT)

    @property
    def craft(self) -> Craft:
        return designs.craft_behind(self.article)

    @property
    def craft_id(self) -> str:
        return articles.craft_of(self.article)

    @property
    def maker(self) -> Sheet | None:
        return self.people.get(self.article.maker)

    @property
    def bearer(self) -> Sheet | None:
        return None if self.holder.is_loot else self.holder.sheet

    @property
    def is_unsaved(self) -> bool:
        return self.article != self._untouched

    @property
    def price(self) -> Price:
        return price_of(self.article, self.session.desk.house_rules)

    def cost(self, terms: Terms) -> int:
        """A change costs what it adds to the price. What was made of scraps was never paid for."""
        if terms in ("gift", "diy"):
            return 0
        old, rules = self.original, self.session.desk.house_rules
        paid = getattr(price_of(old, rules), terms) if old and not old.diy else 0
        return max(int(getattr(self.price, terms) - paid), 0)

    def diy_count(self) -> tuple[int, int]:
        """What the maker would have in use with this item, and may have."""
        maker, old = self.maker, self.original
        if maker is None:
            return 0, 0
        sheets = (replace(sheet, name=name) for name, sheet in self.people.items())
        used = makers.diy_in_use(self.article.maker, self.craft_id, sheets)
        if old and (old.maker or self.holder.name) == self.article.maker:
            owned = articles.known_as(old) in makers.owned_among(self.people.values())
            is_counted = not self.holder.is_loot and (owned or self.slot != "machine")
            used -= makers.diy_share(old) * is_counted
        used += makers.diy_share(replace(self.article, diy=True, away=0))
        return used, makers.diy_allowance(maker, self.craft)

    def flaws(self) -> list[str]:
        found = flaws.flaws(self.article, self.maker)
        if not self.holder.is_loot:
            found += flaws.flaws_for_bearer(self.article, self.holder.sheet, self.slot, self.maker)
        used, allowed = self.diy_count()
        if self.terms == "diy" and used > allowed:
            found.append(f"{self.article.maker} can keep up {allowed} from scraps, not {used}.")
        if self.terms in ("diy", "materials") and not self.article.maker:
            found.append("Choose who makes it.")
        if self.craft_id == designs.TRINKETS and not self.article.augments:
            found.append("Choose which trinket it is.")
        return found

    def start(self, craft: str) -> None:
        """A new item, made by its holder if they know how."""
        self.slot, self.original, self.article = "", None, designs.blank(craft)
        self._make_by(self.holder.name * makers.practises(self.holder.sheet, self.craft))
        self._untouched = self.article
        self.changed.emit()
        self.turned.emit()

    def take_up(self, slot: str) -> None:
        article = self.original = articles.articles(self.holder.sheet)[slot]
        if article.diy and not article.maker and not self.holder.is_loot:
            article = replace(article, maker=self.holder.name)
        self.slot, self.article, self._untouched = slot, article, article
        self.marque = designs.top_marque(article)
        self.terms = "diy" if article.diy else self._paid_terms()
        self.changed.emit()
        self.turned.emit()

    def turn_to(self, holder: Holder) -> None:
        """A design that has been begun goes along, as a new item."""
        self.holder = holder
        if self.is_unsaved:
            self.copy()
        else:
            self.start(self.craft_id)

    def copy(self) -> None:
        self.slot, self.original, self._untouched = "", None, designs.blank(self.craft_id)
        self.choose_terms("diy" if self.article.diy else self._paid_terms())

    def follow(self, holder: Holder) -> None:
        """After anything has changed in the saga. An item that is no longer there is a new one."""
        self.holder, self.people = holder, everybody(self.session)
        theirs = articles.articles(holder.sheet)
        if self.original and theirs.get(self.slot) != self.original:
            self._find_again(theirs, self.original)
        self.changed.emit()

    def amend(self, **fields: Any) -> None:
        self.become(replace(self.article, **fields))

    def become(self, article: Article) -> None:
        """A device's name follows its design until another is typed."""
        old = self.article
        if isinstance(old, Device) and isinstance(article, Device):
            untyped = article.name == old.name == designs.usual_name(old)
            if untyped or not article.name or article.craft in articles.GUARDS:
                article = replace(article, name=designs.usual_name(article))
        self.article = article
        self.changed.emit()

    def choose_maker(self, name: str) -> None:
        self._make_by(name)
        self.changed.emit()

    def choose_terms(self, terms: Terms) -> None:
        self.terms = terms
        self.amend(diy=terms == "diy", away=self.article.away * (terms == "diy"))

    def choose_marque(self, marque: int) -> None:
        self._set_marque(marque)
        self.changed.emit()

    def toggle_augment(self, name: str, augment: Augment) -> None:
        augments = dict(self.article.augments)
        if there := next((each for each in reversed(augments) if designs.stem(each) == name), ""):
            del augments[there]
        else:
            augments = {} if self.craft_id == designs.TRINKETS else augments
            augments[self._with_choice(augment)] = designs.nearest_marque(augment, self.marque)
        self.amend(augments=augments)

    def repeat_augment(self, name: str) -> None:
        """A further copy has its number in brackets."""
        augments = self.article.augments
        names = (f"{designs.stem(name)} ({number})" for number in count(2))
        self.amend(
            augments=augments | {next(n for n in names if n not in augments): augments[name]}
        )

    def toggle_fitting(self, name: str, fitting: Augment) -> None:
        fittings = self.article.fittings
        others = tuple(each for each in fittings if designs.stem(each) != name)
        self.amend(fittings=(*others, self._with_choice(fitting)) if others == fittings else others)

    def _find_again(self, theirs: dict[str, Article], old: Article) -> None:
        moved = next((slot for slot, each in theirs.items() if each == old), "")
        there = theirs.get(self.slot)
        altered = there is not None and articles.known_as(there) == articles.known_as(old)
        self.slot = moved or self.slot * altered
        if self.is_unsaved:
            self.original = theirs.get(self.slot)
        elif self.slot:
            self.take_up(self.slot)
        else:
            self.start(self.craft_id)

    def _make_by(self, name: str) -> None:
        self.article = replace(self.article, maker=name)
        maker = self.maker
        if maker or not self.original:
            self._set_marque(makers.marque_of(maker, self.craft) if maker else 1)
        used, allowed = self.diy_count()
        from_scraps = maker and used <= allowed and not self.holder.is_loot
        self.terms = "diy" if from_scraps else self._paid_terms()
        self.article = replace(self.article, diy=self.terms == "diy")

    def _paid_terms(self) -> Terms:
        if self.holder.is_loot or self.holder.sheet.role != "adventurer":
            return "gift"
        return "materials" if self.maker else "market"

    def _set_marque(self, marque: int) -> None:
        self.marque, fitted = marque, designs.augments_on(self.article)
        augments = {name: designs.nearest_marque(each, marque) for name, each in fitted.items()}
        self.article = replace(self.article, augments=augments)
        if isinstance(self.article, Device) and self.craft_id not in articles.GUARDS:
            self.article = replace(self.article, marque=marque)

    def _with_choice(self, part: Augment) -> str:
        form = designs.form_of(self.article)
        choice = form if form in part.choices else next(iter(part.choices), "")
        return part.name + f" ({choice})" * bool(choice)
