"""Times the library beside plain library code. Run it on an idle machine: `make bench`."""

import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import pandas as pd

import ours
import plain
import work
from authbook.data.catalog import source_for


class Benchmark(NamedTuple):
    task: str  # a function of both `ours` and `plain`
    prepare: Callable[[Path], Any]
    repeats: int = 1


BENCHMARKS = {
    "select_rf": Benchmark("select", lambda _: work.selections("rf", users=[1, 6], runs=1)),
    "select_knn": Benchmark("select", lambda _: work.selections("knn", users=[1, 6, 8], runs=3), repeats=3),
    "select_svm": Benchmark("select", lambda _: work.selections("svm", users=[1, 6, 8], runs=3), repeats=3),
    "train_hybrid": Benchmark("train", lambda _: work.trainings(count=1, epochs=8)),
    "train_batch": Benchmark("train", lambda _: work.trainings(count=4, epochs=3)),
    "ctgan_users": Benchmark("generate", lambda _: work.users_to_generate()),
    "classical_merged": Benchmark("classical", lambda _: work.merged_rows()),
    "read_motionsense": Benchmark("read", work.unpacked, repeats=3),
    "enrol": Benchmark("enrol", lambda _: work.typists(), repeats=3),
    "decide": Benchmark("decide", lambda _: work.typists(), repeats=3),
    "enrol_gait": Benchmark("enrol", lambda _: work.walkers(), repeats=3),
    "decide_gait": Benchmark("decide", lambda _: work.walkers(), repeats=3),
}


def _time(function: Callable, given: Any, cache: str) -> tuple[float, Any]:
    os.environ["AUTHBOOK_CACHE"] = cache
    if function.__name__ == "read":  # a repeated load
        function(given)
    if function.__name__ == "decide":  # after enrolling
        function, given = function(given), given["attempts"]
    started = time.perf_counter()
    answer = function(given)
    return time.perf_counter() - started, answer


def _afresh(function: Callable, given: Any) -> tuple[float, Any]:
    """In a new process with an empty cache, which pays for importing TensorFlow, torch or mealpy."""
    with (
        tempfile.TemporaryDirectory() as cache,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        return process.submit(_time, function, given, cache).result()


def _seconds(function: Callable, given: Any) -> tuple[float, Any]:
    if function.__name__ != "train":
        return _afresh(function, given)
    # The steady state: what these epochs add to a training of one, which has all the costs of starting.
    short, long = (_afresh(function, given | {"epochs": epochs})[0] for epochs in (1, 1 + given["epochs"]))
    return long - short, None


def measure(name: str) -> dict[str, Any]:
    task, prepare, repeats = BENCHMARKS[name]
    with tempfile.TemporaryDirectory() as scratch:
        given = prepare(Path(scratch))
        rounds = [[_seconds(getattr(side, task), given) for side in (ours, plain)] for _ in range(repeats)]
    if any(our_answer != plain_answer for (_, our_answer), (_, plain_answer) in rounds):
        sys.exit(f"{name}: our answer differs from the baseline's.")
    our_seconds, plain_seconds = (median(seconds for seconds, _ in side) for side in zip(*rounds, strict=True))
    return {"name": name, "ours_s": our_seconds, "baseline_s": plain_seconds, "ratio": plain_seconds / our_seconds}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    if any(source_for(name, "quick").simulated for name in ("motionsense", "rhu", "mobikey", "hoang")):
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
