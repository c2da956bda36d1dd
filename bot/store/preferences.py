"""Settings of people and of communities."""

from collections.abc import Mapping

from bot.messages import Origin
from bot.store.database import Database, Session

AUTO = "auto"


async def in_force(session: Session, origin: Origin) -> dict[str, str]:
    """The person's own, over their community's."""
    rows = await session.rows(
        """SELECT name, value FROM preferences
           WHERE (scope = 'community' AND owner = :community) OR (scope = 'person' AND owner = :person)
           ORDER BY scope = 'person'""",
        community=origin.community,
        person=origin.person,
    )
    return {row["name"]: row["value"] for row in rows}


async def of(session: Session, scope: str, owner: str) -> dict[str, str]:
    rows = await session.rows(
        "SELECT name, value FROM preferences WHERE scope = :scope AND owner = :owner",
        scope=scope,
        owner=owner,
    )
    return {row["name"]: row["value"] for row in rows}


async def change(database: Database, scope: str, owner: str, changes: Mapping[str, str]) -> None:
    async with database.transaction() as session:
        for name, value in changes.items():
            statement = (
                "DELETE FROM preferences WHERE scope = :scope AND owner = :owner AND name = :name"
                if value == AUTO
                else "INSERT OR REPLACE INTO preferences VALUES (:scope, :owner, :name, :value)"
            )
            await session.rows(statement, scope=scope, owner=owner, name=name, value=value)
