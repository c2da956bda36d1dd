"""What is particular to Telegram."""

import asyncio
import socket
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import aiohttp
import pytest
from telegram import Chat, Message

from adapters.telegram.requests import request_in
from bot.commands import MENU
from tests.adapters.helpers import REWRITABLE, engine_held
from tests.loopback.base import until
from tests.loopback.telegram import BOT


def jobs(sql):
    return [
        job for (job,) in sql("SELECT job FROM requests q JOIN editions e ON e.id = edition ORDER BY q.id")
    ]


async def test_menus_are_published_and_the_wanted_updates_named(telegram):
    menus = {body.get("language_code"): body["commands"] for body in telegram.bodies("setMyCommands")}
    assert menus.keys() == {None, "es", "en"}
    assert [entry["command"] for entry in menus["es"]] == list(MENU)
    assert "callback_query" in telegram.bodies("getUpdates")[0]["allowed_updates"]


async def test_plain_text_in_a_private_chat(telegram, sql):
    topic = (await telegram.say("la luna sobre el mar", chat=None)).message
    assert "luna sobre el mar" in (await telegram.press(topic, "✍️")).message.verse[0]
    await telegram.say(REWRITABLE, chat=None)
    assert jobs(sql) == ["rhyme", "next", "rewrite"]


async def test_it_never_speaks_unasked_in_a_group(telegram):
    couplet = (await telegram.say("/rhyme@Rhyme_Bot amor")).message
    for typed in ("amor", REWRITABLE, "/rhyme@other_bot amor", "/weather", "/up"):
        assert await telegram.ignores(typed)
    assert await telegram.ignores("ha, nice", replying_to=couplet)
    assert await telegram.ignores(REWRITABLE, replying_to="someone else's message")
    assert await telegram.ignores("/rhyme amor", is_automatic_forward=True)
    assert await telegram.ignores("a posted\nresult", chat=None, via_bot=BOT)


async def test_the_ways_to_rewrite_in_a_group(telegram, sql):
    first = (await telegram.say(f"/rewrite\n{REWRITABLE}")).message
    await telegram.say("/rewrite", replying_to=REWRITABLE)
    await telegram.say(REWRITABLE, replying_to=first)
    assert sql("SELECT input FROM requests") == [(REWRITABLE,)] * 3


async def test_a_command_in_reply_to_a_verse_leaves_out_its_caption(telegram):
    couplet = (await telegram.say("/rhyme amor")).message
    assert (await telegram.say("/scan", replying_to=couplet)).text.endswith("Rhyme scheme: AA")


async def test_replying_to_a_prompt_completes_the_command(telegram, sql):
    prompt = (await telegram.say("/rhyme")).message
    await telegram.say("amor", replying_to=prompt)
    assert jobs(sql) == ["rhyme"]


async def test_forum_topics_are_kept(telegram):
    topic = {"message_thread_id": 77, "is_topic_message": True}
    couplet = (await telegram.say("/rhyme amor", **topic)).message
    another = (await telegram.outcome(await telegram.click(couplet, couplet.payload("🔁"), **topic))).message
    assert couplet.wire["message_thread_id"] == another.wire["message_thread_id"] == 77
    assert couplet.wire["reply_parameters"]["allow_sending_without_reply"]


async def test_captions_and_edits(telegram, sql):
    async def edited(message, text, after):
        edit = message | {"text": text, "edit_date": int(time.time()) + after}
        return await telegram.outcome(telegram.post({"edited_message": edit}), silence_allowed=True)

    await telegram.say(None, caption="/rhyme luna")
    message = (await telegram.say("/rhyme amor")).event["message"]
    assert not (await edited(message, "/rhyme amor", 5)).messages
    assert (await edited(message, "/rhyme gato", 5)).messages
    assert not (await edited(message, "/rhyme perro", 86400)).messages
    assert sql("SELECT input FROM requests") == [("luna",), ("amor",), ("gato",)]


async def test_anonymous_admins_have_rights_but_no_history(telegram, sql):
    as_group = {"user": 1087968824, "sender_chat": {"id": telegram.chat_id(1), "type": "supergroup"}}
    as_channel = {"user": 136817688, "sender_chat": {"id": -5, "type": "channel"}}
    await telegram.say("/rhyme amor", **as_group)
    assert sql("SELECT person FROM requests") == [(None,)]
    assert "anonymously" in (await telegram.say("/history", **as_group)).text
    assert "Defaults" in (await telegram.say("/defaults", **as_group)).text
    assert "Only an admin" in (await telegram.say("/defaults", **as_channel)).text


@pytest.mark.parametrize("announced", [True, False])
async def test_a_group_keeps_its_top_list_and_defaults_when_it_migrates(telegram, announced):
    telegram.admins.add(1)
    await telegram.say("/defaults language=es")
    couplet = (await telegram.say("/rhyme amor")).message
    await telegram.press(couplet, "👍", user=2)
    new_id = {"migrate_to_chat_id": telegram.chat_id(2)}
    if announced:
        assert await telegram.ignores(None, **new_id)
    else:
        telegram.fail("sendMessage", 400, {"parameters": new_id})
        await telegram.ignores("/help")
        assert telegram.messages[-1].chat == 2
    top = (await telegram.say("/top", chat=2)).text
    assert "Lo mejor" in top
    assert couplet.verse[0] in top


