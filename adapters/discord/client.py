"""The connection to Discord."""

import asyncio
import logging
from collections import defaultdict
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket

from adapters.discord.interactions import Exchange
from adapters.discord.menu import application_commands
from adapters.tasks import Backoff, Handlers
from bot.core import Bot
from bot.errors import SetupError
from bot.settings import DiscordSettings

log = logging.getLogger(__name__)
_BAD_TOKEN = (
    "Discord refused the token; copy a new one from the developer portal's Bot page into discord.token."
)
_FATAL_CLOSES = range(4010, 4015)


class Client(discord.AutoShardedClient):
    """Takes interactions raw, without a command tree: the commands come from the bot's table."""

    def __init__(self, bot: Bot, handlers: Handlers) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._bot = bot
        self._in_progress = handlers
        self._launches: defaultdict[int, Backoff] = defaultdict(Backoff)

    async def setup_hook(self) -> None:
        assert self.application_id
        commands: list[Any] = application_commands()
        await self.http.bulk_upsert_global_commands(self.application_id, commands)
        log.info("Discord: invite the bot with %s", invite_link(self.application_id))

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        """The library calls this again every five seconds for as long as the gateway is down."""
        DiscordWebSocket.DEFAULT_GATEWAY = gateway  # reconnections ignore the address that the API gave
        await asyncio.sleep(self._launches[shard_id].next() - 1)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._in_progress.start(Exchange(self._bot, interaction).run())


def invite_link(application_id: int) -> str:
    """Replies to interactions need no permissions."""
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions.none())


async def serve(bot: Bot, settings: DiscordSettings) -> None:
    """Until cancelled. Raises SetupError when trying again cannot help."""
    discord.http.Route.BASE = settings.api_url.rstrip("/")
    handlers = Handlers()
    async with Client(bot, handlers) as client:
        try:
            await client.start(settings.token.get_secret_value())
        except discord.LoginFailure:
            raise SetupError(_BAD_TOKEN) from None
        except (discord.ConnectionClosed, discord.PrivilegedIntentsRequired) as error:
            code = getattr(error, "code", _FATAL_CLOSES[-1])
            if code == 4004:
                raise SetupError(_BAD_TOKEN) from None
            if code in _FATAL_CLOSES:
                raise SetupError(
                    f"Discord closed the gateway for good (code {code}); upgrade rhymebot."
                ) from None
            raise
        finally:
            await handlers.drain()


async def check(settings: DiscordSettings) -> str:
    discord.http.Route.BASE = settings.api_url.rstrip("/")
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(settings.token.get_secret_value())
        except discord.LoginFailure:
            raise SetupError(_BAD_TOKEN) from None
        return f"{client.user}; invite it with {invite_link(client.application_id or 0)}"
