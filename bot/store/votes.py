"""Thumbs, and what they decide."""

from collections.abc import Sequence

from bot.store import verses
from bot.store.database import Session, as_json, now
from bot.store.verses import Saved
from engine.results import Verse

# Other people's votes rank a verse; in a chat of one, that one's does.
RANK = "merit = iif(removed, 0, merit(up + (solo AND own > 0), down + (solo AND own < 0)))"


async def held(session: Session, result: int, person: str) -> int:
    row = await session.row(
        "SELECT value FROM votes WHERE result = :result AND person = :person", result=result, person=person
    )
    return row["value"] if row else 0


async def cast(session: Session, result: Saved, person: str, value: int) -> None:
    """A value of 0 takes the vote back."""
    who = {"result": result.id, "person": person}
    await session.rows("DELETE FROM votes WHERE result = :result AND person = :person", **who)
    if value:
        await session.rows(
            "INSERT INTO votes VALUES (:result, :person, :value, :own, :edition, :now)",
            **who,
            value=value,
            own=person == result.person,
            edition=result.edition,
            now=now(),
        )
    await session.rows(f"UPDATE results SET {RANK} WHERE id = :result", result=result.id)
    if not result.shown:  # a vote proves that a draft was posted
        await verses.show(session, result.request, result.place)


async def buried(session: Session, community: str, found: Sequence[Verse]) -> set[tuple[str, ...]]:
    """The lines of those verses that this community voted down or removed."""
    lines = {as_json(verse.lines): verse.lines for verse in found}
    rows = await session.rows(
        """SELECT lines FROM results WHERE (removed OR up + own < down)
           AND community = :community AND lines IN (SELECT value FROM json_each(:lines))""",
        community=community,
        lines=as_json(list(lines)),
    )
    return {lines[row["lines"]] for row in rows}
