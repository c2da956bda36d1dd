"""A button's data: an action's name and arguments. It comes back from the client, so it may be forged."""

import secrets

from bot.errors import Refusal
from bot.limits import Recent
from bot.messages import Origin

_MAX_BYTES = 64  # Telegram's limit; Discord's is higher
_JOINT = "|"
_KEPT = "~"


class Payloads:
    """Arguments that do not fit in a button stay in memory, for the chat that they were made for."""

    def __init__(self) -> None:
        self._kept: Recent[str, tuple[str | None, list[str]]] = Recent(5_000)

    def encode(self, origin: Origin, action: str, *arguments: object, private: bool = False) -> str:
        texts = [str(argument) for argument in arguments]
        payload = _JOINT.join([action, *texts])
        if (
            len(payload.encode()) <= _MAX_BYTES
            and payload.count(_JOINT) == len(texts)
            and _KEPT not in payload
        ):
            return payload
        token = _KEPT + secrets.token_urlsafe(12)
        self._kept[token] = (origin.person if private else origin.chat, texts)
        return _JOINT.join([action, token])

    def arguments(self, origin: Origin, payload: str) -> list[str]:
        texts = payload.split(_JOINT)[1:]
        if not texts or not texts[0].startswith(_KEPT):
            return texts
        owner, texts = self._kept.get(texts[0], ("", []))
        if owner not in (origin.chat, origin.person):
            raise Refusal("refusal.expired")
        return texts


def action_of(payload: str) -> str:
    return payload.partition(_JOINT)[0]


def number(text: str) -> int:
    """Small enough for the database, whatever was sent."""
    if not (text.isascii() and text.isdigit() and len(text) <= 15):
        raise Refusal("refusal.gone")
    return int(text)
