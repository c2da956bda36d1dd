"""A reply as a Discord message."""

import io
import re
from typing import Any

import discord

from adapters.styling import in_chunks, utf16_length
from bot.messages import Line, Reply, Style, plain_text
from bot.texts import Texts

_CONTENT, _EMBED, _ALL_EMBEDS, _FORM_TEXT = 2000, 4096, 6000, 4000
# discord.py's own escaping passes over links, numbered lists and mentions.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@]|:(?=//)|^[-+#]|(?<=^\d)\.|(?<=^\d\d)\.|(?<=^\d{3})\.")
_WRAPPERS = {Style.PLAIN: "", Style.BOLD: "**", Style.ITALIC: "*"}


def markdown(line: Line) -> str:
    return "".join(_piece(text, style) for text, style in line if text)


def without_markup(drawn: str) -> str:
    """Undoes `markdown`."""
    return re.sub(r"\\(.)|[*`]", lambda found: found[1] or "", drawn)


def _piece(text: str, style: Style) -> str:
    if style is Style.CODE:
        return "`" + text.replace("`", "'") + "`"
    return _WRAPPERS[style] + _MARKUP.sub(r"\\\g<0>", text) + _WRAPPERS[style]


def message(reply: Reply, say: Texts) -> dict[str, Any]:
    """Text too long for a message goes into embeds, and text too long for those into a file."""
    files = (
        [discord.File(io.BytesIO(reply.attachment.data), reply.attachment.name)] if reply.attachment else []
    )
    chunks = in_chunks(reply.lines, markdown, _EMBED)
    length = sum(map(utf16_length, chunks))
    content, embeds = None, []
    if length <= _CONTENT:
        content = "\n".join(chunks)
    elif length <= _ALL_EMBEDS:
        embeds = [discord.Embed(description=chunk) for chunk in chunks]
    else:
        content = say("delivery.as_file")
        files.append(discord.File(io.BytesIO(plain_text(reply.lines).encode()), "rhymebot.txt"))
    view = discord.ui.View(timeout=None)
    for index, row in enumerate(filter(None, reply.buttons)):
        for button in row:
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.payload, row=index))
    view.stop()  # so that the library keeps no copy: a press carries all that is needed
    return {"content": content, "embeds": embeds, "view": view, "attachments": files}


def form(command: str, typed: str, say: Texts) -> discord.ui.Modal:
    """`typed` is the command with its options. It comes back with the form, even after a restart."""
    modal = discord.ui.Modal(title=f"/{command}", custom_id=typed)
    text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, max_length=_FORM_TEXT
    )
    modal.add_item(discord.ui.Label(text=say("field.form"), component=text))
    modal.stop()
    return modal
