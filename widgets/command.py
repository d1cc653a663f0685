"""The `gamecore` command."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from gamecore.game import Game


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="gamecore", description="Lessons in deciding under chance.")
    top.add_argument("--version", action="version", version=f"gamecore {version('gamecore')}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    about = "copy the lessons to a folder of your own and open JupyterLab on the first"
    lab = commands.add_parser(
        "lab",
        help=about,
        description=about,
        epilog="Further flags, after the folder, go to JupyterLab.",
    )
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("~/gamecore-lessons"),
        help="default: %(default)s",
    )
    lab.set_defaults(run=_lab)

    about = "measure a game or a variant, and print the main findings"
    measure = commands.add_parser("balance", help=about, description=about)
    _rule_set(measure)
    measure.add_argument("--compare", action="store_true", help="set it beside the usual rules")
    measure.add_argument("--bot", default="standard", help="who plays (default: %(default)s)")
    measure.add_argument("--games", type=int, help="how many to play")
    measure.add_argument("--effort", type=float, default=1, help="scales the time that it takes")
    measure.add_argument("--seed", type=int, default=0)
    measure.add_argument("--workers", type=int, help="cores to use (default: all)")
    measure.add_argument("--html", type=Path, metavar="FILE", help="write the whole report")
    measure.add_argument("--csv", type=Path, metavar="FILE", help="write its tables")
    measure.set_defaults(run=_balance)

    about = "write cards and a rules summary as a page to print from a browser"
    paper = commands.add_parser("print", help=about, description=about)
    _rule_set(paper)
    paper.add_argument("file", type=Path, help="the HTML file to write")
    paper.add_argument("--paper", default="A4", help="A4 or Letter (default: %(default)s)")
    paper.set_defaults(run=_print)

    about = "compile the games now, so that no lesson waits for it"
    commands.add_parser("compile", help=about, description=about).set_defaults(run=_compile)
    return top


def _rule_set(command: ArgumentParser) -> None:
    command.add_argument("variant", help="a game's name, or a TOML file with a variant")
    command.add_argument("--players", type=int)
    command.add_argument("--overwrite", action="store_true", help="replace files that exist")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    passed_on: list[str] = []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        first = next((at for at, word in enumerate(words) if word.startswith("-")), len(words))
        words, passed_on = words[:first], words[first:]
    options = parser().parse_args(words, Namespace(passed_on=passed_on))
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console has no minus sign
    try:
        return int(options.run(options))
    except (ValueError, OSError) as error:
        print(f"gamecore: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _lab(options: Namespace) -> int:
    from widgets.lab import copy_lessons, lab_command, serve

    folder = options.folder.expanduser().resolve()
    for line in [*copy_lessons(folder), f"Your lessons are in {folder}"]:
        print(line, flush=True)
    return serve(lab_command(folder, options.passed_on))


def _rules(options: Namespace, *outputs: Path | None) -> Game[Any]:
    """The rule set asked for. A file that could not be written is refused before the long part."""
    from gamecore.games import make_game
    from gamecore.variants import load_variant

    for path in filter(None, outputs):
        if path.exists() and not options.overwrite:
            raise ValueError(f"{path} exists already: add --overwrite to replace it.")
        if not path.parent.is_dir():
            raise ValueError(f"There is no folder {path.parent}.")
    is_file = Path(options.variant).is_file() or Path(options.variant).suffix
    return make_game(
        load_variant(options.variant) if is_file else options.variant, options.players, {}
    )


def _balance(options: Namespace) -> int:
    from gamecore import balance, compare
    from widgets import show

    game = _rules(options, options.html, options.csv)
    terms = {name: getattr(options, name) for name in ("bot", "games", "effort", "seed", "workers")}
    if options.compare:
        report = compare(type(game), game.players, {}, game, **terms)
    else:
        report = balance(game, **terms)
    print(report)
    if options.html:
        show(report).save(options.html, overwrite=options.overwrite)
    if options.csv:
        report.to_csv(options.csv, overwrite=options.overwrite)
    return 0


def _print(options: Namespace) -> int:
    from widgets import printable

    sheets = printable(_rules(options, options.file), paper=options.paper)
    sheets.save(options.file, overwrite=options.overwrite)
    print(f"Wrote {options.file}. Open it in a browser, and print it at 100%.")
    return 0


def _compile(_: Namespace) -> int:
    from gamecore.games import NAMES, make_game
    from gamecore.kernel import fast_kernel

    for name in NAMES:
        kernel = fast_kernel(make_game(name, None, {}))
        if kernel is None:
            raise ValueError("Numba cannot be imported, so the games run uncompiled.")
        kernel.warm()
        print(f"{kernel.game.title} is ready.", flush=True)
    return 0
