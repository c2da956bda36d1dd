"""One update, from Telegram's event to its answer."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import telegram
from telegram import (
    CallbackQuery,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    Message,
    ReplyParameters,
    Update,
)
from telegram.constants import CallbackQueryLimit, ChatAction
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError
from telegram.helpers import create_deep_linked_url

from adapters.telegram import drawing
from adapters.telegram.inline import Inline
from adapters.telegram.requests import origin_of, request_in
from adapters.waiting import Meanwhile
from bot.core import Bot
from bot.drawing import clipped
from bot.messages import Reach, Reply, Request
from bot.routing import entry_for

log = logging.getLogger(__name__)
WANTED = (
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.INLINE_QUERY,
    Update.CHOSEN_INLINE_RESULT,
)
_TYPING_SECONDS = 4.5


class Updates:
    def __init__(self, bot: Bot, api: telegram.Bot) -> None:
        self._bot = bot
        self._api = api
        self._inline = Inline(bot, api)

    async def handle(self, update: Update) -> None:
        with _undeliverable():
            if message := update.message or update.edited_message:
                await self._on_message(message)
            elif update.callback_query:
                await self._on_press(update.callback_query)
            elif update.inline_query:
                await self._inline.offer(update.inline_query)
            elif update.chosen_inline_result:
                await self._inline.chosen(update.chosen_inline_result)

    async def _on_message(self, message: Message) -> None:
        if message.migrate_to_chat_id:
            await self._moved(message, message.migrate_to_chat_id)
        elif request := request_in(self._api, message):
            await self._serve(request, message, None)

    async def _on_press(self, query: CallbackQuery) -> None:
        chat = query.message.chat if query.message else None
        request = Request(origin_of(self._api, query.id, query.from_user, chat), payload=query.data or "")
        # A message too old to read still comes as a Message.
        message = (
            query.message if isinstance(query.message, Message) and query.message.is_accessible else None
        )
        if not await self._serve(request, message, query):
            await _stop_spinner(query, "")

    async def _serve(self, request: Request, message: Message | None, query: CallbackQuery | None) -> bool:
        """Whether there was a reply."""
        typing = Meanwhile(lambda: self._type(None if query else message), _TYPING_SECONDS)
        replied = False

        async def deliver(reply: Reply) -> None:
            nonlocal replied
            replied = True
            await typing.finish()
            if query:
                await _stop_spinner(query, reply.notice)
            if query and reply.replaces:
                await _edit(query, reply)
            elif reply.reach is Reach.PRIVATE and not request.origin.secluded:
                await self._whisper(request, reply, None if query else message)
            elif reply.lines and not reply.repeated and request.origin.chat_id:
                await self._post(request, reply, message, quote=query is None)

        try:
            await self._bot.serve(request, deliver)
        finally:
            await typing.finish()
        return replied

    async def _type(self, message: Message | None) -> None:
        if message:
            with suppress(TelegramError, TimeoutError):  # never worth holding the reply up for
                await asyncio.wait_for(message.reply_chat_action(ChatAction.TYPING), 1)

    async def _post(self, request: Request, reply: Reply, message: Message | None, quote: bool) -> None:
        topic = message.message_thread_id if message and message.is_topic_message else None
        quoted = None
        if message and quote and not request.origin.secluded:
            quoted = ReplyParameters(message.message_id, allow_sending_without_reply=True)
        try:
            await self._send(int(request.origin.chat_id or 0), reply, topic, quoted)
        except ChatMigrated as moved:
            await self._bot.chat_moved(request.origin, str(moved.new_chat_id))
            await self._send(moved.new_chat_id, reply)

    async def _whisper(self, request: Request, reply: Reply, asked_in: Message | None) -> None:
        """A group has no messages for one person, so the reply goes to their private chat."""
        say, link, entry = self._bot.texts_for(request.origin), None, entry_for(request)
        try:
            await self._send(int(request.origin.user_id or 0), reply)
        except (Forbidden, BadRequest):
            url = create_deep_linked_url(self._api.username, entry.name if entry else None)
            link = InlineKeyboardMarkup.from_button(InlineKeyboardButton(say("button.open_chat"), url))
        if asked_in:
            text = say("delivery.start_first" if link else "delivery.sent_privately")
            await asked_in.reply_text(text, reply_markup=link, allow_sending_without_reply=True)

    async def _send(
        self, chat: int, reply: Reply, topic: int | None = None, quoted: ReplyParameters | None = None
    ) -> None:
        for index, text in enumerate(drawing.messages(reply)):
            keyboard = None if index else drawing.keyboard(reply)
            await self._api.send_message(
                chat,
                text,
                reply_markup=keyboard,
                message_thread_id=topic,
                reply_parameters=quoted,
                **drawing.FORMAT,
            )
        if reply.attachment:
            name, data = reply.attachment
            send = self._api.send_photo if name.endswith(".png") else self._api.send_document
            await send(chat, data, filename=name, message_thread_id=topic)

    async def _moved(self, message: Message, new_chat: int) -> None:
        await self._bot.chat_moved(origin_of(self._api, "", None, message.chat), str(new_chat))


async def _edit(query: CallbackQuery, reply: Reply) -> None:
    if query.message and not query.message.is_accessible:
        return
    try:
        if texts := drawing.messages(reply):
            await query.edit_message_text(texts[0], reply_markup=drawing.keyboard(reply), **drawing.FORMAT)
        else:
            await query.edit_message_reply_markup(drawing.keyboard(reply))
    except BadRequest as error:
        if "not modified" not in error.message:
            raise


async def _stop_spinner(query: CallbackQuery, notice: str) -> None:
    with _undeliverable():
        await query.answer(clipped(notice, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH) or None)


@contextmanager
def _undeliverable() -> Iterator[None]:
    """A block, a deleted message or a stale query leaves nobody to tell."""
    try:
        yield
    except TelegramError as error:
        log.warning("Telegram did not take a reply (%s)", type(error).__name__)
