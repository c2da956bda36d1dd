"""Approval over time, as a picture."""

import io
from datetime import date

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.ratings.report import Report
from bot.texts import Texts

_COLOURS = {"others": "#0072b2", "requesters": "#e69f00"}  # told apart with any colour vision
_LABELS = 6


def draw_chart(report: Report, say: Texts) -> bytes:
    """A week with too few votes has its bar, but no point."""
    figure = Figure(figsize=(8, 5), dpi=110)
    figure.subplots_adjust(left=0.11, right=0.95, top=0.86, bottom=0.08, hspace=0.1)
    approval, volume = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    weeks = [date.fromisoformat(row["week"]).toordinal() for row in report.weeks]
    below = np.zeros(len(weeks))
    measured = False
    for shift, (side, colour) in zip((-0.4, 0.4), _COLOURS.items(), strict=True):
        shares = [row[side] for row in report.weeks]
        middle, low, high = (
            np.array([np.nan if share.low is None else getattr(share, name) for share in shares])
            for name in ("share", "low", "high")
        )
        measured |= bool(np.isfinite(middle).any())
        places = np.array(weeks) + shift
        approval.plot(places, middle, "o-", color=colour, markersize=4, label=say(f"stats.chart_{side}"))
        approval.vlines(places, low, high, color=colour, alpha=0.4, linewidth=3)
        volume.bar(weeks, [share.n for share in shares], 5, below, color=colour)
        below = below + [share.n for share in shares]
    if not measured:
        approval.text(0.5, 0.5, say("stats.chart_empty"), ha="center", transform=approval.transAxes, size=14)
    figure.suptitle(say("stats.chart"), weight="bold")
    approval.set(ylim=(0, 1.02), ylabel=say("stats.chart_share"))
    approval.yaxis.set_major_formatter(PercentFormatter(1))
    approval.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    approval.grid(axis="y", alpha=0.3)
    volume.set(ylabel=say("stats.chart_votes"))
    volume.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    ticks = (
        list(range(weeks[0], weeks[-1] + 1, 7 * ((weeks[-1] - weeks[0]) // 7 // _LABELS + 1)))
        if weeks
        else []
    )
    volume.set_xticks(ticks, [str(date.fromordinal(day)) for day in ticks])
    if weeks:
        volume.set_xlim(weeks[0] - 10, weeks[-1] + 10)
    for axes in (approval, volume):
        axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
