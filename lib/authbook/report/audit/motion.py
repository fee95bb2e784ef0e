"""The motion audit's tables and figure."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from authbook.experiments.identification import Identified
from authbook.report.charts import dot_panels
from authbook.report.style import label
from authbook.vocabulary import MOVING, STILL

KINDS = {"all activities": None, "moving": MOVING, "still": STILL}
Fits = Mapping[tuple[str, str], Identified]  # by (step, model)


def table(fits: Fits, index: str = "Step") -> pd.DataFrame:
    rows = {
        (step, label(model)): {
            f"{kind.capitalize()} (%)": fit.accuracy(activities=names) for kind, names in KINDS.items()
        }
        for (step, model), fit in fits.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis([index, "Model"])


def figure(fits: Fits) -> Figure:
    panels = {
        kind.capitalize(): {key: fit.accuracy(activities=names) for key, fit in fits.items()}
        for kind, names in KINDS.items()
    }
    return dot_panels(panels, "Test accuracy (%)", limits=(0, 102))
