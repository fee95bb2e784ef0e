"""What a test of a model leaves: small tables of counts, from which all that the book shows is worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.special import ndtri

from authbook.metrics import verification
from authbook.metrics.intervals import Estimate, grouped_mean, ratio


@dataclass(frozen=True, eq=False, kw_only=True)
class Identified:
    """How well a model names users."""

    counts: pd.DataFrame  # for each side and recording: its activity, its samples, how many were right, their loss
    confusion: pd.DataFrame  # test samples, by true user down and predicted user across
    history: pd.DataFrame  # a network's learning curve
    rows_per_decision: int

    def side(self, side: str = "test", activities: Sequence[str] | None = None) -> pd.DataFrame:
        rows = self.counts[self.counts["side"] == side]
        return rows[rows["activity"].isin(activities)] if activities else rows

    def accuracy(self, side: str = "test", activities: Sequence[str] | None = None) -> Estimate:
        """In percent, with an interval from resampling whole recordings."""
        rows = self.side(side, activities)
        return ratio(rows["right"], rows["samples"]).percent()

    def loss(self) -> Estimate:
        return ratio(self.side()["loss"], self.side()["samples"])

    def per_user(self) -> pd.DataFrame:
        """Precision, recall and F1 in percent."""
        right, true, named = np.diag(self.confusion), self.confusion.sum(axis=1), self.confusion.sum().to_numpy()
        rates = {"precision": right / named.clip(1), "recall": right / true, "f1": 2 * right / (true + named)}
        return (100 * pd.DataFrame(rates)).assign(samples=true)[true > 0].rename_axis("user")

    def metrics(self) -> pd.DataFrame:
        overall = {"accuracy": self.accuracy().value / 100}
        if len(self.side("train")):
            overall |= {"train_accuracy": self.accuracy("train").value / 100, "loss": self.loss().value}
        return pd.concat([pd.DataFrame(overall, ["all"]), self.per_user().drop(columns="samples") / 100])


@dataclass(frozen=True, eq=False, kw_only=True)
class Errors:
    """How well a verifier tells owners from impostors. Its tables hold fractions."""

    users: pd.DataFrame  # each owner's rates and counts
    threshold: float | None = None  # None: the model has none of its own
    # Of all owners' attempts together:
    pooled_eer: float = float("nan")
    even_threshold: float = float("nan")  # where the pooled errors are equal
    curve: pd.DataFrame = field(default_factory=pd.DataFrame)  # far and frr, as finely as a figure shows them
    histogram: pd.DataFrame = field(default_factory=pd.DataFrame)  # each bin's edges, and each kind's share in it
    costs: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, attempts: pd.DataFrame, threshold: float | None = 0.0, costs: dict | None = None) -> Errors:
        genuine, scores = attempts["genuine"].to_numpy(), attempts["score"].to_numpy(float)
        curve = np.column_stack(verification.error_curve(genuine, scores)[:2])
        cells = np.rint(12 * ndtri(curve.clip(1e-4, 1 - 1e-4)))
        visible = np.append(True, np.diff(cells, axis=0).any(axis=1))
        shown = scores.clip(*np.quantile(scores, [0.005, 0.995]))
        edges = np.histogram_bin_edges(shown, 30)
        kinds = {"genuine": shown[genuine], "impostor": shown[~genuine]}
        shares = {kind: np.histogram(own, edges)[0] / len(own) for kind, own in kinds.items()}
        return cls(
            users=verification.per_user(attempts, threshold or 0.0),
            threshold=threshold,
            pooled_eer=verification.eer(genuine, scores),
            even_threshold=verification.eer_threshold(genuine, scores),
            curve=pd.DataFrame(curve[visible], columns=["far", "frr"]).round(5),
            histogram=pd.DataFrame({"low": edges[:-1], "high": edges[1:], **shares}).round(5),
            costs=costs or {},
        )

    def among(self, owners: Sequence) -> Errors:
        """These owners' rates. What was pooled over all owners is dropped."""
        return Errors(users=self.users[self.users.index.isin(owners)], threshold=self.threshold)

    @property
    def rates(self) -> dict[str, Estimate]:
        """Means over users in percent, with intervals from resampling users."""
        return {name: grouped_mean(self.users[name]).percent() for name in ("eer", "frr", "far", "frr_at_1_far")}

    def accuracy(self) -> Estimate:
        attempts = self.users["genuine"] + self.users["impostor"]
        return ratio(attempts - self.users["rejected"] - self.users["accepted"], attempts).percent()

    def metrics(self) -> pd.DataFrame:
        users = self.users[["eer", *([] if self.threshold is None else ["frr", "far"]), "frr_at_1_far"]]
        return pd.concat([users.mean().to_frame("all").T, users])
