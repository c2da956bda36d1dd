import itertools

import pytest

from bot.core import Bot
from bot.messages import Origin, Request
from bot.settings import Settings
from bot.typed import split_command


@pytest.fixture
async def bot(shared_engine):
    async with Bot.open(Settings(), shared_engine) as opened:
        yield opened


@pytest.fixture
def ask(bot):
    """Sends typed text, or presses a button, with no platform in between."""
    events = itertools.count()

    async def send(typed="", user="1", button=None):
        command, _, text = split_command(typed)
        origin = Origin("test", str(next(events)), user, "chat", "group", secluded=bool(button))
        return await bot.answer(Request(origin, command, text, payload=button and button.payload))

    return send
