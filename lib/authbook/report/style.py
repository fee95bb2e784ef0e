"""One look for all figures, and one name and colour for each model."""

import base64
import io
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, RED, PINK, SKY, GREY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#777777"

_MODELS = {
    "knn": ("KNN", BLUE),
    "rf": ("Random forest", GREEN),
    "lightgbm": ("LightGBM", ORANGE),
    "catboost": ("CatBoost", PINK),
    "tree": ("Decision tree", GREY),
    "cnn": ("CNN", SKY),
    "hybrid": ("CNN-Bi-LSTM", RED),
    "rf_windows": ("Random forest on windows", "#00573F"),
    "svm": ("SVM", "#882255"),
    "one3a": ("ONE3A (WOA-RF)", RED),
    "scaled_manhattan": ("Scaled Manhattan", ORANGE),
    "mahalanobis": ("Mahalanobis", PINK),
    "manhattan": ("Manhattan", SKY),
    "typing": ("Our typing model", BLUE),
    "extra_trees": ("Extra trees", GREEN),
    "gait": ("Our gait model", BLUE),
    "statistics_trees": ("Statistics and extra trees", GREEN),
    "statistics_lda": ("Statistics and LDA", ORANGE),
    "hybrid_free": ("CNN-Bi-LSTM, our channels", SKY),
    "gmm_ubm": ("GMM-UBM", PINK),
    "ours": ("Ours", BLUE),
    "best_rival": ("The best rival", GREEN),
    "paper": ("The paper's model", RED),
    "euclidean": ("Euclidean", GREY),
}


def label(model: str) -> str:
    return _MODELS.get(model, (model, GREY))[0]


def colour(model: str) -> str:
    return _MODELS.get(model, (model, GREY))[1]


def has_colour(model: str) -> bool:
    return model in _MODELS


def encoded(figure: Figure) -> tuple[str, str]:
    """As PNG and as PDF, in base 64. They hold no date, so the same figure gives the same bytes."""
    png, pdf = io.BytesIO(), io.BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    figure.set_layout_engine("none")  # laying it out again would take as long as drawing it
    figure.savefig(pdf, format="pdf", metadata={"Creator": None, "Producer": None, "CreationDate": None})
    return base64.b64encode(png.getvalue()).decode(), base64.b64encode(pdf.getvalue()).decode()


def subplots(rows: int = 1, columns: int = 1, height: float | None = None, **options: Any) -> tuple[Figure, Any]:
    """A figure in the book's style. It is not pyplot's, so a notebook shows it only when asked."""
    matplotlib.style.use(Path(__file__).with_name("authbook.mplstyle"))
    figure = Figure()
    if height:
        figure.set_figheight(height)
    return figure, figure.subplots(rows, columns, **options)