async def test_history_asked_in_a_group_by_someone_who_never_started_the_bot(telegram):
    couplet = (await telegram.say("/rhyme amor")).message
    telegram.blocked.add(1)
    (message,) = (await telegram.say("/history")).messages
    assert list(message.buttons.values()) == ["https://t.me/rhyme_bot?start=history"]
    assert couplet.verse[0] not in message.text
    telegram.blocked.clear()
    assert couplet.verse[0] in (await telegram.say("/start history", chat=None)).text


async def test_inline_results_can_be_rated_and_only_posted_ones_enter_the_history(telegram):
    answer = (await telegram.outcome(await telegram.inline("amor"))).other
    assert (answer["is_personal"], answer["cache_time"]) == (True, 0)
    voted, chosen, unused = (telegram.pick(article) for article in answer["results"])
    await telegram.press(voted, "👍", user=2)
    assert list(voted.buttons) == ["👍 1", "👎"]
    choice = {"result_id": answer["results"][1]["id"], "from": telegram.message("")["from"], "query": "amor"}
    await telegram.outcome(telegram.post({"chosen_inline_result": choice}), silence_allowed=True)
    history = (await telegram.say("/history", chat=None)).text
    assert [message.text in history for message in (voted, chosen, unused)] == [True, True, False]
    for forged in ("top|all", "history|0|all|", "again|1", "turn|0|3"):
        assert "no longer available" in (await telegram.press(voted, payload=forged, user=2)).notice


async def test_inline_mode_waits_for_a_pause_and_explains_a_refusal(telegram):
    early, late = await telegram.inline("xq"), await telegram.inline("xqzvwk")
    assert "don't know" in (await telegram.outcome(late)).other["button"]["text"]
    assert early.other is None


async def test_typing_is_shown_and_an_update_is_confirmed_only_once_handled(telegram):
    async with engine_held(telegram.bot):
        asked = await telegram.send("/rhyme amor")
        await until(lambda: asked.thinking)
        other = await telegram.send("/help", user=2, chat=2)
        await asyncio.wait_for(other.answered.wait(), 20)
        assert not asked.confirmed.is_set()
    assert len((await telegram.outcome(asked)).messages) == 1


async def test_update_ids_may_start_again_lower(telegram):
    telegram.update_ids = iter([5000, 3])
    await telegram.say("/help")
    await until(lambda: "offset" not in telegram.bodies("getUpdates")[-1])
    assert (await telegram.say("/help")).messages


async def test_html_and_mentions_stay_text(telegram):
    message = (await telegram.say('/scan <b>a</b> &amp; <a href="x">b</a> @someone \u202ec\x07')).message
    assert '<b>a</b> &amp; <a href="x">b</a> @\u2060someone c\n' in message.text


@pytest.mark.parametrize(
    "fault",
    [(429, {"parameters": {"retry_after": 1}}), (502, {}), (0, {}, 1, True)],
    ids=["429", "5xx", "cut off after it arrived"],
)
async def test_a_refused_call_is_repeated_without_a_duplicate(telegram, fault):
    telegram.fail("sendMessage", *fault)
    assert len((await telegram.say("/rhyme amor")).messages) == 1


async def test_blocks_stale_queries_and_deleted_or_old_messages(telegram, sql):
    couplet = (await telegram.say("/rhyme amor")).message
    telegram.blocked.add(5)
    assert await telegram.ignores("/help", user=5, chat=None)
    telegram.fail("answerCallbackQuery", 400, {"description": "Bad Request: query is too old"})
    await telegram.outcome(await telegram.click(couplet, couplet.payload("👍"), 2), silence_allowed=True)
    assert "👍 1" in couplet.buttons
    telegram.fail("editMessageText", 400, {"description": "Bad Request: message to edit not found"})
    assert "Liked" in (await telegram.press(couplet, "👍", user=3)).notice
    assert (
        "Liked"
        in (await telegram.outcome(await telegram.click(couplet, couplet.payload("👍"), 4, date=0))).notice
    )
    assert sql("SELECT up FROM results") == [(3,)]


async def test_polling_outlasts_a_rival_and_ends_with_a_revoked_token(
    fake_telegram, fake_discord, start, caplog
):
    fake_telegram.fail("getUpdates", 409, {"description": "Conflict"})
    async with start(fake_telegram, fake_discord):
        assert "another process" in caplog.text
        fake_telegram.revoked = True
        await until(lambda: "Telegram refused the token" in caplog.text)
        assert "couplets" in (await fake_discord.say("/help")).text


async def test_a_webhook_takes_only_updates_with_its_secret(fake_telegram, start):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/"
    settings = fake_telegram.settings | {"webhook_url": url, "webhook_secret": "s3cret", "webhook_port": port}
    asked = fake_telegram.post({"message": fake_telegram.message("/help")}, queued=False)
    async with start(fake_telegram, telegram=settings), aiohttp.ClientSession() as session:

        async def status(secret, body):
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
            async with session.post(url, json=body, headers=headers) as response:
                return response.status

        assert (await status("wrong", asked.event), asked.messages) == (403, [])
        assert await status("s3cret", [1]) == 400
        assert await status("s3cret", asked.event) == await status("s3cret", asked.event) == 200
    assert len(asked.messages) == 1
    assert fake_telegram.bodies("setWebhook")[0]["secret_token"] == "s3cret"
    assert not fake_telegram.bodies("getUpdates")


def test_without_the_token_an_events_id_confirms_no_guess_at_its_text():
    message = Message(1, datetime.now(UTC), Chat(1, Chat.PRIVATE), text="zanahoria")
    ids = {
        request_in(SimpleNamespace(id=1, token=token), message).origin.event_id for token in ("1:a", "1:b")
    }
    assert len(ids) == 2
