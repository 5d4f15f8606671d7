"""Odds and forecasts in words."""

from tephra_desk.core.wording import few, listed, percent
from tephra_desk.forecast.balancing import Proposal
from tephra_desk.forecast.summary import VERDICTS, Fate, Forecast, fatal_beyond_the_aim
from tephra_desk.rulesets.tephra.sheet import Sheet

_MOST_NAMED = 5
_WORTH_A_WARNING = 0.1


def meaning(forecast: Forecast) -> str:
    """Even the book's aim can be fatal for one adventurer, so the worst risk goes with it."""
    standing = (fate for fate in forecast.adventurers if not fate.already_down)
    worst = max(standing, key=lambda fate: fate.fatal + fate.death, default=None)
    if worst is None or worst.fatal + worst.death < _WORTH_A_WARNING:
        return VERDICTS[forecast.verdict]
    return (
        f"{VERDICTS[forecast.verdict]} {worst.name} takes a fatal effect in "
        f"{percent(worst.fatal)} of fights, and dies in {percent(worst.death)}."
    )


def headline(forecast: Forecast) -> str:
    if not (names := forecast.only_named):
        return outlook(forecast)
    have = "has only a name, and fights" if len(names) == 1 else "have only names, and fight"
    return f"{outlook(forecast)} {listed(names)} {have} unarmed, with {Sheet('').hp} HP."


def proposed(proposal: Proposal) -> str:
    verdict = proposal.forecast.verdict.lower()
    nearest = f"still {verdict}, but the nearest found" if proposal.falls_short else verdict
    why = _danger(proposal.forecast) * proposal.falls_short
    return f"{proposal.words}: {nearest}.{why} {outlook(proposal.forecast)}"


def before_balancing(forecast: Forecast) -> str:
    if not (names := forecast.only_named):
        return ""
    return (
        f"Give {few(names, _MOST_NAMED)} weapons and numbers first, under Prep > Party: "
        "until then, balancing makes the foes too weak."
    )


def _danger(forecast: Forecast) -> str:
    """What the outlook leaves out of the reasons for a verdict."""
    fates = forecast.adventurers
    if forecast.verdict == "Deadly" and (deaths := sum(fate.death for fate in fates)):
        return f" On average {deaths:.1f} die."
    if forecast.verdict == "Hard" and fatal_beyond_the_aim(fates) > 0:
        return f" Too many take a fatal effect: {sum(fate.fatal for fate in fates):.1f} on average."
    return ""


def already_down(fate: Fate) -> str:
    return "already down" + f", and dies in {percent(fate.death)} of fights" * bool(fate.death)


def outlook(forecast: Forecast) -> str:
    low, high = map(percent, forecast.party_wins_interval)
    stalemates = f" {percent(forecast.stalemates)} are stalemates." * bool(forecast.stalemates)
    return (
        f"The party wins {percent(forecast.party_wins)} ({low} to {high}), in "
        f"{forecast.rounds:.1f} rounds, and {forecast.reach_wounds:.1f} reach wounds.{stalemates}"
    )


def as_text(forecast: Forecast) -> str:
    fates = (
        f"{f.name}: {already_down(f)}"
        if f.already_down
        else f"{f.name}: wounds {percent(f.wounds)}, fatal effect {percent(f.fatal)}, "
        f"death {percent(f.death)}"
        for f in forecast.adventurers
    )
    harm = ", ".join(f"{name} {each:.1f}" for name, each in forecast.harm.items())
    verdict = f"{forecast.verdict}, over {forecast.fights} fights. {meaning(forecast)}"
    unused = [f"Not used: {', '.join(forecast.unused)}."] * bool(forecast.unused)
    return "\n".join(
        (verdict, headline(forecast), *fates, f"Harm: {harm}.", *forecast.assumptions, *unused)
    )
