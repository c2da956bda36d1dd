"""Telegram's messages as requests, and which of them are meant for the bot."""

import hmac
from datetime import timedelta

from telegram import Bot, Chat, ChatMember, Message, User

from bot.commands import BY_NAME, MENU, prompted_by
from bot.messages import Origin, Reach, Request
from bot.typed import lines_of, split_command

_EDIT_WINDOW = timedelta(minutes=10)


def origin_of(
    api: Bot, event: str, user: User | None, chat: Chat | None, sender_chat: Chat | None = None
) -> Origin:
    """Someone who writes as a chat comes with a placeholder for a user, shared with everyone who does."""
    person = None if sender_chat else user

    async def is_admin() -> bool:
        if chat is None or person is None:
            return sender_chat is not None and sender_chat == chat
        member = await api.get_chat_member(chat.id, person.id)
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

    private = chat is not None and chat.type == Chat.PRIVATE
    return Origin(
        "telegram",
        f"{api.id}:{event}",
        str(person.id) if person else None,
        str(chat.id) if chat else None,
        str(chat.id) if chat and not private else None,
        (person and person.language_code) or "",
        private,
        is_admin,
    )


def request_in(api: Bot, message: Message) -> Request | None:
    """None for a message that is not addressed to the bot."""
    typed = message.text or message.caption
    if not typed or message.via_bot or message.is_automatic_forward:
        return None
    if message.edit_date and message.edit_date - message.date > _EDIT_WINDOW:
        return None
    # With the text in the id, an edit is answered only if it changed something. It is keyed, or the
    # stored id would confirm a guess at text that was not to be kept.
    content = hmac.new(api.token.encode(), ascii(typed).encode(), "sha256").hexdigest()
    event = f"{message.chat_id}:{message.message_id}:{content}"
    origin = origin_of(api, event, message.from_user, message.chat, message.sender_chat)
    command, addressee, text = split_command(typed)
    replied = message.reply_to_message
    quoted = (message.quote and message.quote.text) or (replied and (replied.text or replied.caption)) or ""
    to_bot = bool(replied and quoted and replied.from_user and replied.from_user.id == api.id)

    if addressee and addressee.lower() != api.username.lower():
        return None
    if command == "start" and text in MENU and MENU[text].reach is Reach.PRIVATE and origin.secluded:
        return Request(origin, text)  # the link given to someone whom the bot could not write to
    if command:
        listed = command in BY_NAME and BY_NAME[command].listed
        return (
            Request(origin, command, text, quoted=quoted) if listed or addressee or origin.secluded else None
        )
    if to_bot and (prompted := prompted_by(quoted)):
        return Request(origin, prompted, text)
    if origin.secluded or (to_bot and len(lines_of(text)) > 1):
        return Request(origin, text=text)
    return None
