"""Lists of saved results: a person's history and a chat's best."""

from bot.messages import Origin
from bot.store.database import DAY, Database, Session, as_json, now
from bot.store.verses import Saved, find
from engine.text import fold


async def history(
    session: Session, person: str, limit: int, offset: int = 0, search: str = "", liked: bool = False
) -> list[Saved]:
    """Only what was made from this person's own text, newest first."""
    words = {f"word{index}": word for index, word in enumerate(fold(search).split()[:8])}
    matches = "AND lender IS NULL" + "".join(f" AND instr(folded, :{name})" for name in words)
    if liked:
        chosen = f"""SELECT v.result FROM votes v CROSS JOIN results s ON s.id = v.result
                     CROSS JOIN requests ON requests.id = s.request
                     WHERE v.person = :person AND v.own = 1 AND v.value = 1 {matches}
                     ORDER BY v.result DESC"""
    else:
        chosen = f"""SELECT (SELECT id FROM results WHERE request = requests.id AND place = showing)
                     FROM requests WHERE person = :person AND NOT draft {matches} ORDER BY id DESC"""
    condition = f"r.id IN ({chosen} LIMIT :limit OFFSET :offset) ORDER BY r.id DESC"
    return await find(session, condition, person=person, limit=limit, offset=offset, **words)


async def top(session: Session, chat: str, limit: int, days: int | None = None) -> list[Saved]:
    """The best of each audience and day come straight from an index, however many results there are."""
    today = now() // DAY
    rows = await session.rows(
        f"""SELECT best.id FROM audiences a CROSS JOIN json_each(:days) d CROSS JOIN results best
            WHERE a.chat = :chat AND best.id IN (
                SELECT id FROM results WHERE audience = a.audience {"AND day = d.value" if days else ""}
                AND merit > 0 ORDER BY merit DESC, id DESC LIMIT :limit)
            ORDER BY best.merit DESC, best.id DESC LIMIT :limit""",
        chat=chat,
        limit=limit,
        days=as_json([today - back for back in range(days or 1)]),
    )
    condition = "r.id IN (SELECT value FROM json_each(:ids)) ORDER BY r.merit DESC, r.id DESC"
    return await find(session, condition, ids=as_json([row["id"] for row in rows]))


async def remove(database: Database, origin: Origin, result: int) -> bool:
    """Whether there was such a result in this community, or in this chat's top list."""
    async with database.transaction() as session:
        removed = await session.row(
            """UPDATE results SET removed = 1, merit = 0 WHERE id = :result AND (community = :community
               OR audience IN (SELECT audience FROM audiences WHERE chat = :chat)) RETURNING id""",
            result=result,
            community=origin.community,
            chat=origin.chat,
        )
    return removed is not None
