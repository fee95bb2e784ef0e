"""ONE3A's figures."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from authbook.data.rhu import PASSWORD
from authbook.errors import InputError
from authbook.report.diagrams import flow
from authbook.report.style import BLUE, GREEN, GREY, ORANGE, RED, colour, subplots


def pipeline(counts: pd.Series, split: dict[str, int], run: pd.Series) -> Figure:
    """One real run, step by step."""
    others, features = counts["other users' rows"], len(run["mask"])
    return flow(
        [
            ("One user against all", f"user {counts.name}: {counts['real']} samples; everyone else: {others:,}"),
            ("Generate with CTGAN", f"{counts['generated']:,} rows, making {counts['positives']:,} positives"),
            ("Draw negatives at random", f"{counts['negatives']:,} of the others' {others:,} rows"),
            ("Split", "{train:,} rows to train on, {test:,} to test on".format(**split)),
            (f"Search with {run['pairing']}", f"{run['calls']:,} fitness calls, scored on the test rows"),
            ("Classify", f"{run['features']} of {features} features; {run['accuracy']:.1f}% of the test rows right"),
        ]
    )


def keys_of(feature: str) -> str:
    """Such as "r to h" for PP_1, or "r held" for PR_1."""
    kind, _, place = feature.partition("_")
    first, second = (f"‘{key}’" for key in f"{PASSWORD} "[int(place) - 1 : int(place) + 1])
    return f"{first} held" if kind == "PR" else f"{first} to {second}"


def one_sample(events: pd.DataFrame, user: int, sample: int) -> pd.DataFrame:
    """The key events of a user's nth sample."""
    samples = [rows for _, rows in events[events["user"] == user].groupby("sample_id", sort=False)]
    if sample > len(samples):
        raise InputError(f"User {user} has samples 1 to {len(samples)}, not {sample}.")
    return samples[sample - 1]


def timing_features(keys: pd.DataFrame) -> Figure:
    figure, (whole, pair) = subplots(2, height=4.4, height_ratios=[1, 2.6])
    press, release = keys["press"].to_numpy(), keys["release"].to_numpy()
    for axes, shown in ((whole, len(keys)), (pair, 2)):
        axes.barh(0, (release - press)[:shown], 0.6, press[:shown], color=GREY)
        for letter, middle in zip(PASSWORD[:shown], (press + release) / 2, strict=False):
            axes.text(middle, 0.4, letter, ha="center", va="bottom")
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
    spans = [
        ("PR: press to release", press[0], release[0], BLUE),
        ("RP: release to press", release[0], press[1], ORANGE),
        ("PP: press to press", press[0], press[1], GREEN),
        ("RR: release to release", release[0], release[1], RED),
    ]
    for row, (_, start, stop, shade) in enumerate(spans, 1):
        pair.plot([start, stop], [-row, -row], "|-", color=shade, linewidth=2, markersize=9)
        pair.text((start + stop) / 2, 0.15 - row, f"{stop - start:.0f} ms", ha="center", size=9)
    pair.set_yticks([-1, -2, -3, -4], [name for name, *_ in spans])
    whole.set(title="The whole password", ylim=(-0.5, 1.2))
    pair.set(title="Its first two keys", xlabel="Time (ms)", ylim=(-4.5, 1.1))
    return figure


def real_against_generated(real: pd.DataFrame, generated: pd.DataFrame) -> Figure:
    figure, (left, right) = subplots(1, 2)
    for name, rows, style in (
        ("generated", generated, {"color": ORANGE, "s": 8, "alpha": 0.5}),
        ("real", real, {"color": BLUE, "s": 22}),
    ):
        left.scatter(rows["PR_1"], rows["RP_1"], label=name, **style)
        right.scatter(rows["PR_1"] + rows["RP_1"], rows["PP_1"], **style)
    left.set(xlabel="First hold, PR_1 (ms)", ylabel="First flight, RP_1 (ms)")
    right.set(xlabel="PR_1 + RP_1 (ms)", ylabel="Press to press, PP_1 (ms)")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def convergence(runs: pd.DataFrame) -> Figure:
    figure, axes = subplots()
    styles = ["-", "--", ":", "-."]
    optimisers = list(dict.fromkeys(pairing.rpartition("-")[0] for pairing in runs["pairing"]))
    for pairing, rows in runs.groupby("pairing", sort=False):
        optimiser, _, classifier = pairing.rpartition("-")
        mean = np.mean(list(rows["history"]), axis=0)
        line = styles[optimisers.index(optimiser) % len(styles)]
        axes.plot(range(1, len(mean) + 1), mean, line, color=colour(classifier.lower()), label=pairing)
    axes.set(xlabel="Generation", ylabel="Best fitness so far (lower is better)")
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside right upper")
    return figure


def features_kept(shares: pd.DataFrame) -> Figure:
    figure, axes = subplots(height=1.6 + 0.25 * shares.shape[1])
    image = axes.imshow(shares.T, cmap="Blues", vmin=0, vmax=100, aspect="auto")
    axes.set_xticks(range(len(shares)), shares.index, rotation=90, size=7)
    axes.set_yticks(range(shares.shape[1]), shares.columns)
    axes.grid(False)
    figure.colorbar(image, label="Searches that kept it (%)")
    return figure


def trade_off(cells: pd.DataFrame, accuracy: float, reduction: float) -> Figure:
    """Each cell of the grid, and the paper's average."""
    figure, axes = subplots()
    markers = {"threshold": "o", "sigmoid": "s", "v_shaped": "^"}
    for (classifier, rule), rows in cells.groupby(["classifier", "binarisation"], sort=False):
        name = f"{classifier.upper()}, {rule}"
        axes.plot(rows["reduction"], rows["accuracy"], markers[rule], color=colour(classifier), label=name, alpha=0.8)
    axes.plot(reduction, accuracy, "*", color="black", markersize=13, label="the paper's WOA-RF")
    axes.set(xlabel="Reduction in features (%)", ylabel="Accuracy (%)")
    figure.legend(loc="outside right upper")
    return figure
