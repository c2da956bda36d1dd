"""Blind items and the answers to them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store import verses
from bot.store.database import Database, Session, digest, now
from bot.store.verses import Saved, Work

RATERS_AN_ITEM = 3
SKIP = "skip"


@dataclass(frozen=True)
class Showing:
    """One item as one person sees it."""

    id: int
    question: str
    results: Sequence[Saved]  # in the order shown


async def seen_by(session: Session, person: str) -> tuple[int, int]:
    """How many items this person was shown, and how many of those came from a paper's method."""
    rows = await session.rows(
        "SELECT count(*), total(paper) FROM answers JOIN items ON items.id = item WHERE person = :person",
        person=person,
    )
    return rows[0][0], int(rows[0][1])


async def wanting_raters(session: Session, person: str, lang: str, paper: bool) -> int | None:
    """The unseen item that is closest to having all its raters."""
    row = await session.row(
        """SELECT id FROM items WHERE lang = :lang AND wanted > 0 AND paper <= :paper AND NOT EXISTS
           (SELECT 1 FROM answers WHERE person = :person AND subject = items.subject)
           ORDER BY wanted, id LIMIT 1""",
        person=person,
        lang=lang,
        paper=paper,
    )
    return row["id"] if row else None


async def add(database: Database, question: str, works: Sequence[Work]) -> int:
    """A rewrite is the same every time, so its subject is the input: nobody meets that input twice."""
    first = works[0]
    lines = sorted(work.verses[0].lines for work in works)
    subject = digest(first.input) if first.job == "rewrite" else digest(*lines)
    async with database.transaction() as session:
        for twin in await session.rows(
            "SELECT * FROM items WHERE subject = :subject AND question = :question",
            subject=subject,
            question=question,
        ):
            known = await _results(session, twin["first"], twin["second"])
            if sorted(result.verse.lines for result in known) == lines:
                return int(twin["id"])
        columns: dict[str, int] = {}
        for side, work in zip(("first", "second"), works, strict=False):
            event = secrets.token_bytes(16)
            request = await verses.insert_request(session, work, event=event, platform="", supplier="bot")
            columns[side] = await verses.insert_result(session, work.verses[0], request=request, place=0)
            columns[f"{side}_edition"] = (await verses.on_show(session, request)).edition
        return await session.insert(
            "items",
            lang=first.answer.lang,
            question=question,
            subject=subject,
            paper=any(work.answer.method == "paper" for work in works),
            wanted=RATERS_AN_ITEM,
            **columns,
        )


async def show(database: Database, item: int, person: str, swapped: bool) -> Showing | None:
    """None if this person has seen it."""
    async with database.transaction() as session:
        row = await session.row(
            """INSERT OR IGNORE INTO answers (item, person, subject, swapped, shown_at)
               SELECT id, :person, subject, :swapped AND second IS NOT NULL, :now FROM items WHERE id = :item
               RETURNING id""",
            item=item,
            person=person,
            swapped=swapped,
            now=now(),
        )
        return await showing(session, row["id"], person) if row else None


async def showing(session: Session, number: int, person: str) -> Showing | None:
    row = await session.row(
        """SELECT question, first, second, swapped FROM answers JOIN items ON items.id = item
           WHERE answers.id = :number AND person = :person""",
        number=number,
        person=person,
    )
    if row is None:
        return None
    results = await _results(session, row["first"], row["second"])
    return Showing(number, row["question"], results[::-1] if row["swapped"] else results)


async def lock(database: Database, number: int, answer: str) -> bool:
    """Whether this was the first answer; a later one changes nothing."""
    async with database.transaction() as session:
        row = await session.row(
            """UPDATE answers SET answer = :answer, answered_at = :now WHERE id = :number AND answer IS NULL
               RETURNING item""",
            number=number,
            answer=answer,
            now=now(),
        )
        if row and answer != SKIP:
            await session.rows("UPDATE items SET wanted = wanted - 1 WHERE id = :item", item=row["item"])
    return row is not None


async def _results(session: Session, first: int, second: int | None) -> list[Saved]:
    return await verses.find(session, "r.id IN (:first, :second) ORDER BY r.id", first=first, second=second)
