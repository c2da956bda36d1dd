"""What is particular to Discord."""

import asyncio
import logging

import pytest

from adapters import tasks
from adapters.discord.client import Client
from adapters.discord.drawing import markdown
from bot.commands import MENU
from bot.messages import Piece
from tests.adapters.helpers import REWRITABLE, engine_held
from tests.loopback.base import until
from tests.loopback.discord import APPLICATION


@pytest.fixture
def identify_at_once(monkeypatch):
    """The library pauses five seconds before every login but the first."""
    monkeypatch.setattr(Client, "before_identify_hook", lambda *_, **__: asyncio.sleep(0))


async def test_the_menu_is_published_in_both_languages_for_servers_and_people(discord):
    assert discord.commands.keys() == {*MENU, "Make it rhyme"}
    rhyme = discord.commands["rhyme"]
    assert rhyme["description_localizations"].keys() >= {"es-ES", "es-419"}
    assert (rhyme["integration_types"], rhyme["contexts"]) == ([0, 1], [0, 1, 2])
    assert discord.commands["rima"]["options"] == rhyme["options"]
    assert discord.identified[0]["intents"] == 1


async def test_an_invite_link_is_logged(fake_discord, start, caplog):
    caplog.set_level(logging.INFO, "adapters")
    async with start(fake_discord):
        assert "oauth2/authorize?client_id=900" in caplog.text


async def test_it_takes_as_many_shards_as_discord_advises(fake_discord, start, identify_at_once):
    fake_discord.shards = 2
    async with start(fake_discord):
        await until(lambda: len(fake_discord.sockets) == 2)
        assert [identity["shard"] for identity in fake_discord.identified] == [[0, 2], [1, 2]]


@pytest.mark.parametrize(
    "place", [{"chat": None}, {"chat": 5, "channel_type": 11}, {"chat": 6, "guild": None}]
)
async def test_dms_threads_and_user_installs(discord, place):
    assert "🔁" in (await discord.say("/rhyme amor", **place)).message.buttons
    assert (await discord.say("/history", **place)).message.only_for == 1


async def test_a_thread_does_not_show_its_verses_in_its_channel(discord):
    couplet = (await discord.say("/rhyme amor", chat=5, channel_type=11)).message
    await discord.press(couplet, "👍", user=2)
    assert couplet.verse[0] in (await discord.say("/top", chat=5, channel_type=11)).text
    assert couplet.verse[0] not in (await discord.say("/top", chat=1)).text


async def test_rewrite_takes_two_options_or_a_message(discord, sql):
    first, second = REWRITABLE.splitlines()
    await discord.outcome(await discord.slash("rewrite", {"second": second, "first": first}))
    await discord.outcome(await discord.message_menu("Make it rhyme", REWRITABLE))
    assert sql("SELECT input FROM requests") == [(REWRITABLE,)] * 2


async def test_the_message_menu_reads_the_bots_own_verse_without_its_markup(discord):
    couplet = (await discord.say("/rhyme amor")).message
    asked = await discord.message_menu("Make it rhyme", couplet.raw, application_id=APPLICATION)
    assert (await discord.outcome(asked)).text.startswith("These lines already rhyme")


async def test_an_empty_rewrite_opens_a_form_that_outlives_a_restart(fake_discord, start, sql):
    async with start(fake_discord):
        form = (await fake_discord.say("/rewrite lang=en")).other
    async with start(fake_discord):
        await fake_discord.outcome(await fake_discord.submit(form, REWRITABLE))
    assert sql("SELECT input, json_extract(details, '$.options.lang') FROM requests") == [(REWRITABLE, "en")]


async def test_autocomplete_offers_the_engines_topics_and_nobodys_text(discord):
    await discord.say("/rhyme amor de zanahoria", user=2)
    asked = await discord.slash("rhyme", {"topic": "am"}, kind=4, locale="es-ES")
    topics = [choice["value"] for choice in (await discord.outcome(asked)).other["choices"]]
    assert "amor" in topics
    assert not any("zanahoria" in topic for topic in topics)


