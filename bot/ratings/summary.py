"""The report in words."""

from collections.abc import Sequence
from itertools import groupby

from bot.drawing import BLANK
from bot.messages import Line, Piece, Style
from bot.ratings.intervals import MIN_VOTES, Share
from bot.ratings.report import Json, Report
from bot.texts import Texts


def summary_lines(report: Report, say: Texts, most: int | None = None) -> list[Line]:
    """`most` limits the rows of approval, and those of each contest."""
    share = f"{report.rated / max(report.results, 1):.0%}"
    totals = say.lines(
        "stats.totals",
        up=report.up,
        down=report.down,
        rated=report.rated,
        results=report.results,
        share=share,
    )
    lines = [*say.lines("stats.title"), *totals, BLANK, *say.lines("stats.approval")]
    for row in report.approval[:most]:
        sides = (say(f"stats.{side}", figure=_share(row[side], say)) for side in ("others", "requesters"))
        lines += [_heading(f"{_contest(row, say)} · {_engine(row)}"), *(_row(side) for side in sides)]
    lines += _rest(report.approval, most, say)

    lines += [BLANK, *say.lines("stats.strengths")]
    for contest, group in groupby(report.strengths, lambda row: _contest(row, say)):
        rows = list(group)
        lines += [_heading(contest), *(_row(f"{_engine(row)}: {_strength(row, say)}") for row in rows[:most])]
        lines += _rest(rows, most, say)
    if report.strengths:
        lines += say.lines("stats.first_shown", figure=_share(report.first_shown_wins, say))
    else:
        lines += _rest([], most, say)

    lines += [BLANK, *say.lines("stats.agreement")]
    for row in report.agreement:
        measured = row["verdict"] == "measured"
        figure = (
            f"{row['alpha']:.2f}, n = {row['n']}" if measured else say(f"stats.{row['verdict']}", n=row["n"])
        )
        lines.append(_row(f"{say('stats.' + row['question'])}: {figure}"))
    return [*lines, BLANK, *say.lines("stats.papers"), *(_question(row, say) for row in report.questions)]


def _heading(text: str) -> Line:
    return [Piece(text, Style.ITALIC)]


def _row(text: str) -> Line:
    return [Piece(f"• {text}")]


def _rest(rows: Sequence[Json], most: int | None, say: Texts) -> list[Line]:
    if not rows:
        return [_row(say("stats.too_few", n=0))]
    return say.lines("stats.more", count=len(rows) - most) if most and len(rows) > most else []


def _contest(row: Json, say: Texts) -> str:
    return f"{say('job.' + row['job'])} · {row['lang']}"


def _engine(row: Json) -> str:
    return f"{row['engine']} {row['engine_version']}/{row['pack_version']}"


def _share(share: Share, say: Texts) -> str:
    if share.low is None:
        return say("stats.too_few", n=share.n)
    return say(
        "stats.figure",
        share=f"{share.share:.0%}",
        low=f"{share.low:.0%}",
        high=f"{share.high:.0%}",
        n=share.n,
    )


def _strength(row: Json, say: Texts) -> str:
    if row["verdict"] != "measured":
        return say(f"stats.{row['verdict']}", n=row["n"])
    return f"{row['strength']:+.2f} [{row['low']:+.2f}, {row['high']:+.2f}], n = {row['n']}"


def _question(row: Json, say: Texts) -> Line:
    if row["yes"]:
        figure = _share(row["yes"], say)
    elif row["n"] < MIN_VOTES:
        figure = say("stats.too_few", n=row["n"])
    else:
        figure = " · ".join(map(str, row["counts"].values())) + f", n = {row['n']}"
    published = f"; {say('stats.published', figure=row['published'])}" if row["published"] else ""
    return _row(f"{say('stats.' + row['question'])}: {figure}{published}")
