"""Cards for damage, healing, conditions and rest."""

from tephra_desk.core.wording import capital, listed
from tephra_desk.gui.alchemy.typed import Form
from tephra_desk.gui.cards.form import AMOUNT, AREA, IncompleteError, titled
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.rulesets.alchemy import commands, describe
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.fighting import arming, numbers
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.state import Combatant, Until
from tephra_desk.rulesets.alchemy.terms import ELEMENTS
from tephra_desk.rulesets.alchemy.wording import UNTIL_WORDS

EFFECT, ROUNDS = "Effect", "Rounds"
_CONDITION, _OWN = "Condition", ""


def damage(form: Form) -> commands.Damage:
    form.title("Damage to")
    targets, amount = form.targets(), form.number(AMOUNT, first=True)
    armor = form.switch(
        "Less armor", "K", default=AREA in form.values, hint="Each target's armor rating comes off."
    )
    new_armor = _new_armor(form, targets if armor else [])
    element = form.pick("Element", "E", {"": "No element"} | titled(ELEMENTS), "")
    nonlethal = form.switch("Non-lethal", "G", rare=True)
    if not armor:
        form.note = "The amount is taken whole: no armor comes off it."
    elif bare := [c.name for c in targets if not (numbers.armor(c).value or c.name in new_armor)]:
        form.note = f"No armor, so taken whole: {listed(bare)}."
    return commands.Damage(
        target=form.names(targets),
        amount=form.need(amount, "Type the damage."),
        armor=armor,
        element=element,
        nonlethal=nonlethal,
        new_armor=new_armor,
    )


def _new_armor(form: Form, targets: list[Combatant]) -> dict[str, str]:
    """A field for each, so that a choice never passes to the next target."""
    bare = sorted(filter(arming.lacks_armor, targets), key=lambda one: not one.is_adventurer)
    chosen, several = {}, len(targets) > 1
    for one in bare:
        whose, kinds = f"{one.name}: " * several, kit_of(one.sheet).content.armor
        labels = {"": f"{whose}No armor"}
        labels |= {name: f"{whose}{name} · armor {kind.rating}" for name, kind in kinds.items()}
        key, rare = "A" * (one is bare[0]), several and not one.is_adventurer
        if kind := form.pick(f"Armor for {one.name}", key, labels, "", rare=rare):
            chosen[one.name] = kind
    return chosen


def heal(form: Form) -> commands.Heal:
    form.title("Heal")
    targets, amount = form.targets(), form.number(AMOUNT, first=True)
    mana = form.switch("Mana, not Health", "W")
    return commands.Heal(
        target=form.names(targets), amount=form.need(amount, "Type the healing."), mana=mana
    )


def condition(form: Form) -> commands.Status:
    """A number typed after the name is its rounds."""
    form.title("Condition for")
    targets = form.targets()
    typed = form.text("Find", "a condition, or a name of your own", first=True)
    words = typed.rstrip("0123456789 ")
    numbers = typed[len(words) :].split()
    known = (kit_of(targets[0].sheet).content if targets else book()).conditions
    labels: dict[str | None, str] = dict(
        best_matches(words, {name: name for name in sorted(known)}, loosely=True).items()
    )
    labels |= {_OWN: f"Home-made: {words}"} if words else {}
    if form.values.get("searched", "") != words:
        form.values.pop(_CONDITION, None)
        form.values["searched"] = words
    hints: dict[str | None, str] = {name: rule.summary for name, rule in known.items()}
    first = next(iter(labels)) if words else None
    chosen = form.options(_CONDITION, labels, first, hints=hints, numbered=False)
    name = form.need(
        chosen, "Type its first letters, or click one. A number after them is its rounds."
    )
    form.note = known[name].summary if name else "A reminder, which changes no number."
    form.alternative = ("For one round", {ROUNDS: "1"})
    rounds = form.number(ROUNDS, default=int(numbers[0]) if numbers else None)
    ends = {until: capital(words) for until, words in UNTIL_WORDS.items()}
    until: Until = "ended" if rounds else form.pick("Lasts", "U", ends, "ended")
    return commands.Status(
        target=form.names(targets),
        name=name or capital(words),
        rounds=rounds or None,
        until=until,
        homemade=not name,
    )


def clear(form: Form) -> commands.Clear:
    form.title("End a condition of")
    targets = form.targets()
    names = form.names(targets)
    effects = {effect.name: effect for one in targets for effect in describe.shown_effects(one)}
    if not effects:
        raise IncompleteError(f"{listed(names)} {'have' if names[1:] else 'has'} no condition.")
    labels = {name: describe.effect_chip(effect) for name, effect in effects.items()}
    name = form.options(EFFECT, labels, next(iter(labels)))
    form.note = effects[name].rule.summary
    return commands.Clear(target=names, name=name)


def breather(form: Form) -> commands.Breather:
    form.title("A breather for everyone")
    return commands.Breather()


def rest(form: Form) -> commands.Rest:
    form.title("Rest for everyone")
    days = form.number("Nights", default=1, first=True)
    hours = form.number("Or hours", "H")
    form.note = "A few hours bring back only mana."
    return commands.Rest(days=days or 1, hours=hours or 0)
