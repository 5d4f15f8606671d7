"""The command line's verbs. Each imports only what it needs."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from tephra_desk import __version__
from tephra_desk.core.errors import BadInputError
from tephra_desk.paths import PROGRAM

Opener = Callable[[Path | None], int]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: {message} (see {self.prog} --help)\n")


def carry_out(words: list[str], open_window: Opener) -> int:
    parser, verbs = _parser(open_window)
    if not (words[0] in verbs or words[0].startswith("-")):
        if not (Path(words[0]).suffix or Path(words[0]).exists()):
            parser.error(f"{words[0]!r} is no verb and no saga")
        words = ["open", *words]
    options = parser.parse_args(words)
    status: int = options.run(options)
    return status


def _parser(open_window: Opener) -> tuple[argparse.ArgumentParser, list[str]]:
    parser = _Parser(prog=PROGRAM, description="A narrator's desk for Tephra and Age of Alchemy.")
    parser.add_argument("--version", action="version", version=f"Tephra Desk {__version__}")
    verbs = parser.add_subparsers(required=True, metavar="VERB")

    verb = verbs.add_parser("open", help="open the window (the default; the verb may be left out)")
    verb.add_argument("saga", nargs="?", type=Path, metavar="SAGA")
    verb.set_defaults(run=lambda options: open_window(options.saga))

    verb = verbs.add_parser("replay", help="play a fight script and print its log")
    verb.add_argument("script", type=Path, metavar="SCRIPT")
    verb.add_argument("--json", action="store_true", help="print the state after each step")
    verb.add_argument("--saga", type=Path, metavar="FILE", help="keep the result in a new saga")
    verb.set_defaults(run=_replay)

    verb = verbs.add_parser("check", help="verify a saga")
    verb.add_argument("saga", type=Path, metavar="SAGA")
    verb.set_defaults(run=_check)

    verb = verbs.add_parser("export", help="print a whole saga as JSON")
    verb.add_argument("saga", type=Path, metavar="SAGA")
    verb.set_defaults(run=_export)

    verb = verbs.add_parser("import", help="read stat blocks, and list them or add them to a saga")
    verb.add_argument("file", type=Path, metavar="FILE")
    verb.add_argument("--into", type=Path, metavar="SAGA")
    verb.add_argument("--json", action="store_true", help="print them with a fight script's keys")
    verb.set_defaults(run=_import)

    verb = verbs.add_parser("catalog", help="list the rules and content that ship with the desk")
    verb.add_argument("words", nargs="*", metavar="WORD", help="list only what these words find")
    verb.add_argument("--json", action="store_true", help="print every entry in full")
    verb.add_argument("--ruleset", help="only this game: tephra or age-of-alchemy")
    verb.set_defaults(run=_catalog)

    verb = verbs.add_parser("odds", help="work out the chances of a script's last attack")
    verb.add_argument("script", type=Path, metavar="SCRIPT")
    verb.add_argument("--json", action="store_true")
    verb.set_defaults(run=_odds)

    verb = verbs.add_parser("forecast", help="fight out a script's combatants many times")
    verb.add_argument("script", type=Path, metavar="SCRIPT")
    verb.add_argument("--fights", type=int, default=1000, metavar="N")
    verb.add_argument("--seed", type=int, default=1, metavar="S")
    verb.add_argument("--json", action="store_true")
    verb.set_defaults(run=_forecast)

    verb = verbs.add_parser("self-test", help="play a fight, reopen it and paint the window")
    verb.set_defaults(run=_self_test)
    return parser, list(verbs.choices)


def _replay(options: argparse.Namespace) -> int:
    import json

    from tephra_desk.exchange.replay import play
    from tephra_desk.exchange.script import read_script

    try:
        script = read_script(options.script)
        if not (script.steps or script.combatants):
            raise BadInputError("it has no combatants and no steps")
        results = play(script, keep_as=options.saga)
    except BadInputError as error:
        raise BadInputError(f"{options.script.name}: {error}") from error
    if options.json:
        print(json.dumps([result.as_json() for result in results], indent=1))
    else:
        print(*(line for result in results for line in result.log), sep="\n")
    return 0


def _check(options: argparse.Namespace) -> int:
    from tephra_desk.core.wording import counted
    from tephra_desk.exchange.inspection import check_saga
    from tephra_desk.saga.opening import looking_at

    with looking_at(options.saga) as saga:
        fights, steps = check_saga(saga)
    print(f"{options.saga.name} is whole: {counted(fights, 'fight')}, {counted(steps, 'step')}.")
    return 0


def _export(options: argparse.Namespace) -> int:
    from tephra_desk.exchange.saga_json import export_saga
    from tephra_desk.saga.opening import looking_at

    with looking_at(options.saga) as saga:
        print(export_saga(saga))
    return 0


def _import(options: argparse.Namespace) -> int:
    """A file with a bad row is refused whole: nobody is there to look at a preview."""
    import json
    from contextlib import closing

    from tephra_desk.exchange.tephra.imports.arrival import fitted, importing
    from tephra_desk.exchange.tephra.imports.sources import as_script_table, read_file
    from tephra_desk.prep.campaign import Campaign
    from tephra_desk.prep.library import Shelf

    try:
        reading = read_file(options.file)
        if reading.problems:
            more = f" (and {len(reading.problems) - 1} more)" * (len(reading.problems) > 1)
            raise BadInputError(reading.problems[0] + more)
    except BadInputError as error:
        raise BadInputError(f"{options.file.name}: {error}") from error
    told = [f"{found.sheet.name} ({found.sheet.role})" for found in reading.found]
    if options.into:
        from tephra_desk.gui.saga_lock import holding_alone

        with holding_alone(options.into), closing(Campaign.open(options.into)) as desk:
            if desk.rules.id != "tephra":
                raise BadInputError(f"{options.into.name}: only a Tephra saga takes imports")
            desk.go_to(Shelf(desk.documents, ""))
            chore = importing(desk.documents, reading)
            reading = fitted(desk.documents, reading)
            desk.commit(chore)
        told += map(str, chore.log)
    unread = [f"{f.sheet.name}: {part}" for f in reading.found for part in f.unread]
    for part in (*reading.unread, *unread):
        print(f"{PROGRAM}: to check: {part}", file=sys.stderr)
    tables = [as_script_table(found.sheet) for found in reading.found]
    print(json.dumps(tables, indent=1) if options.json else "\n".join(told))
    return 0


def _catalog(options: argparse.Namespace) -> int:
    import json

    from tephra_desk.prep.games import GAMES, game_of
    from tephra_desk.table.entry import as_json, as_text
    from tephra_desk.table.index import Index, best_first

    typed, rulesets = " ".join(options.words), [options.ruleset] if options.ruleset else GAMES
    every = [entry for ruleset in rulesets for entry in game_of(ruleset).catalog()]
    found = best_first(typed, [Index(every)]) if typed else every
    if not found:
        raise BadInputError(f"nothing in the catalog has the words {typed!r}")
    if options.json:
        print(json.dumps([as_json(entry) for entry in found], indent=1))
    else:
        print(*(f"{as_text(e)}\n    Game: {GAMES[e.ruleset].title}" for e in found), sep="\n\n")
    return 0


def _odds(options: argparse.Namespace) -> int:
    from tephra_desk.exchange.tephra.chances import odds_in

    return _print_about_script(options, odds_in, str)


def _forecast(options: argparse.Namespace) -> int:
    from tephra_desk.exchange.tephra.chances import forecast_of
    from tephra_desk.forecast.wording import as_text

    return _print_about_script(
        options, lambda script: forecast_of(script, options.fights, options.seed), as_text
    )


def _print_about_script(
    options: argparse.Namespace, work_out: Callable[[Any], Any], in_words: Callable[[Any], str]
) -> int:
    import json

    import msgspec

    from tephra_desk.exchange.script import read_script

    try:
        found = work_out(read_script(options.script))
    except BadInputError as error:
        raise BadInputError(f"{options.script.name}: {error}") from error
    print(json.dumps(msgspec.to_builtins(found), indent=1) if options.json else in_words(found))
    return 0


def _self_test(_options: argparse.Namespace) -> int:
    from tephra_desk.gui.tephra.self_test import self_test

    print(self_test())
    return 0
