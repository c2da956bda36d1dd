import csv
import json

import pytest
from scipy.stats import binomtest

from bot.messages import plain_text
from bot.ratings.export import COLUMNS, export_ratings
from bot.ratings.intervals import share_by_rater, wilson
from bot.ratings.report import make_report
from bot.ratings.summary import summary_lines
from bot.texts import texts
from tests.bot.crowd import TRUTH, simulate


def summary(database):
    return plain_text(summary_lines(make_report(database), texts("en")))


def test_a_crowd_with_position_bias_and_a_spammer_gets_its_ranking_back(database):
    simulate(database)
    report = make_report(database)
    assert [row["engine"] for row in report.strengths] == sorted(TRUTH, key=TRUTH.get, reverse=True)
    assert all(row["low"] < TRUTH[row["engine"]] < row["high"] for row in report.strengths)
    assert report.first_shown_wins.share > 0.5


def test_an_unbeaten_engine_is_not_given_a_strength(database):
    simulate(database, raters=5, each=20, spam=0, truth={"default": 0, "twin": 0, "perfect": 50})
    verdicts = {row["engine"]: row["verdict"] for row in make_report(database).strengths}
    assert verdicts == {"default": "measured", "twin": "measured", "perfect": "unbeaten"}
    assert "perfect 0/simulated: unbeaten, too few votes" in summary(database)


def test_unanimous_raters_have_no_alpha_and_nearly_unanimous_ones_a_high_one(database, sql):
    simulate(database, raters=6, each=20, spam=0, truth={"default": 50, "worse": 0})
    assert "which is better: unanimous" in summary(database)
    sql("UPDATE answers SET answer = 'tie' WHERE item % 2 OR id = 1")
    assert 0.9 < make_report(database).agreement[0]["alpha"] <= 1


def test_one_rater_is_too_few(database):
    simulate(database, raters=1, spam=0)
    assert {row["verdict"] for row in make_report(database).strengths} == {"too_few"}


def test_the_papers_questions_stand_beside_their_published_figures(database, sql):
    simulate(database, raters=6, each=20, spam=0)
    sql("UPDATE items SET question = iif(id % 2, 'heard', 'mark')")
    sql("UPDATE answers SET answer = iif(item % 2, iif(id % 4, 'yes', 'no'), id % 5)")
    heard, _, mark = summary(database).splitlines()[-3:]
    assert ("%), n = " in heard, heard.endswith("published: 61%")) == (True, True)
    assert (mark.count(" · "), mark.endswith("29 · 24 · 26 · 77 · 55")) == (8, True)


def test_wilson_agrees_with_scipy():
    assert wilson(7 / 20, 20) == pytest.approx(binomtest(7, 20).proportion_ci(method="wilson"))


def test_a_few_people_voting_often_give_a_wider_interval_than_many_voting_once():
    many, few = share_by_rater([(1, 1), (0, 1)] * 100), share_by_rater([(20, 20), (0, 20)] * 5)
    assert (many.share, many.n) == (few.share, few.n)
    assert few.high - few.low > 3 * (many.high - many.low)


async def test_export_is_pseudonymous_safe_and_without_peoples_text_unless_asked(ask, database, tmp_path):
    couplet = await ask("/next =la zanahoria duerme en el cajón", user="4242424242")
    await ask(button=couplet.buttons[0][0], user="4242424242")
    item = await ask("/rate lang=es")
    item = await ask(button=item.buttons[0][0])
    await ask(button=item.buttons[1][0])

    assert export_ratings(database, tmp_path / "plain", with_text=False) == 4
    rows = [json.loads(line) for line in (tmp_path / "plain" / "ratings.jsonl").read_bytes().splitlines()]
    assert [(row["rater"], row["role"], row["status"]) for row in rows] == [
        ("r1", "requester", "answered"),
        ("r2", "blind", "answered"),
        ("r2", "blind", "skipped"),
        ("r2", "blind", "unanswered"),
    ]
    assert all(row["a_lines"] and row["input"] and row["a_seed"] is not None for row in rows[1:])
    written = b"".join(path.read_bytes() for path in (tmp_path / "plain").iterdir())
    assert not any(private in written for private in (b"zanahoria", b"4242424242"))
    assert all(
        column in (tmp_path / "plain" / "codebook.md").read_text(encoding="utf-8") for column in COLUMNS
    )

    export_ratings(database, tmp_path / "full", with_text=True)
    with (tmp_path / "full" / "ratings.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["input"].startswith("'=la zanahoria")
