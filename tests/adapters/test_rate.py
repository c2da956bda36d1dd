"""Blind rating, on both platforms."""

import json
import random

import pytest

from bot.commands import rate


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(rate, "_chance", random.Random(4))


async def answer_many(chat, user, count):
    message = (await chat.say("/rate lang=es", user=user)).message
    for _ in range(count):
        await chat.press(message, next(iter(message.buttons)), user=user)
    return message


async def test_it_works_on_an_empty_database_and_locks_before_it_reveals(chat, sql):
    message = (await chat.say("/rate")).message
    assert message.only_for == 1
    assert "published only as totals" in message.text
    assert not any(word in message.text for word in ("default", "#", "👍"))
    first, second = list(message.buttons.values())[:2]
    await chat.press(message, payload=first)
    assert "Saved." in message.text
    assert "default" in message.text
    assert "published only as totals" not in message.text
    assert "already locked" in (await chat.press(message, payload=second)).text
    assert sql("SELECT answer FROM answers ORDER BY id") == [(first.split("|")[2],), (None,)]


async def test_a_skip_is_kept_and_reveals_nothing(chat, sql):
    message = (await chat.say("/rate")).message
    await chat.press(message, "Skip")
    assert "Saved." not in message.text
    assert sql("SELECT answer FROM answers ORDER BY id")[0] == ("skip",)


async def test_nobody_answers_for_another(chat, sql):
    mine = (await chat.say("/rate")).message
    theirs = (await chat.say("/rate", user=2)).message
    await chat.press(theirs, payload=next(iter(mine.buttons.values())), user=2)
    assert not sql("SELECT 1 FROM answers WHERE answer IS NOT NULL")


async def test_items_get_several_raters_and_never_hold_peoples_text(chat, sql, shared_engine):
    await chat.say("/next mi secreto está en el cajón")
    for user in (1, 2, 3):
        await answer_many(chat, user, 5)
    assert sql("SELECT count(*) FROM answers GROUP BY item ORDER BY item")[:5] == [(3,)] * 5
    assert not sql("SELECT 1 FROM answers GROUP BY person, item HAVING count(*) > 1")
    own = {*shared_engine.sample_topics("es"), *map("\n".join, shared_engine.sample_pairs("es"))}
    inputs = sql(
        """SELECT input, supplier FROM items JOIN results r ON r.id IN (first, second)
           JOIN requests q ON q.id = request"""
    )
    assert all(text in own and supplier == "bot" for text, supplier in inputs)


async def test_the_mix_of_a_long_sitting(fake_telegram, start, sql):
    async with start(fake_telegram, challengers={"bold": {"weights": {"topical": 5}}}):
        message = await answer_many(fake_telegram, 1, 50)
    shown = sql(
        "SELECT question, paper, swapped FROM answers JOIN items i ON i.id = item ORDER BY answers.id"
    )
    questions = [question for question, _, _ in shown]
    assert len(shown) == 51, message.text
    assert 0.5 < questions.count("better") / len(shown) < 1
    assert all(sum(paper for _, paper, _ in shown[:n]) <= 0.15 * n for n in range(len(shown)))
    assert {swapped for question, _, swapped in shown if question == "better"} == {0, 1}
    assert ("bold",) in sql("SELECT engine FROM editions")
    pairs = sql(
        "SELECT a.lines, b.lines FROM items JOIN results a ON a.id = first JOIN results b ON b.id = second"
    )
    assert all(json.loads(first) != json.loads(second) for first, second in pairs)
