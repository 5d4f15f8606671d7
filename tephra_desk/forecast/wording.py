"""Odds and forecasts in words."""

from tephra_desk.core.wording import percent
from tephra_desk.forecast.summary import VERDICTS, Forecast


def headline(forecast: Forecast) -> str:
    low, high = map(percent, forecast.party_wins_interval)
    stalemates = f" {percent(forecast.stalemates)} are stalemates." * bool(forecast.stalemates)
    return (
        f"The party wins {percent(forecast.party_wins)} ({low} to {high}), in "
        f"{forecast.rounds:.1f} rounds, and {forecast.reach_wounds:.1f} reach wounds.{stalemates}"
    )


def as_text(forecast: Forecast) -> str:
    fates = (
        f"{f.name}: wounds {percent(f.wounds)}, fatal effect {percent(f.fatal)}, "
        f"death {percent(f.death)}"
        for f in forecast.adventurers
    )
    harm = ", ".join(f"{name} {each:.1f}" for name, each in forecast.harm.items())
    verdict = f"{forecast.verdict}, over {forecast.fights} fights. {VERDICTS[forecast.verdict]}"
    unused = [f"Not used: {', '.join(forecast.unused)}."] * bool(forecast.unused)
    return "\n".join(
        (verdict, headline(forecast), *fates, f"Harm: {harm}.", *forecast.assumptions, *unused)
    )
