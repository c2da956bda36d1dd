"""Requests and replies, the same on every platform."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple


async def _nobody() -> bool:
    return False


@dataclass(frozen=True)
class Origin:
    """Who asks, and where. The ids are the platform's own."""

    platform: str
    event_id: str  # the same when an event is delivered twice
    user_id: str | None  # absent for an anonymous sender
    chat_id: str | None  # absent when the platform does not say where the reply will stand
    community_id: str | None = None  # the server or group
    locale: str = ""
    secluded: bool = False  # nobody else sees this chat, or the message whose button was pressed
    is_admin: Callable[[], Awaitable[bool]] = _nobody

    def key(self, own_id: str) -> str:
        return f"{self.platform}:{own_id}"

    @property
    def person(self) -> str | None:
        return self.user_id and self.key(self.user_id)

    @property
    def chat(self) -> str:
        return self.key(self.chat_id or "inline")

    @property
    def community(self) -> str:
        return self.key(self.community_id) if self.community_id else self.chat

    @property
    def alone(self) -> bool:
        """In a chat of one."""
        return self.secluded and not self.community_id

    @property
    def sender(self) -> str:
        """Whom limits and turns are counted against."""
        return self.person or self.chat


@dataclass(frozen=True)
class Request:
    origin: Origin
    command: str = ""  # empty for plain text and for presses
    text: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    quoted: str = ""  # the message replied to
    payload: str | None = None  # of the button pressed


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    ITALIC = auto()
    CODE = auto()


class Piece(NamedTuple):
    text: str
    style: Style = Style.PLAIN


Line = Sequence[Piece]


class Button(NamedTuple):
    label: str
    payload: str
    word: str = ""  # what to type where there are no buttons


class Attachment(NamedTuple):
    name: str
    data: bytes


class Reach(IntEnum):
    PUBLIC = auto()
    QUIET = auto()  # kept from the others where the platform makes that easy
    PRIVATE = auto()  # never shown to others


@dataclass(frozen=True)
class Reply:
    """With lines it is a message; with only buttons it redraws those of the pressed message."""

    lines: Sequence[Line] = ()
    buttons: Sequence[Sequence[Button]] = ()
    attachment: Attachment | None = None
    notice: str = ""  # a brief word for whoever pressed
    reach: Reach = Reach.PUBLIC
    replaces: bool = False  # takes the place of the pressed message
    refused: bool = False
    repeated: bool = False  # a refusal that this person has just had; may go unsent


def plain_text(lines: Sequence[Line]) -> str:
    return "\n".join("".join(piece.text for piece in line) for line in lines)
