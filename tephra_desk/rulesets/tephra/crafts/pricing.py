"""What an item costs to buy, and to build (pp. 162-163). Sums are in dukes."""

from collections.abc import Iterator

from msgspec import Struct

from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import designs
from tephra_desk.rulesets.tephra.crafts.articles import ARMOR, SHIELDS, craft_of
from tephra_desk.rulesets.tephra.crafts.content import Augment, Craft
from tephra_desk.rulesets.tephra.crafts.made import SHODDY, Device
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.reference.notes import notes
from tephra_desk.rulesets.tephra.rewards import COINS
from tephra_desk.rulesets.tephra.sheet import Article, Weapon

PRINCE = COINS["prince"]
_TO_THE_NEXT_MARQUE = 5  # Materials cost what the marque below does.
# In princes: the lighter and the heavier of each (p. 181).
_VARIANT_PRICES = {"polearm": (5, 12), "flexible": (1, 4)}
_OPTION_PRICES = {"Superior Brainworks": 10_000, "Heroic Brainworks": 50_000, "Personality": 5000}
_RESPLENDENT = 50


class Price(Struct, frozen=True):
    parts: dict[str, int]  # Of one, on the market.
    rarity: int = 0  # What a seller adds for a prototype.
    count: int = 1

    @property
    def market(self) -> int:
        return (sum(self.parts.values()) + self.rarity) * self.count

    @property
    def materials(self) -> int:
        return -(-sum(self.parts.values()) * self.count // _TO_THE_NEXT_MARQUE)


def price_of(article: Article, house_rules: HouseRules) -> Price:
    """Doses that have been used up are worth nothing."""
    craft, base = designs.craft_behind(article), _base_price(article)
    by_size = not any(craft.price) and designs.form_of(article)
    parts = {capital(by_size or "unaugmented"): base}
    parts |= {name: _OPTION_PRICES.get(name, 0) * PRINCE for name in designs.options_on(article)}
    for name, augment in designs.augments_on(article).items():
        parts[name] = augment_price(augment, craft, article.augments[name])
    rarity = sum(parts[name] for name in _in_extra_slots(article, parts))
    parts |= {name: fitting_price(name, article, house_rules) for name in article.fittings}
    count = (
        (article.left if craft.consumed else article.count) if isinstance(article, Device) else 1
    )
    return Price({name: dukes for name, dukes in parts.items() if dukes}, rarity, count)


def augment_price(augment: Augment, craft: Craft, marque: int) -> int:
    if augment.price:
        return augment.price[marque - 1] * PRINCE
    steps = (augment.priced_as or marque) - 1
    return craft.augment_price * PRINCE * int(_TO_THE_NEXT_MARQUE**steps)


def fitting_price(name: str, article: Article, house_rules: HouseRules) -> int:
    """What it adds to the price. The page prices three; the rest are the saga's defaults."""
    base, choice = _base_price(article), designs.choice_in(name)
    if designs.stem(name) == "Combination":
        return base + 2 * _listed("weapon", choice)
    if name == SHODDY:
        return base * house_rules.shoddy_percent // 100 - base
    if name == "Mechanical Motion":
        return base * 9
    if choice.lower() == "resplendent":
        return _RESPLENDENT * PRINCE
    if (fitting := book().fittings.get(designs.stem(name))) and fitting.price:
        return fitting.price[0] * PRINCE
    on_weapon = isinstance(article, Weapon)
    usual = house_rules.weapon_fitting_price if on_weapon else house_rules.armor_fitting_price
    return usual * PRINCE


def _base_price(article: Article) -> int:
    if isinstance(article, Weapon):
        heavier = "heavy" in article.kind
        special = (_VARIANT_PRICES[v][heavier] for v in article.variants if v in _VARIANT_PRICES)
        return max(special, default=0) * PRINCE or _listed("weapon", article.kind)
    if section := {ARMOR: "armor", SHIELDS: "deflector"}.get(craft_of(article)):
        return _listed(section, article.form)
    craft = designs.craft_behind(article)
    return (craft.price[article.marque - 1] + craft.forms.get(article.form, 0)) * PRINCE


def _listed(section: str, key: str) -> int:
    note = notes()[section].get(key)
    return (note.price or 0) if note else 0


def _in_extra_slots(article: Article, prices: dict[str, int]) -> Iterator[str]:
    """A prototype's last two slots sell at double; the cheapest augments are put there."""
    over = min(designs.slots_taken(article) - designs.usual_slots(article), designs.BETA_SLOTS)
    fitted = designs.augments_on(article)
    for name in sorted(fitted, key=prices.__getitem__) if article.grade == "prototype" else ():
        if over > 0 and fitted[name].slots:
            over -= fitted[name].slots
            yield name
