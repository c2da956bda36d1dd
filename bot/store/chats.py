"""Which chats share their verses, and who may therefore see one."""

from collections.abc import Collection

from bot.store.database import Database, Session, as_json, digest


async def offers(session: Session, chat: str) -> dict[str, bool]:
    """The chats that this one offered to pool with, and whether each has offered the same."""
    rows = await session.rows(
        """SELECT mine.other, theirs.chat IS NOT NULL FROM pool_offers mine
           LEFT JOIN pool_offers theirs ON theirs.chat = mine.other AND theirs.other = mine.chat
           WHERE mine.chat = :chat""",
        chat=chat,
    )
    return {other: bool(accepted) for other, accepted in rows}


async def set_offers(database: Database, chat: str, others: Collection[str]) -> None:
    async with database.transaction() as session:
        await session.rows("DELETE FROM pool_offers WHERE chat = :chat", chat=chat)
        await session.rows(
            """INSERT INTO pool_offers
               SELECT DISTINCT :chat, value FROM json_each(:others) WHERE value != :chat""",
            chat=chat,
            others=as_json(list(others)),
        )


async def audience_now(session: Session, chat: str) -> int:
    """An id for this chat and those pooled with it now. Later pooling never widens it."""
    pooled = [other for other, accepted in (await offers(session, chat)).items() if accepted]
    return await audience_of(session, sorted([chat, *pooled]))


async def audience_of(session: Session, members: list[str]) -> int:
    audience = int.from_bytes(digest(*members)[:8], signed=True)
    await session.rows(
        "INSERT OR IGNORE INTO audiences SELECT value, :audience FROM json_each(:members)",
        audience=audience,
        members=as_json(members),
    )
    return audience


async def rename(database: Database, old: str, new: str) -> None:
    """Follows a chat whose id has changed. Safe to repeat."""
    made_there = "audience IN (SELECT audience FROM audiences WHERE chat = :old)"
    async with database.transaction() as session:
        if await session.row("SELECT 1 FROM audiences WHERE chat = :old", old=old):
            for statement in (
                "UPDATE requests SET chat = :new WHERE chat = :old",
                f"UPDATE results SET community = :new WHERE community = :old AND {made_there}",
                "UPDATE OR REPLACE audiences SET chat = :new WHERE chat = :old",
            ):
                await session.rows(statement, old=old, new=new)
        for statement in (
            "UPDATE OR REPLACE pool_offers SET chat = :new WHERE chat = :old",
            "UPDATE OR REPLACE pool_offers SET other = :new WHERE other = :old",
            "UPDATE OR REPLACE preferences SET owner = :new WHERE scope = 'community' AND owner = :old",
        ):
            await session.rows(statement, old=old, new=new)
