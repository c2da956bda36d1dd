"""Every figure of `/stats`, read from one snapshot of the database."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import krippendorff
import numpy as np

from bot.ratings.intervals import MIN_VOTES, Share, clustered_share, share_by_rater
from bot.ratings.questions import ANSWERS, COMPARISON, PUBLISHED
from bot.ratings.strengths import Outcomes, strengths
from bot.store.files import prepare, snapshot

_WEEKS = 52
_FIRST_MONDAY = date(1969, 12, 29)
# The editions and the answer as displayed; then the answer with "a" meaning the item's first result.
_ANSWERS = """
    SELECT a.item, a.person, i.question, iif(a.swapped, second_edition, first_edition),
           iif(a.swapped, first_edition, second_edition), a.answer,
           iif(a.swapped AND a.answer IN ('a', 'b'), iif(a.answer = 'a', 'b', 'a'), a.answer)
    FROM answers a JOIN items i ON i.id = a.item WHERE a.answer != 'skip'
"""
Json = dict[str, Any]


@dataclass(frozen=True)
class Report:
    up: int
    down: int
    results: int
    rated: int
    approval: list[Json]
    weeks: list[Json]
    strengths: list[Json]
    first_shown_wins: Share
    agreement: list[Json]
    questions: list[Json]


def make_report(database: Path) -> Report:
    prepare(database)
    with snapshot(database) as connection:
        editions = {row["id"]: dict(row) for row in connection.execute("SELECT * FROM editions")}
        approval = [editions[key] | shares for key, shares in _approval(connection, "edition")]
        weeks = [
            {"week": str(_FIRST_MONDAY + timedelta(weeks=key)), **shares}
            for key, shares in _approval(connection, "week")[:_WEEKS][::-1]
        ]
        results, rated = connection.execute(
            """SELECT (SELECT count(*) FROM results WHERE shown),
                      (SELECT count(*) FROM results WHERE up OR down OR own)"""
        ).fetchone()
        answers = _Answers(connection, editions)
    shares = [row[side] for row in approval for side in ("others", "requesters")]
    up = sum(share.yes for share in shares)
    return Report(
        up,
        sum(share.n for share in shares) - up,
        results,
        rated,
        approval,
        weeks,
        answers.strengths(),
        answers.share_of(COMPARISON, "a", "b"),
        [answers.agreement(question) for question in ANSWERS],
        [answers.paper_question(question) for question in ANSWERS if question != COMPARISON],
    )


def _approval(connection: sqlite3.Connection, axis: str) -> list[tuple[int, dict[str, Share]]]:
    """Newest first."""
    found: defaultdict[int, dict[str, Share]] = defaultdict(
        lambda: {"others": Share(), "requesters": Share()}
    )
    for _, key, own, *sums in connection.execute(
        "SELECT * FROM moments WHERE axis = ? AND n > 0 ORDER BY slice DESC", [axis]
    ):
        found[key]["requesters" if own else "others"] = clustered_share(*sums)
    return list(found.items())


class _Answers:
    """The blind answers, counted in one pass by item, by rater and by pair of contenders."""

    def __init__(self, connection: sqlite3.Connection, editions: dict[int, Json]) -> None:
        self._editions = editions
        self._by_item: defaultdict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
        self._by_rater: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._by_pair: defaultdict[tuple[str, int, int], list[float]] = defaultdict(lambda: [0.0, 0.0])
        for item, person, question, first, second, displayed, answer in connection.execute(_ANSWERS):
            self._by_item[question][item, answer] += 1
            self._by_rater[question][person, displayed] += 1
            if question == COMPARISON and answer != "bad":
                wins, point = self._by_pair[person, first, second], {"a": 1, "b": 0, "tie": 0.5}[displayed]
                wins[0] += point
                wins[1] += 1 - point

    def strengths(self) -> list[Json]:
        contests = defaultdict(list)
        for (person, first, second), wins in self._by_pair.items():
            edition = self._editions[first]
            contests[edition["job"], edition["lang"]].append(Outcomes(person, first, second, *wins))
        return [
            self._editions[strength.contender] | vars(strength)
            for _, outcomes in sorted(contests.items())
            for strength in strengths(outcomes)
        ]

    def share_of(self, question: str, yes: str, no: str) -> Share:
        counts = self._by_rater[question]
        people = {person for person, _ in counts}
        return share_by_rater([(counts[who, yes], counts[who, yes] + counts[who, no]) for who in people])

    def agreement(self, question: str) -> Json:
        """Over the items that have at least two raters."""
        counts, values = self._by_item[question], ANSWERS[question]
        rows = [[counts[item, value] for value in values] for item in {item for item, _ in counts}]
        table = np.array([row for row in rows if sum(row) > 1]).reshape(-1, len(values))
        found = {"question": question, "items": len(table), "n": int(table.sum()), "alpha": None}
        if len(table) < MIN_VOTES:
            return found | {"verdict": "too_few"}
        if np.count_nonzero(table.sum(axis=0)) < 2:
            return found | {"verdict": "unanimous"}
        if values[0].isdigit():
            alpha = krippendorff.alpha(value_counts=table, level_of_measurement="ordinal")
        else:
            alpha = krippendorff.alpha(value_counts=table, level_of_measurement="nominal")
        return found | {"verdict": "measured", "alpha": float(alpha)}

    def paper_question(self, question: str) -> Json:
        counts = dict.fromkeys(ANSWERS[question], 0)
        for (_, answer), count in self._by_rater[question].items():
            counts[answer] += count
        return {
            "question": question,
            "n": sum(counts.values()),
            "counts": counts,
            "yes": self.share_of(question, "yes", "no") if "yes" in counts else None,
            "published": PUBLISHED.get(question),
        }
