"""Saving results, and reading one back."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.messages import Origin
from bot.store import chats
from bot.store.database import DAY, Database, Session, as_json, now
from bot.store.events import event_key
from engine.results import Answer, Rhyme, Verse
from engine.text import fold

SELECT_SAVED = """
    SELECT r.*, q.chat, q.person, q.lender, q.input, q.details, q.showing, q.created, q.edition,
           e.job, e.lang, e.engine, (SELECT count(*) FROM results WHERE request = q.id) AS places
    FROM results r JOIN requests q ON q.id = r.request JOIN editions e ON e.id = q.edition
"""


@dataclass(frozen=True)
class Work:
    """One run of the engine."""

    job: str
    input: str
    engine: str
    answer: Answer[Any]
    verses: Sequence[Verse]
    details: Mapping[str, Any]  # what it takes to draw it again or to ask for another


@dataclass(frozen=True)
class Saved:
    id: int
    request: int
    place: int
    places: int
    showing: int
    chat: str | None
    person: str | None
    lender: str | None
    audience: int | None
    created: int
    edition: int
    job: str
    lang: str
    engine: str
    input: str
    shown: bool
    removed: bool
    up: int
    down: int
    own: int
    details: dict[str, Any]
    verse: Verse


def saved(row: sqlite3.Row) -> Saved:
    marks = tuple(tuple((start, end) for start, end in spans) for spans in json.loads(row["marks"]))
    verse = Verse(tuple(json.loads(row["lines"])), Rhyme(row["rhyme"]), marks)
    columns = {name: row[name] for name in Saved.__annotations__ if name not in ("details", "verse")}
    return Saved(**columns, details=json.loads(row["details"]), verse=verse)


async def find(session: Session, condition: str, /, **values: object) -> list[Saved]:
    return [saved(row) for row in await session.rows(f"{SELECT_SAVED} WHERE {condition}", **values)]


async def by_id(session: Session, result: int) -> Saved | None:
    return next(iter(await find(session, "r.id = :result", result=result)), None)


async def on_show(session: Session, request: int) -> Saved:
    return (await find(session, "q.id = :request AND r.place = q.showing", request=request))[0]


async def of_event(session: Session, origin: Origin) -> list[Saved]:
    """What this event was answered with before, if it was."""
    return await find(session, "q.event = :event AND r.place = q.showing", event=event_key(origin))


async def save(database: Database, origin: Origin, work: Work, parent: Saved | None = None) -> Saved:
    """Without a chat it is a draft: offered to someone who may never post it.

    Made from a parent's text, it stays its writer's, and reaches no chat that the parent did not.
    """
    draft = origin.chat_id is None
    writer = (parent.lender or parent.person or "anonymous") if parent else origin.person
    async with database.transaction() as session:
        request = await insert_request(
            session,
            work,
            event=event_key(origin),
            platform=origin.platform,
            chat=origin.chat,
            person=origin.person,
            lender=None if writer == origin.person else writer,
            supplier="person",
            folded=fold("\n".join([work.input, *(line for verse in work.verses for line in verse.lines)])),
            draft=draft,
        )
        audience = None if draft else await chats.audience_now(session, origin.chat)
        if parent and parent.audience != audience:
            audience = await chats.audience_of(session, [origin.chat])
        for place, verse in enumerate(work.verses):
            await insert_result(
                session,
                verse,
                request=request,
                place=place,
                community=origin.community,
                audience=audience,
                solo=origin.alone,
                shown=place == 0 and not draft,
            )
        return await on_show(session, request)


async def insert_request(session: Session, work: Work, /, **columns: object) -> int:
    edition = await session.rows(
        """INSERT INTO editions VALUES (NULL, :job, :lang, :engine, :version, :pack)
           ON CONFLICT (job, lang, engine, engine_version, pack_version)
           DO UPDATE SET job = job RETURNING id""",
        job=work.job,
        lang=work.answer.lang,
        engine=work.engine,
        version=work.answer.engine_version,
        pack=work.answer.pack_version,
    )
    return await session.insert(
        "requests",
        created=now(),
        input=work.input,
        edition=edition[0]["id"],
        seed=work.answer.seed,
        details=as_json(work.details),
        **columns,
    )


async def insert_result(session: Session, verse: Verse, /, **columns: object) -> int:
    return await session.insert(
        "results",
        lines=as_json(verse.lines),
        marks=as_json([[(int(start), int(end)) for start, end in spans] for spans in verse.marks]),
        rhyme=verse.rhyme.value,
        score=float(verse.score),
        parts=as_json(dict(verse.parts)),
        source=verse.source,
        day=now() // DAY,
        **columns,
    )


async def show(session: Session, request: int, place: int) -> None:
    await session.rows(
        "UPDATE requests SET showing = :place, draft = 0 WHERE id = :request", request=request, place=place
    )
    await session.rows(
        "UPDATE results SET shown = 1 WHERE request = :request AND place = :place",
        request=request,
        place=place,
    )
