"""A reply as Telegram's HTML and keyboard."""

import html
import re
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.constants import MessageLimit, ParseMode

from adapters.styling import in_chunks
from bot.messages import Line, Reply, Style

FORMAT: dict[str, Any] = {
    "parse_mode": ParseMode.HTML,
    "link_preview_options": LinkPreviewOptions(is_disabled=True),
}
_TAGS = {Style.PLAIN: "{}", Style.BOLD: "<b>{}</b>", Style.ITALIC: "<i>{}</i>", Style.CODE: "<code>{}</code>"}


def messages(reply: Reply) -> list[str]:
    """The limit counts what is left once the tags are parsed."""
    limit = MessageLimit.MAX_TEXT_LENGTH
    return in_chunks(reply.lines, _html, limit, visible=lambda text: html.unescape(re.sub("<.*?>", "", text)))


def keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(button.label, callback_data=button.payload) for button in row]
        for row in reply.buttons
        if row
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _html(line: Line) -> str:
    # Telegram finds @names in plain text and notifies them; an invisible joiner prevents that.
    return "".join(
        _TAGS[style].format(html.escape(text, quote=False).replace("@", "@\u2060")) for text, style in line
    )
