"""The motion paper's figures."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from authbook.data.recordings import Recordings
from authbook.errors import InputError
from authbook.metrics.results import Identified
from authbook.report.charts import whiskers
from authbook.report.diagrams import Step, draw_flow, flow
from authbook.report.style import GREY, colour, subplots
from authbook.studies.motion.experiments import Setup
from authbook.studies.motion.scores import RATES, describe_cells


def activity_bars(rows: pd.DataFrame) -> Figure:
    figure, axes = subplots()
    for offset, length in zip((-0.2, 0.2), rows, strict=True):
        bars = axes.bar(np.arange(len(rows)) + offset, rows[length] / 1000, 0.4, label=f"{length} trials")
        axes.bar_label(bars, fmt="%.0f", size=9)
    axes.set_xticks(range(len(rows)), rows.index)
    axes.set_ylabel("Rows (thousands)")
    axes.grid(False, axis="x")
    axes.legend()
    return figure


def preprocessing(steps: Mapping, setup: Setup) -> Figure:
    files, use = steps["recordings"], "it orders the rows" if setup.timestamp == "none" else "models see it"
    return flow(
        [
            ("Read the files", f"{len(files)} recordings of {files['channels'].max()} channels"),
            ("Label them by their paths", f"{files['user'].nunique()} users, {files['activity'].nunique()} activities"),
            ("Merge", f"{files['rows'].sum():,} rows"),
            ("Add the timestamp", f"0 to {steps['seconds']:.0f} s within a recording; {use}"),
            ("Cut windows within recordings", "{:,} windows of {} rows × {} channels".format(*steps["windows"])),
            (f"Split ({setup.split})", "{:,} windows to train on, {:,} to test on".format(*steps["sides"])),
        ]
    )


def _layer_steps(layers: pd.DataFrame) -> list[Step]:
    return [
        (f"{row.Layer} ({row.Settings})" if row.Settings else row.Layer, f"gives {row.Output}; {row.Weights:,} weights")
        for row in layers.itertuples()
    ]


def network(layers: pd.DataFrame) -> Figure:
    return flow(_layer_steps(layers))


def system(recording: Recordings, window: int, layers: pd.DataFrame) -> Figure:
    """One real window's signals, beside the path that it takes."""
    if window > len(recording):
        raise InputError(f"window={window} is longer than this recording ({len(recording)} rows).")
    start = (len(recording) - window) // 2
    signals = pd.DataFrame(
        recording.values[start : start + window], np.arange(window) / recording.rate, recording.channels
    )
    sensors = dict.fromkeys(channel.partition(".")[0] for channel in recording.channels)
    units = {"attitude": "rad", "rotationRate": "rad/s"}
    figure, grid = subplots(len(sensors), 2, height=5.2, squeeze=False, sharex="col", width_ratios=[1, 1.1])
    for axes, sensor in zip(grid[:, 0], sensors, strict=True):
        for channel, values in signals.filter(like=sensor).items():
            axes.plot(values, label=channel.partition(".")[2], linewidth=1.2)
        axes.set(title=sensor, ylabel=units.get(sensor, "g"))
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), handlelength=1, fontsize=8)
    grid[-1, 0].set_xlabel("Time (s)")
    for axes in grid[:, 1]:
        axes.remove()
    output = layers.groupby("Layer")["Output"].last()
    steps = [
        ("One window", f"{output['Input']} readings, standardised"),
        ("Convolutions and pooling", f"local shapes: {output['MaxPooling1D']}"),
        ("Bi-LSTM layers", f"read both ways in time: {output['Bidirectional']}"),
        ("Dense layer and softmax", f"a probability for each of {output['Dense']} users"),
        ("Decision", "the most probable user"),
    ]
    draw_flow(figure.add_subplot(grid[0, 0].get_gridspec()[:, 1]), steps)
    return figure


def learning_curves(fits: Mapping[str, Identified]) -> Figure:
    figure, (left, right) = subplots(1, 2)
    for place, (name, fit) in enumerate(fits.items()):
        history = fit.history.set_index("epoch")
        for axes, quantity, scale in ((left, "accuracy", 100), (right, "loss", 1)):
            shade = colour(name) if len(fits) == 1 else f"C{place}"
            prefix = "" if len(fits) == 1 else f"{name}, "
            axes.plot(scale * history[f"train_{quantity}"], "--", color=shade, linewidth=1, label=f"{prefix}training")
            axes.plot(scale * history[f"test_{quantity}"].dropna(), ".-", color=shade, label=f"{prefix}test")
            axes.locator_params(axis="x", integer=True)
    left.set(xlabel="Epoch", ylabel="Accuracy (%)")
    right.set(xlabel="Epoch", ylabel="Cross-entropy")
    figure.legend(*left.get_legend_handles_labels(), loc="outside upper center", ncols=max(2, len(fits)))
    return figure


def confusion(fit: Identified) -> Figure:
    users, shares = fit.confusion.index, fit.confusion.div(fit.confusion.sum(axis=1), axis=0)
    figure, axes = subplots(height=5.8)
    # A logarithmic scale, or the diagonal would hide every error.
    image = axes.imshow(100 * shares.where(shares > 0), cmap="Blues", norm="log", vmin=0.05, vmax=100)
    axes.set_xticks(range(len(users)), users, size=8)
    axes.set_yticks(range(len(users)), users, size=8)
    axes.set(xlabel="Predicted user", ylabel="True user")
    axes.grid(False)
    figure.colorbar(image, label="Share of the true user's windows (%)", format="%g")
    return figure


def per_user(rates: pd.DataFrame, rate: str, model: str = "hybrid") -> Figure:
    figure, axes = subplots()
    axes.plot(rates.index.astype(str), rates[rate], "o", color=colour(model))
    axes.axhline(rates[rate].mean(), color=GREY, linestyle="--", label="mean over users")
    axes.set(xlabel="User", ylabel=RATES[rate])
    axes.legend()
    return figure


def grid_cells(cells: pd.DataFrame, published: float, model: str) -> Figure:
    """Each cell's accuracy, against the paper's."""
    figure, axes = subplots(height=1.1 + 0.24 * len(cells))
    values, errors = whiskers(list(cells["accuracy"]))
    axes.errorbar(values, describe_cells(cells), xerr=errors, fmt="o", color=colour(model), markersize=4)
    axes.axvline(published, color="black", linestyle="--", linewidth=1, label="the paper")
    axes.tick_params(axis="y", labelsize=8)
    axes.set_xlabel("Test accuracy (%)")
    axes.invert_yaxis()
    figure.legend(loc="outside upper right")
    return figure
