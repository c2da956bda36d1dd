"""Thumbs, top lists, pools and figures, on both platforms."""

import asyncio

import pytest

from bot.commands import thumbs


def number(message):
    return message.payload("👍").split("|")[1]


async def liked(chat, typed="/rhyme amor", where=1, fans=(2,), **details):
    message = (await chat.say(typed, chat=where, **details)).message
    for fan in fans:
        await chat.press(message, "👍", user=fan)
    return message


async def in_top(chat, message, where):
    return f"#{number(message)}\n" in (await chat.say("/top period=all", chat=where)).text


async def test_votes_are_counted_changed_and_taken_back(chat, sql, monkeypatch):
    monkeypatch.setattr(thumbs, "DOUBLE_PRESS_SECONDS", 0)
    message = await liked(chat, fans=(1, 2, 3))
    await chat.press(message, "👎", user=3)
    assert list(message.buttons)[:2] == ["👍 2", "👎 1"]
    assert sql("SELECT up, down, own FROM results") == [(1, 1, 1)]
    await chat.press(message, "👍", user=2)
    assert list(message.buttons)[:2] == ["👍 1", "👎 1"]


async def test_a_double_press_counts_once(chat, sql, monkeypatch):
    monkeypatch.setattr(thumbs, "DOUBLE_PRESS_SECONDS", 60)
    message = await liked(chat, fans=())
    presses = [await chat.click(message, message.payload("👍"), 2) for _ in range(2)]
    await asyncio.gather(*map(chat.outcome, presses))
    assert sql("SELECT up FROM results") == [(1,)]


async def test_redelivery_changes_nothing_even_after_a_restart(fake, start, sql, monkeypatch):
    monkeypatch.setattr(thumbs, "DOUBLE_PRESS_SECONDS", 0)
    async with start(fake):
        asked = await fake.say("/rhyme amor")
        vote = await fake.press(asked.message, "👍", user=2)
        for exchange in (asked, vote):
            await fake.redeliver(exchange)
    async with start(fake):
        for exchange in (asked, vote):
            await fake.redeliver(exchange)
        await fake.say("/help")
    assert sql("SELECT up FROM results") == [(1,)]
    assert len(fake.messages) == 2


async def test_top_ranks_by_the_wilson_bound_and_ignores_the_requester(chat):
    one_of_one, own = await liked(chat), await liked(chat, fans=(1,))
    five_of_six = await liked(chat, fans=range(2, 7))
    await chat.press(five_of_six, "👎", user=7)
    top = (await chat.say("/top")).text
    assert top.index(five_of_six.verse[0]) < top.index(f"#{number(one_of_one)}\n")
    assert not await in_top(chat, own, 1)


async def test_top_of_the_week_leaves_out_older_verses(chat, sql):
    old = await liked(chat)
    sql("UPDATE results SET day = day - 8")
    top = (await chat.say("/top")).message
    assert old.verse[0] not in top.text
    await chat.press(top, "All time")
    assert old.verse[0] in top.text


async def test_only_an_admin_of_the_place_removes_a_result(chat):
    chat.admins.add(9)
    message = await liked(chat)
    remove = f"/remove {number(message)}"
    elsewhere = {"guild": 2} if chat.name == "discord" else {}
    assert "Only an admin" in (await chat.say(remove, user=2)).text
    assert "no longer available" in (await chat.say(remove, user=9, chat=2, **elsewhere)).text
    assert await in_top(chat, message, 1)
    await chat.say(remove, user=9)
    assert not await in_top(chat, message, 1)
    assert "no longer available" in (await chat.press(message, "👍", user=3)).text


async def test_pooling_needs_both_sides_and_shares_only_what_is_made_meanwhile(chat):
    chat.admins.add(9)
    before = await liked(chat)
    assert "Only an admin" in (await chat.say(f"/pool {chat.chat_id(1)}", chat=2)).text
    assert "Waiting" in (await chat.say(f"/pool {chat.chat_id(1)}", user=9, chat=2)).text
    one_sided = await liked(chat)
    assert "Shared with" in (await chat.say(f"/pool <#{chat.chat_id(2)}>", user=9)).text
    during = await liked(chat)
    from_older_text = (await chat.press(before, "🔁")).message
    await chat.press(from_older_text, "👍", user=2)
    assert [await in_top(chat, from_older_text, where) for where in (1, 2)] == [True, False]
    await chat.say("/pool off", user=9)
    after = await liked(chat)
    shared = [await in_top(chat, message, 2) for message in (before, one_sided, during, after)]
    assert shared == [False, False, True, False]
    assert await in_top(chat, before, 1)
    assert not await in_top(chat, during, 3)


async def test_what_was_voted_down_is_not_shown_there_again(chat):
    elsewhere = {"guild": 2} if chat.name == "discord" else {}
    message = (await chat.say("/rhyme amor seed=5")).message
    assert (await chat.say("/rhyme amor seed=5")).message.verse == message.verse
    await chat.press(message, "👎", user=2)
    assert (await chat.say("/rhyme amor seed=5")).message.verse != message.verse
    assert (await chat.say("/rhyme amor seed=5", chat=2, **elsewhere)).message.verse == message.verse


@pytest.mark.parametrize("forged", ["vote|{}|up", "again|{}", "instead|{}", "turn|0|{}", "answer|{}|a"])
async def test_forged_button_data_reaches_nothing_from_another_chat(chat, sql, forged):
    secret = (await chat.say("/next mi secreto está en el cajón", chat=None)).message
    bait = (await chat.say("/rhyme amor", user=2)).message
    reply = await chat.press(bait, payload=forged.format(number(secret)), user=2)
    assert "no longer available" in reply.text
    assert "secreto" not in bait.text
    assert not sql("SELECT 1 FROM votes")


async def test_a_forged_history_button_stays_private(chat):
    await chat.say("/next mi secreto está en el cajón", chat=None)
    public = (await chat.say("/rhyme amor")).message
    await chat.press(public, payload="history|0|all|")
    assert [message.only_for for message in chat.messages if "secreto" in message.text] == [1, 1]


async def test_stats_say_too_few_votes_then_give_figures_and_a_chart(chat):
    assert "too few votes (n = 0)" in (await chat.say("/stats")).text
    await liked(chat, fans=range(2, 14))
    reply = await chat.say("/stats")
    assert "others: 100% (" in reply.text
    assert "n = 12" in reply.text
    assert "1 of 1 results rated" in reply.text
    assert reply.messages[-1].files["approval.png"].startswith(b"\x89PNG")
