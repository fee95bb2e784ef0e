"""The `authbook` command. It loads the heavy libraries only once the arguments have been accepted."""

import argparse
import io
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from authbook import runtime
from authbook.errors import InputError, RunError
from authbook.settings import catalog, parameters
from authbook.settings.study import PROFILES


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe's encoding lacks most characters
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    # argparse hands back the name=value pairs that follow an option.
    options, late = parser.parse_known_args(arguments)
    if late and ("assignments" not in options or any(word.startswith("-") for word in late)):
        options.parser.error(f"unrecognized arguments: {' '.join(late)}")
    options.assignments = [*getattr(options, "assignments", []), *late]
    try:
        print(options.command(options))
    except BrokenPipeError:  # the output went to something like `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, RunError, OSError) as error:
        print(f"authbook: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print("authbook: stopped. Finished fits are kept, so the same command resumes.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="authbook", description="Rerun two smartphone-authentication papers.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    machine = argparse.ArgumentParser(add_help=False)
    machine.add_argument("--data", metavar="DIR", help="data folder (default: AUTHBOOK_DATA, else the cache)")
    machine.add_argument("--jobs", metavar="N", help="fits to run at once (default: one for each core)")
    machine.add_argument("--scheduler", metavar="ADDRESS", help="run the fits on this Dask cluster")

    build = commands.add_parser("build", parents=[machine], help="run every notebook and render the book")
    build.add_argument("--profile", choices=PROFILES, default="recorded", help="which run to show (default: recorded)")
    build.add_argument("--out", type=Path, default="book/_build", metavar="DIR", help="default: %(default)s")
    build.set_defaults(command=_build, parser=build)

    record = commands.add_parser("record", parents=[machine], help="compute one part at paper size, as the record")
    record.add_argument("part", choices=catalog.recorded_parts())
    record.set_defaults(command=_record, parser=record)

    listing = commands.add_parser("list", help="list the notebooks, or one notebook's parameters")
    listing.add_argument("notebook", nargs="?")
    listing.set_defaults(command=_list, parser=listing)

    run = commands.add_parser("run", parents=[machine], help="run one notebook with new parameters")
    run.add_argument(
        "--profile",
        choices=PROFILES,
        help="default: quick, a smaller run than the book's; the leaderboard's is recorded",
    )
    run.add_argument("notebook", help="such as motion/table_7")
    run.add_argument("assignments", nargs="*", default=[], metavar="name=value", help="see: authbook list NOTEBOOK")
    run.add_argument("--out", type=Path, metavar="DIR", help="default: a new folder under runs/")
    run.set_defaults(command=_run, parser=run)

    read = commands.add_parser("read", help="show what is understood of your own files, before any training")
    read.add_argument("notebook", help="own/keystrokes or own/motion")
    read.add_argument("assignments", nargs="*", default=[], metavar="name=value", help="data=FILE, and any others")
    read.add_argument("--out", type=Path, metavar="FILE.csv", help="write the tidy table")
    read.set_defaults(command=_read, parser=read)
    return parser


def _configure(options: argparse.Namespace) -> None:
    if options.data:
        if Path(options.data).is_file():
            raise InputError(f"--data names the folder that holds the data sets, but {options.data} is a file.")
        os.environ["AUTHBOOK_DATA"] = options.data
    if options.jobs:
        os.environ["AUTHBOOK_JOBS"] = options.jobs
    if options.scheduler:
        os.environ["AUTHBOOK_SCHEDULER"] = options.scheduler
    runtime.jobs()
    runtime.scheduler()


def _build(options: argparse.Namespace) -> str:
    _configure(options)
    from authbook.publish.book import build

    return build(options.profile, options.out)


def _record(options: argparse.Namespace) -> str:
    _configure(options)
    from authbook.publish.record import record

    return record(options.part)


def _list(options: argparse.Namespace) -> str:
    if not options.notebook:
        return "\n".join(f"{notebook.name:<23} {notebook.title}" for notebook in catalog.notebooks())
    notebook = catalog.find(options.notebook)
    lines = [notebook.title, ""]
    for name, (default, meaning) in notebook.parameters.items():
        lines.append(f"  {f'{name}={parameters.as_typed(default)}':<28} {meaning}")
        if default is None and name in notebook.sizes("quick"):
            by_profile = (f"{p} {parameters.as_typed(notebook.sizes(p)[name])}" for p in PROFILES[:3])
            lines.append(f"  {'':<28} ({'; '.join(by_profile)})")
    return "\n".join(lines)


def _given(options: argparse.Namespace) -> dict[str, str]:
    given = {"profile": options.profile} if getattr(options, "profile", None) else {}
    for assignment in options.assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"Write parameters as name=value, with commas in a list. {assignment!r} has no '='.")
        if given.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice, as {given[name]} and as {value}.")
    return given


def _read(options: argparse.Namespace) -> str:
    notebook = catalog.find(options.notebook)
    values = parameters.check(notebook, _given(options)) if notebook.part == "own" else {}
    if not values.get("data"):
        raise InputError("Give own/keystrokes or own/motion, and your file or folder as data=.")
    from authbook.publish.reading import read

    return read(notebook, values, options.out)


def _run(options: argparse.Namespace) -> str:
    notebook = catalog.find(options.notebook)
    values = parameters.check(notebook, {"profile": notebook.parameters["profile"].default} | _given(options))
    quick, full = (parameters.resolve(notebook, values | more) for more in ({}, {"profile": "paper"}))
    _configure(options)
    if values["profile"] == "quick" and any(quick[name] != full[name] for name in quick if name != "profile"):
        shown = ", or --profile recorded to draw the book's results at once" if notebook.study.recorded else ""
        print(f"This is the smaller, quick run. Add --profile paper to compute the full-size one{shown}.", flush=True)
    from authbook.publish.single import run

    new_folder = Path("runs", f"{notebook.name.replace('/', '-')}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")
    return run(notebook, values, options.out or new_folder)
