"""How like the real rows generated ones are."""

import numpy as np
import pandas as pd


def quality(real: np.ndarray, generated: np.ndarray) -> dict[str, float]:
    """SDMetrics' quality report in percent, as it scored in 2024."""
    from sdmetrics.reports.single_table import QualityReport  # slow to import

    tables = [pd.DataFrame(rows).add_prefix("feature_") for rows in (real, generated)]
    report = QualityReport()
    # Later releases skip weakly correlated pairs unless told otherwise.
    report.real_correlation_threshold = 0
    report.generate(*tables, {"columns": {name: {"sdtype": "numerical"} for name in tables[0]}}, verbose=False)
    shapes, pair_trends = 100 * report.get_properties()["Score"]
    return {"quality": 100 * report.get_score(), "shapes": shapes, "pair_trends": pair_trends}
