"""The papers' claims, and the one rule that judges them."""

import csv
import html
import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import pandas as pd

from authbook import runtime
from authbook.metrics.intervals import Estimate
from authbook.metrics.seeds import across_seeds
from authbook.report.tables import Html, Spread, listed, show

REPRODUCED, CLOSE, NOT_REPRODUCED, NOT_JUDGED = VERDICTS = "reproduced", "close", "not reproduced", "not judged"
SECOND_READING = (
    "**This is the second reading, which we found after seeing the numbers.** It shows that the paper's figures can "
    "arise in this way, not that its authors worked so. The first reading's verdicts stand."
)
_DIGITS = {"rows": 0, "users": 0, "cross-entropy": 4}


@dataclass(frozen=True)
class Claim:
    id: str
    item: str
    what: str
    kind: str  # equal, at_least or holds
    value: float
    sd: float
    unit: str
    tolerance: float
    notebook: str
    about: str = "result"  # or "data", if it only describes the data set, or "added", if its rule came after our runs
    could_explain: str = ""  # a gap between the paper's value and ours

    def verdict(self, ours: float) -> str:
        if self.kind != "equal":
            return REPRODUCED if (ours >= self.value if self.kind == "at_least" else ours) else NOT_REPRODUCED
        # Rounded, so that binary fractions cannot tip a value that is exactly on a limit.
        distance = round(abs(ours - self.value), 9)
        if distance <= self.tolerance:
            return REPRODUCED
        return CLOSE if distance <= round(3 * self.tolerance, 9) else NOT_REPRODUCED

    def show(self, value: float | Estimate | Spread) -> str:
        parts = value if isinstance(value, tuple) else (value,)
        if math.isnan(parts[0]):
            return "–"
        if self.kind == "holds":
            return "true" if parts[0] else "false"
        if self.tolerance == 0 and parts[0] % 1:  # a count's mean over seeds
            return show(value, 1)
        return show(value, 0 if self.tolerance == 0 else _DIGITS.get(self.unit, 2))

    def as_published(self) -> str:
        if self.kind == "holds":
            return "true"
        return ("≥ " if self.kind == "at_least" else "") + self.show(Spread(self.value, self.sd))


@dataclass(frozen=True)
class Measured:
    """Our value for a claim."""

    id: str
    ours: float | Estimate
    note: str = ""
    depends_on: Collection[str] | None = None  # the parameters that bear on it; None is all
    by_seed: Sequence[float] = ()
    obstacle: str = ""  # why no run of ours can judge it

    @property
    def estimate(self) -> Estimate:
        return self.ours if isinstance(self.ours, Estimate) else Estimate(float(self.ours))


def over_seeds(each: Sequence[Sequence[Measured]]) -> list[Measured]:
    """From each seed's claims: a number is their mean, and a statement holds if it does under most seeds."""
    found = []
    for same in zip(*each, strict=True):
        values, claim = [one.estimate.value for one in same], claims()[same[0].id]
        if claim.kind == "holds":
            ours = Estimate(float(sum(values) > len(values) / 2))
        else:
            ours = across_seeds([one.estimate for one in same], most=100 if claim.unit == "%" else math.inf)
        notes = Counter(one.note for one in same)
        note = " / ".join(text + f" ({n} of {len(same)} seeds)" * (len(notes) > 1) for text, n in notes.most_common())
        found.append(replace(same[0], ours=ours, note=note, by_seed=values))
    return found


@cache
def claims() -> dict[str, Claim]:
    with (runtime.BOOK / "claims.csv").open(encoding="utf-8", newline="") as file:
        rows: list[dict] = list(csv.DictReader(file))
    for row in rows:
        row.update({name: float(row[name] or "nan") for name in ("value", "sd", "tolerance")})
    return {row["id"]: Claim(**row) for row in rows}


def judge(measured: Measured, obstacle: str) -> dict:
    """A row of the scoreboard. `obstacle` is the reason, if any, why this run cannot judge the claim."""
    claim = claims()[measured.id]
    ours, obstacle = measured.estimate, measured.obstacle or obstacle
    if math.isnan(ours.value):
        obstacle = obstacle or "not computed"
    seeds = Counter(claim.verdict(value) for value in measured.by_seed if not obstacle)
    return {
        "id": claim.id,
        "paper": claim.value,
        "ours": ours.value,
        "low": ours.low,
        "high": ours.high,
        "verdict": NOT_JUDGED if obstacle else claim.verdict(ours.value),
        "reason": obstacle,
        "note": measured.note,
        "flips": listed(f"{seeds[one]} {one}" for one in VERDICTS if one in seeds) if len(seeds) > 1 else "",
    }


def comparison(
    rows: Iterable[Mapping], second_verdicts: Mapping[str, str] | None = None, explained: bool = False
) -> pd.DataFrame:
    """The paper's values beside ours, ready to show. For the front page, give the second reading's verdicts.

    With `explained`, a gap comes with what could explain it.
    """
    table = []
    for row in rows:
        claim = claims()[row["id"]]
        what = html.escape(claim.what + (" (%)" if claim.unit == "%" else ""))
        rules = {"equal": f"within {claim.tolerance:g}" if claim.tolerance else "exactly", "at_least": "at least"}
        where, tolerance, outcome = claim.item, rules.get(claim.kind, "must hold"), _outcome(claim, row)
        if second_verdicts is not None:
            where = f'<a href="{claim.notebook}.html">{where}</a>'
            tolerance = f'<a href="methods.html#verdicts">{tolerance}</a>'
        if claim.about == "added":
            where += "; added later"
        if explained and row["verdict"] in (CLOSE, NOT_REPRODUCED):
            outcome = Html(f"{outcome}<small>{_why(claim, (second_verdicts or {}).get(claim.id))}</small>")
        table.append(
            {
                "Claim": Html(f"{what}<small>{where}</small>"),
                "Paper": Html(f"<span>{claim.as_published()}</span><small>{tolerance}</small>"),
                "Ours": outcome,
            }
        )
    return pd.DataFrame(table)


def _why(claim: Claim, second: str | None) -> str:
    link = f'<a href="{claim.id.partition(".")[0]}/second_reading.html">second reading</a>'
    return html.escape(claim.could_explain) + (f" On the {link}, found afterwards: {second}." if second else "")


def _outcome(claim: Claim, row: Mapping) -> Html:
    remarks = [row["reason"], row["note"]]
    if claim.kind == "equal" and row["verdict"] != NOT_JUDGED and (difference := row["ours"] - claim.value):
        remarks.insert(0, f"{'+' if difference > 0 else ''}{claim.show(difference)} from the paper")
    badge = f'<span class="verdict {row["verdict"].replace(" ", "-")}">{row["verdict"]}</span>'
    if row["flips"]:
        badge += ' <span class="verdict">flips between seeds</span>'
        remarks.append(f"by seed: {row['flips']}")
    ours = claim.show(Estimate(row["ours"], row["low"], row["high"]))
    return Html(f"<span>{ours}</span> {badge}<small>{html.escape('; '.join(filter(None, remarks)))}</small>")
