"""One interaction, from Discord's event to its answer."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import aiohttp
import discord
from discord import InteractionType

from adapters.discord import drawing
from adapters.discord.menu import MESSAGE_MENU, Json
from adapters.waiting import Meanwhile
from bot.commands import BY_NAME
from bot.core import Bot
from bot.messages import Origin, Piece, Reach, Reply, Request
from bot.routing import shape_of
from bot.typed import split_command, split_options

log = logging.getLogger(__name__)
_ALREADY_ACKNOWLEDGED = 40060


class Exchange:
    def __init__(self, bot: Bot, interaction: discord.Interaction) -> None:
        self._bot = bot
        self._interaction = interaction
        self._data = cast(Json, interaction.data or {})
        self._origin = _origin(interaction)
        self._deferred = False

    async def run(self) -> None:
        with _undeliverable():
            if self._interaction.type is InteractionType.autocomplete:
                await self._autocomplete()
                return
            request = self._request()
            command = BY_NAME.get(request.command)
            slash = self._data.get("type") == discord.AppCommandType.chat_input.value
            if slash and command and command.multiline and not request.text:
                await self._open_form(request)
            else:
                await self._answer(request)

    def _request(self) -> Request:
        data, origin = self._data, self._origin
        if self._interaction.type is InteractionType.component:
            return Request(origin, payload=data["custom_id"])
        if self._interaction.type is InteractionType.modal_submit:
            name, _, typed = split_command(data["custom_id"])
            options = split_options(typed, BY_NAME[name].options if name in BY_NAME else ())[1]
            return Request(origin, name, "\n".join(_form_values(data["components"])), options)
        if target := data.get("target_id"):
            message = data["resolved"]["messages"][target]
            text = message["content"]
            if message.get("application_id") == str(self._interaction.application_id):
                text = drawing.without_markup(text)
            return Request(origin, MESSAGE_MENU.get(data["name"], "?"), quoted=text)
        options = {option["name"]: str(option["value"]) for option in data.get("options", ())}
        fields = BY_NAME[data["name"]].fields if data["name"] in BY_NAME else ()
        text = "\n".join(options.pop(field) for field in fields if field in options)
        return Request(origin, data["name"], text, options)

    async def _autocomplete(self) -> None:
        typed = next((str(option["value"]) for option in self._data["options"] if option.get("focused")), "")
        topics = await self._bot.suggest_topics(self._origin, typed)
        choices = [
            discord.app_commands.Choice(name=topic, value=topic) for topic in topics if len(topic) <= 100
        ]
        await self._interaction.response.autocomplete(choices[:25])

    async def _open_form(self, request: Request) -> None:
        typed = " ".join(
            [f"/{request.command}", *(f"{name}={value}" for name, value in request.options.items())]
        )
        say = self._bot.texts_for(self._origin)
        await self._interaction.response.send_modal(drawing.form(request.command, typed, say))

    async def _answer(self, request: Request) -> None:
        shape = shape_of(request)
        thinking = Meanwhile(lambda: self._defer(shape))

        async def deliver(reply: Reply) -> None:
            await thinking.finish()
            await self._send(reply, shape)

        try:
            await self._bot.serve(request, deliver)
        finally:
            await thinking.finish()

    async def _defer(self, shape: Reply) -> None:
        with _undeliverable(), self._acknowledging():
            await self._interaction.response.defer(ephemeral=self._hidden(shape), thinking=not shape.replaces)
            self._deferred = True

    async def _send(self, reply: Reply, shape: Reply) -> None:
        interaction = self._interaction
        shown = reply if reply.lines else Reply([[Piece(line)] for line in reply.notice.splitlines()])
        say = self._bot.texts_for(self._origin)
        if not self._deferred:
            with self._acknowledging():
                message = drawing.message(shown, say)
                if reply.replaces:
                    await interaction.response.edit_message(**message)
                else:
                    files = message.pop("attachments")
                    await interaction.response.send_message(
                        **message, files=files, ephemeral=self._hidden(reply)
                    )
                return
        if shape.replaces and not reply.replaces:  # the pressed message must stay as it is
            await interaction.followup.send(drawing.message(shown, say)["content"], ephemeral=True)
        else:
            await interaction.edit_original_response(**drawing.message(shown, say))

    @contextmanager
    def _acknowledging(self) -> Iterator[None]:
        """After a 5xx the library tries again, and may be told that its first try had arrived."""
        try:
            yield
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            self._deferred = True

    def _hidden(self, reply: Reply) -> bool:
        return reply.reach is not Reach.PUBLIC and not self._interaction.context.dm_channel


def _origin(interaction: discord.Interaction) -> Origin:
    async def is_admin() -> bool:
        return interaction.permissions.administrator or interaction.permissions.manage_guild

    return Origin(
        "discord",
        str(interaction.id),
        str(interaction.user.id),
        str(interaction.channel_id) if interaction.channel_id else None,
        str(interaction.guild_id) if interaction.guild_id else None,
        interaction.locale.value,
        interaction.context.dm_channel or bool(interaction.message and interaction.message.flags.ephemeral),
        is_admin,
    )


def _form_values(components: list[Any]) -> Iterator[str]:
    """An input comes inside a label, or inside a row from older clients."""
    for holder in components:
        yield from (field.get("value", "") for field in holder.get("components") or [holder["component"]])


@contextmanager
def _undeliverable() -> Iterator[None]:
    """An expired interaction or a deleted message leaves nobody to tell."""
    try:
        yield
    except discord.HTTPException as error:
        log.warning("Discord did not take a reply (HTTP %s, code %s)", error.status, error.code)
    except (aiohttp.ClientError, OSError) as error:
        log.warning("A reply did not reach Discord (%s)", type(error).__name__)