async def test_slow_work_is_deferred_and_does_not_block_the_event_loop(discord):
    async with engine_held(discord.bot):
        public, private = await discord.send("/rhyme amor"), await discord.send("/export", user=2)
        await until(lambda: public.thinking and private.thinking)
        assert "couplets" in (await discord.say("/help", user=3)).text
        assert not public.messages
    assert (await discord.outcome(public)).message.only_for is None
    assert (await discord.outcome(private)).message.only_for == 2


async def test_a_slow_refusal_leaves_the_pressed_message_alone(discord):
    page = (await discord.say("/rhymes corazón")).message
    text = page.text
    async with engine_held(discord.bot):
        press = await discord.click(page, "rhymes|0|es|")
        await until(lambda: press.thinking)
    assert (await discord.outcome(press)).message.only_for == 1
    assert page.text == text


async def test_markdown_and_mentions_stay_text(discord):
    lines = ["# @everyone <@12> **a** __b__ ||c|| `d`", "1. [e](https://example.org) ~~f~~ \\", "> - g"]
    message = (await discord.say("/scan " + "\n".join(lines))).message
    assert all(line in message.text for line in lines)
    assert not any(markup in message.raw for markup in (" @everyone", "<@", "||", " [e", " ~~", "s://"))


@pytest.mark.parametrize(("line", "drawn"), [("# a", r"\# a"), ("- a", r"\- a"), ("12. a", r"12\. a")])
def test_a_line_cannot_start_a_heading_or_a_list(line, drawn):
    assert markdown([Piece(line)]) == drawn


async def test_a_very_long_reply_comes_as_a_file(discord):
    message = (await discord.say("/scan " + "\n".join(["la luna " * 24] * 60))).message
    assert message.files["rhymebot.txt"].decode().count("syllables") == 60


@pytest.mark.parametrize(
    "fault",
    [(429, {"retry_after": 0.01}, 2, False), (502, {}, 1, False), (502, {}, 1, True)],
    ids=["429", "5xx", "5xx after it arrived"],
)
async def test_a_refused_call_is_repeated_without_a_duplicate(discord, sql, fault):
    discord.fail("callback", *fault)
    await discord.say("/rhyme amor")
    await until(lambda: sql("SELECT 1 FROM events"))
    assert len(discord.messages) == len(sql("SELECT 1 FROM results")) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (401, 50027), (404, 10015), (404, 10008)])
async def test_an_expired_interaction_or_a_deleted_message_is_survived(discord, caplog, status, code):
    discord.fail("callback", status, {"code": code, "message": "gone"})
    await discord.send("/help")
    await until(lambda: f"code {code}" in caplog.text)
    assert "couplets" in (await discord.say("/help")).text


async def test_a_dropped_gateway_is_resumed(discord):
    couplet = (await discord.say("/rhyme amor")).message
    await discord.drop_gateway()
    await asyncio.wait_for(discord.ready.wait(), 20)
    await discord.press(couplet, "👍")
    assert (discord.resumed, "👍 1" in couplet.buttons) == (1, True)


async def test_a_failed_first_connection_is_tried_again(fake_discord, start, caplog):
    fake_discord.fail("gateway", 400)
    async with start(fake_discord):
        assert "trying again in 1 s" in caplog.text
        assert "couplets" in (await fake_discord.say("/help")).text


async def test_a_gateway_that_is_down_at_first_is_waited_for(fake_discord, start, identify_at_once):
    fake_discord.fail("connect", 503)
    async with start(fake_discord):
        assert len(fake_discord.bodies("connect")) == 2
        assert "couplets" in (await fake_discord.say("/help")).text


@pytest.mark.parametrize(
    ("code", "says"), [(4004, "refused the token"), (4013, "for good"), (4014, "for good")]
)
async def test_a_fatal_close_stops_discord_only(fake_discord, fake_telegram, start, caplog, code, says):
    async with start(fake_discord, fake_telegram):
        await fake_discord.drop_gateway(code)
        await until(lambda: says in caplog.text)
        assert "couplets" in (await fake_telegram.say("/help")).text
    assert len(fake_discord.identified) == 1


def test_waits_double_up_to_five_minutes():
    backoff = tasks.Backoff()
    assert [backoff.next() for _ in range(11)] == [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
