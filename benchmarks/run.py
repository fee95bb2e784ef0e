"""Times the library beside plain library code. Run it on an idle machine: `make bench`."""

import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

import ours
import plain
import work
from authbook.data.availability import source_for


def unpacked(scratch: Path) -> Path:
    path = source_for("motionsense", "quick").path
    if path.is_dir():
        return path
    shutil.unpack_archive(path, scratch / "motionsense")
    return scratch / "motionsense"


# Each name's function in `ours` and `plain`, and how to prepare its work.
BENCHMARKS: dict[str, tuple[str, Callable[[Path], Any]]] = {
    "select_rf": ("select", lambda _: work.selections("rf", users=[1, 6], runs=1)),
    "select_knn": ("select", lambda _: work.selections("knn", users=[1, 6, 8], runs=3)),
    "select_svm": ("select", lambda _: work.selections("svm", users=[1, 6, 8], runs=3)),
    "train_hybrid": ("train", lambda _: work.trainings(count=1, epochs=12)),
    "train_batch": ("train", lambda _: work.trainings(count=4, epochs=6)),
    "ctgan_users": ("generate", lambda _: work.users_to_generate()),
    "read_motionsense": ("read", unpacked),
}


def _time(function: Callable, given: Any, cache: Path, repeated: bool) -> tuple[float, Any]:
    os.environ["AUTHBOOK_CACHE"] = str(cache)
    if repeated:
        function(given)
    started = time.perf_counter()
    answer = function(given)
    return time.perf_counter() - started, answer


def measure(name: str) -> dict[str, Any]:
    """Each side gets a new process and an empty cache, and pays for importing TensorFlow, torch or mealpy."""
    task, prepare = BENCHMARKS[name]
    with tempfile.TemporaryDirectory() as scratch:
        given, timed = prepare(Path(scratch)), []
        for side in (ours, plain):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                timed.append(
                    process.submit(_time, getattr(side, task), given, Path(scratch, "cache"), task == "read").result()
                )
    (our_seconds, our_answer), (plain_seconds, plain_answer) = timed
    if our_answer != plain_answer:
        sys.exit(f"{name}: our answer differs from the baseline's.")
    return {"name": name, "ours_s": our_seconds, "baseline_s": plain_seconds, "ratio": plain_seconds / our_seconds}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    if any(source_for(name, "quick").simulated for name in ("motionsense", "rhu")):
        print("The real data are not all at hand, so some of these timings are on simulated data.")
    out = Path(__file__).with_name("out")
    out.mkdir(exist_ok=True)
    rows = []
    print(f"{'name':<18}{'ours_s':>10}{'baseline_s':>12}{'ratio':>8}")
    for name in names or BENCHMARKS:
        rows.append(measure(name))
        print("{name:<18}{ours_s:>10.3f}{baseline_s:>12.3f}{ratio:>8.2f}".format(**rows[-1]), flush=True)
        pd.DataFrame(rows).round(4).to_csv(out / "results.csv", index=False)


if __name__ == "__main__":
    main(sys.argv[1:])
