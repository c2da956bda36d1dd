"""Inline mode: "@bot topic" typed in any chat."""

import asyncio

import telegram
from telegram import (
    ChosenInlineResult,
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)

from adapters.telegram import drawing
from adapters.telegram.requests import origin_of
from bot.core import Bot
from bot.drawing import clipped
from bot.limits import Recent
from bot.messages import Reply, Request, plain_text

_TYPING_PAUSE = 0.3


class Inline:
    def __init__(self, bot: Bot, api: telegram.Bot) -> None:
        self._bot = bot
        self._api = api
        self._latest: Recent[int, str] = Recent()

    async def offer(self, query: InlineQuery) -> None:
        """Every keystroke is a query; only the one before a pause is worth the work."""
        self._latest[query.from_user.id] = query.id
        await asyncio.sleep(_TYPING_PAUSE)
        if self._latest.get(query.from_user.id) != query.id:
            return
        origin = origin_of(self._api, query.id, query.from_user, None)
        offers = await self._bot.offers(Request(origin, text=query.query))
        if isinstance(offers, Reply):
            why = InlineQueryResultsButton(clipped(plain_text(offers.lines[:1]), 64), start_parameter="help")
            await query.answer([], cache_time=0, is_personal=True, button=why)
            return
        articles = [
            InlineQueryResultArticle(
                str(number or f"unsaved-{index}"),
                plain_text(reply.lines[:1]),
                InputTextMessageContent(drawing.messages(reply)[0], **drawing.FORMAT),
                drawing.keyboard(reply),
                description=plain_text(reply.lines[1:]),
            )
            for index, (number, reply) in enumerate(offers)
        ]
        await query.answer(articles, cache_time=0, is_personal=True)

    async def chosen(self, choice: ChosenInlineResult) -> None:
        await self._bot.posted(origin_of(self._api, "", choice.from_user, None), choice.result_id)
