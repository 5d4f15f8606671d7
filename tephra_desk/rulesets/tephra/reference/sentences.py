"""What a rule does, said in sentences."""

from tephra_desk.core.modifiers import plain, signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import UNTIL_WORDS
from tephra_desk.rulesets.tephra.proofreading import VALUES
from tephra_desk.rulesets.tephra.reference import words
from tephra_desk.rulesets.tephra.reference.condition_words import condition_words
from tephra_desk.rulesets.tephra.reference.words import quantity_words, trigger_words, word
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    AddStatus,
    Alter,
    Dice,
    EndStatus,
    Flag,
    Formula,
    Grant,
    Ignore,
    Modify,
    Note,
    Push,
    Resource,
    Standing,
    StatusRule,
    Step,
    Strike,
    Value,
    Verb,
)


def ability_sentences(ability: Ability) -> str:
    said = [_opening(ability), _rolls(ability)]
    said += [_sentence(verb, ability) for verb in ability.effects]
    said += [f"{part.name}: {ability_sentences(part)}" for part in ability.parts]
    return " ".join(filter(None, said))


def status_sentences(rule: StatusRule) -> str:
    lasts = f"for {counted(rule.turns, 'turn')}" if rule.turns else UNTIL_WORDS[rule.until]
    paid = f", or until {value_words(rule.ap_to_end)} AP are spent on it" * bool(rule.ap_to_end)
    said = (_sentence(verb, Ability(name=rule.name)) for verb in rule.effects)
    return " ".join((*said, f"It lasts {lasts}{paid}."))


def value_words(value: Value, *, sign: bool = False) -> str:
    shown = signed if sign else plain
    if isinstance(value, int):
        return shown(value)
    if isinstance(value, tuple):
        return f"{'/'.join(map(shown, value))} (by tier)"
    if isinstance(value, Formula):
        each = f"every {value.per}" if value.per > 1 else "each point"
        found = f"{shown(value.times)} for {each} of {quantity_words(value.of)}"
        found = f"{shown(value.base)}, and {found}" if value.base else found
        return f"({found}{'' if value.most is None else f', at most {value_words(value.most)}'})"
    return f"{'+' * sign}({quantity_words(value)})"


def _opening(ability: Ability) -> str:
    cost = ability.cost
    moment = trigger_words(ability.on, ability.whose, ability.within)
    opening = {
        "passive": "",
        "stance": f"A stance, entered for {cost or 1} AP",
        "attack-option": f"Added to an attack for {cost} AP more",
        "action": f"An action for {cost} AP{', even out of turn' * ability.reflexive}",
        "reaction": f"A reflex for {cost} AP, {moment}",
    }[ability.activation]
    if not opening:
        return ""
    if ability.activation == "stance" and ability.target == "one":
        opening += ", that marks somebody"
    if ability.within and ability.activation != "reaction":
        opening += f", reaching {ability.within} feet"
    if ability.most:
        opening += f", on at most {value_words(ability.most)}"
    return f"{opening}{_provided(ability.when)}{_so_often(ability.per_turn)}."


def _rolls(ability: Ability) -> str:
    rolled = f"You roll {ability.skill} for the tier." * bool(ability.skill)
    if not ability.resist:
        return rolled * (any(map(goes_by_tier, ability.effects)) or not ability.effects)
    resist = f"The opponent's {listed(ability.resist, 'or')} roll"
    if not ability.skill:
        return f"{resist} stops it at tier 2."
    result = "lowers the tier" if ability.tiers_down else "stops it by beating yours"
    return f"{rolled} {resist} {result}."


def goes_by_tier(verb: Verb) -> bool:
    values = [getattr(verb, name, 0) for name in VALUES]
    names = [value.of if isinstance(value, Formula) else value for value in values]
    if isinstance(verb, AddStatus) and not verb.tier:
        status = verb.own or book().statuses.get(verb.add)
        names += ["tier"] * (status is None or "tier" in status.takes)
    return bool(verb.tiers) or "tier" in names or any(isinstance(each, tuple) for each in names)


def _sentence(verb: Verb, holder: Ability) -> str:
    stands = isinstance(verb, Standing)
    whom = words.RECIPIENTS[verb.to or holder.target]
    if stands and holder.activation in ("passive", "stance"):
        whom = words.WHOSE[verb.whose]
    timed = verb.on != "always"
    if verb.within and (stands or not timed or verb.whose == "own"):
        whom += f" within {verb.within} feet"
    moment = f"{trigger_words(verb.on, verb.whose, verb.within)}: " * timed
    if not (timed or stands) and holder.activation == "attack-option":
        moment = "on a hit: "
    tiers = f" at tier {listed(map(str, verb.tiers), 'or')}" * bool(verb.tiers)
    despite = ", resisted or not" * bool(holder.resist and not verb.resisted)
    limits = f"{tiers}{_provided(verb.when)}{_so_often(verb.per_turn)}{despite}"
    deed = _standing(verb, whom) if isinstance(verb, Standing) else _deed(verb, whom)
    return capital(f"{moment}{deed}{limits}.").replace(".”.", ".”").replace("….", "…")


