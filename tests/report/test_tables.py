import pandas as pd

from authbook.metrics.intervals import Estimate
from authbook.report.tables import Spread, show, to_csv, to_html, to_latex


def test_values_as_shown():
    assert show(1039322) == "1,039,322"
    assert show(Estimate(95.123, 94.0, 96.5), 1) == "95.1 (94.0–96.5)"
    assert show(Spread(7.2, 3.7)) == "7.20 ± 3.70"
    assert show(-0.001) == "0.00"


def test_intervals_get_their_own_csv_columns():
    assert to_csv(pd.DataFrame({"eer": [Estimate(2.0, 1.0, 3.5)]})) == "eer,eer low,eer high\n2.0,1.0,3.5\n"


def test_names_stay_text():
    table = pd.DataFrame({"<b>": ["<script>", "=1+1"], "@x": [-1, 2]})
    assert "<script>" not in to_html(table, caption="<script>")
    assert "<b>" not in to_html(table)
    assert to_csv(table) == "<b>,'@x\n<script>,-1\n'=1+1,2\n"


def test_a_tiny_p_value_is_not_shown_as_zero_and_latex_keeps_text_as_text():
    table = pd.DataFrame({"name": [r"50% \input{x}", "b"], "p": [1e-9, 0.02]})
    assert "&lt; 0.001" in to_html(table, digits=3)
    assert r"50\% \textbackslash input\{x\} & $<$ 0.001" in to_latex(table, digits=3)
