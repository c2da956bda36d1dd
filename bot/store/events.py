"""Events already dealt with, so that a redelivery changes nothing."""

from bot.messages import Origin
from bot.store.database import Session, digest, now


def event_key(origin: Origin) -> bytes:
    """Hashed, because a platform's event id may hold the person's own id."""
    return digest(origin.platform, origin.event_id)


async def is_done(session: Session, event: bytes) -> bool:
    return await session.row("SELECT 1 FROM events WHERE event = :event", event=event) is not None


async def mark_done(session: Session, event: bytes) -> None:
    await session.rows("INSERT OR IGNORE INTO events VALUES (:event, :now)", event=event, now=now())