def _standing(verb: Standing, whom: str) -> str:
    of = "" if whom == "you" else f" for {whom}"
    match verb:
        case Modify():
            return _modify(verb) + of + f", when {verb.only_if}" * bool(verb.only_if)
        case Dice():
            return f"on {_stats(verb.stats)}{of}, {_dice(verb)}"
        case Ignore():
            what = listed(word(words.IGNORED, each) for each in verb.what)
            return f"ignore {what or '…'} on {_stats(verb.stats)}{of}"
        case Flag():
            return words.said_of(whom, "{} [are|is] ") + word(words.FLAGS, verb.name)
        case Grant():
            return f"{whom} may try to {word(words.GRANTS, verb.action)}"


def _modify(verb: Modify) -> str:
    stats, by = _stats(verb.stats), value_words(verb.by, sign=True)
    if verb.instead:
        return f"{by} in place of {stats}{', if that is better' * (verb.instead == 'if-better')}"
    shaped = verb.scale or verb.cap is not None
    changes = [f"{by} to {stats}"] * bool(verb.by or not shaped)
    changes += [f"{verb.scale} {stats}"] * bool(verb.scale)
    return listed(changes + [f"{stats} at most {verb.cap}"] * (verb.cap is not None))


def _dice(verb: Dice) -> str:
    changes = {
        f"the die counts as {verb.face}": verb.face,
        f"the best of {value_words(verb.best_of)} dice counts": verb.best_of,
        f"the worst of {value_words(verb.worst_of)} dice counts": verb.worst_of,
        f"{listed(map(str, verb.again), 'or')} rolls again like a 12": verb.again,
        "a 1 keeps its bonuses": verb.no_fumble,
    }
    return listed(change for change, holds in changes.items() if holds) or "nothing changes"


def _deed(verb: Verb, whom: str) -> str:
    match verb:
        case AddStatus():
            return _add_status(verb, whom)
        case EndStatus():
            what = f"{words.status_words(verb.status)} on {whom}" if verb.status else "this"
            return f"lower {what} by {value_words(verb.amount)}" if verb.amount else f"end {what}"
        case Resource():
            return f"{value_words(verb.by)} {word(words.CHANGES, verb.change)} to {whom}"
        case Strike():
            cost = "its usual cost" if verb.cost == "weapon" else f"{verb.cost} AP"
            how = "" if verb.weapon == "any" else f" ({verb.weapon})"
            return f"{verb.kind} {whom}{f' in the {verb.at}' * bool(verb.at)}{how} for {cost}"
        case Alter():
            return word(words.ALTERATIONS, verb.what) + f": {value_words(verb.by)}" * bool(verb.by)
        case Push():
            return f"push {whom} back {value_words(verb.feet)} feet"
        case Step():
            return f"{whom} may move {value_words(verb.feet)} feet for free"
        case Note():
            return f"the log says of {whom}, “{verb.text.replace('{}', value_words(verb.by))}”"
    return "a rule of the desk's own applies"


def _add_status(verb: AddStatus, whom: str) -> str:
    said = f"put {words.status_words(verb.add)}"
    said += f" {value_words(verb.amount)}" * bool(verb.amount)
    said += f" at tier {value_words(verb.tier)}" * bool(verb.tier)
    said += f" on {whom}"
    if verb.damage_per_turn:
        return f"{said}, a turn for each {verb.damage_per_turn} damage"
    return said + f" for {value_words(verb.turns)} turn{'s' * (verb.turns != 1)}" * bool(verb.turns)


def _stats(stats: tuple[str, ...]) -> str:
    return listed(word(words.STATS, stat) for stat in stats) or "…"


def _provided(conditions: tuple[str, ...]) -> str:
    several = len(conditions) > 1
    said = ("either " * (several and " | " in text) + condition_words(text) for text in conditions)
    return f", if {listed(said)}" * bool(conditions)


def _so_often(per_turn: Value) -> str:
    times = "once" if per_turn == 1 else f"{value_words(per_turn)} times"
    return f", {times} a turn" * bool(per_turn)
