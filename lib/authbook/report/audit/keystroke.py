"""The keystroke audit's figure and sentences."""

from matplotlib.figure import Figure

from authbook.report.charts import dot_panels
from authbook.report.verification import Attempts, rates


def figure(steps: Attempts, model: str = "one3a") -> Figure:
    found = {step: rates(attempts) for step, attempts in steps.items()}
    titles = {"frr": "Owner rejected", "far": "Impostor accepted", "eer": "Equal error rate"}
    panels = {title: {(step, model): row[name] for step, row in found.items()} for name, title in titles.items()}
    return dot_panels(panels, "Rate (%)")


def largest_step(steps: Attempts) -> str:
    frr = [rates(attempts)["frr"].value for attempts in steps.values()]
    rises = {name: after - before for name, before, after in zip(list(steps)[1:], frr, frr[1:], strict=False)}
    name = max(rises, key=lambda step: rises[step])
    return f"The step that most raises the false rejection rate is *{name}* ({rises[name]:+.1f} points)."
