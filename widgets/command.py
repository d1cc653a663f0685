"""The `gamecore` command."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path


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

    about = "compile the games now, so that no lesson waits for it"
    commands.add_parser("compile", help=about, description=about).set_defaults(run=_compile)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    passed_on: list[str] = []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        first = next((at for at, word in enumerate(words) if word.startswith("-")), len(words))
        words, passed_on = words[:first], words[first:]
    options = parser().parse_args(words, Namespace(passed_on=passed_on))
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
