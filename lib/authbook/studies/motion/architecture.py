"""Describes a network by building the real Keras model."""

import pandas as pd

from authbook.fits import pool
from authbook.models.neural.networks import build


def layers(architecture: str, window: int, channels: int, users: int) -> pd.DataFrame:
    """A row for each layer: its kind, settings, output shape and number of weights."""
    return pool.run([pool.Fit(_describe, (architecture, window, channels, users))])[0].value


def _describe(architecture: str, window: int, channels: int, users: int) -> pd.DataFrame:
    model = build(architecture, window, channels, users)
    rows = [("Input", "", model.input_shape[1:], 0)]
    for layer in model.layers:
        settings = getattr(layer, "forward_layer", layer).get_config()
        words = [
            template.format(settings[key])
            for key, template in [
                ("filters", "{} filters"),
                ("kernel_size", "width {[0]}"),
                ("pool_size", "pool {[0]}"),
                ("units", "{} units"),
                ("activation", "{}"),
            ]
            if key in settings
        ]
        rows.append((type(layer).__name__, ", ".join(words), layer.output.shape[1:], layer.count_params()))
    table = pd.DataFrame(rows, columns=["Layer", "Settings", "Output", "Weights"])
    return table.assign(Output=[" × ".join(map(str, shape)) for shape in table["Output"]])
