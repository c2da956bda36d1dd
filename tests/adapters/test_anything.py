"""Arbitrary Unicode, to every command and button. The fake servers check each reply against the limits."""

import asyncio

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.commands import ACTIONS, MENU

AWKWARD = st.sampled_from(
    [
        *"\n/|~*`<&@\x00\u202e\ud83d🙂",
        " / ",
        " ",
        "amor ",
        "the cat ",
        "lang=es",
        "seed=",
        "9" * 30,
        "🙂" * 190,
    ]
)
TEXT = st.lists(st.text(max_size=12) | AWKWARD, max_size=8).map("".join)
ARGUMENT = st.sampled_from(["0", "1", "-1", "up", "all", "es", "rhyme", "a", "erase", "history", "²"]) | TEXT
SEEDED = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


async def for_all(check, examples, *strategies):
    """Hypothesis runs in a thread, and each example on the loop that the bot lives on."""
    loop = asyncio.get_running_loop()

    @settings(SEEDED, max_examples=examples)
    @given(st.tuples(*strategies))
    def run(values):
        asyncio.run_coroutine_threadsafe(check(*values), loop).result()

    await asyncio.to_thread(run)


async def test_any_text_to_every_command(chat):
    async def check(text, user):
        for name, command in MENU.items():
            if command.fields and chat.name == "discord":
                reply = await chat.outcome(await chat.slash(name, {command.fields[0]: text}, user))
            elif command.fields:
                reply = await chat.say(f"/{name} {text}", user)
            elif chat.name == "telegram" and name not in ("rate", "stats"):
                reply = await chat.say(f"/{name} {text}", user, chat=None)
            else:
                continue
            assert reply.other or (reply.text and "went wrong" not in reply.text), name

    chat.admins.add(1)
    await for_all(check, 12, TEXT, st.integers(1, 2))


async def test_any_button_data(chat):
    async def check(action, arguments):
        reply = await chat.press(message, payload="|".join([action, *arguments]) or "|")
        assert "went wrong" not in reply.text

    chat.admins.add(1)
    message = (await chat.say("/rhyme amor")).message
    actions = st.sampled_from([action.name for action in ACTIONS]) | TEXT
    await for_all(check, 120, actions, st.lists(ARGUMENT, max_size=3))


async def test_any_plain_text(telegram):
    async def check(text):
        assert "went wrong" not in (await telegram.say(f"a{text}", chat=None)).text

    await for_all(check, 30, TEXT)
