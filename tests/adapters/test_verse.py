"""Writing verse, on both platforms."""

import json
import stat

import pytest

from tests.adapters.helpers import REWRITABLE


async def test_command_reply_thumb_restart_thumb_history(fake, start, sql, database):
    async with start(fake):
        couplet = (await fake.say("/rhyme amor")).message
        assert list(couplet.buttons) == ["👍", "👎", "🔁"]
        assert couplet.only_for is None
        await fake.press(couplet, "👍")
        assert "👍 1" in couplet.buttons
    async with start(fake):
        await fake.press(couplet, "👎")
        assert list(couplet.buttons) == ["👍", "👎 1", "🔁"]
        history = (await fake.say("/history")).message
    assert history.only_for == 1
    assert all(line in history.text for line in couplet.verse)
    assert sql("SELECT person, value, own FROM votes") == [(f"{fake.name}:1", -1, 1)]
    assert stat.S_IMODE(database.stat().st_mode) == 0o600
    assert sql("PRAGMA journal_mode") == [("wal",)]


async def test_a_result_is_saved_with_its_origins(chat, sql):
    couplet = (await chat.say("/rhyme amor seed=7", user=3, chat=4)).message
    ((*request, event, version, pack, lines, parts),) = sql(
        """SELECT platform, chat, person, input, supplier, place, lang, seed, event, engine_version,
           pack_version, lines, parts FROM results JOIN requests q ON q.id = request
           JOIN editions e ON e.id = edition"""
    )
    place = f"{chat.name}:{chat.chat_id(4)}"
    assert request == [chat.name, place, f"{chat.name}:3", "amor", "person", 0, "es", 7]
    assert json.loads(lines) == couplet.verse
    assert all([event, version, pack, json.loads(parts)])


async def test_rhyme_words_are_marked(chat):
    couplet = (await chat.say("/rima amor")).message
    for line, raw in zip(couplet.verse, couplet.raw.splitlines(), strict=False):
        word = line.split()[-1].strip(".,;:!?¡¿")
        assert f"**{word}**" in raw or f"<b>{word}</b>" in raw


async def test_again_posts_a_new_couplet_that_was_not_just_seen(chat):
    first = (await chat.say("/rhyme amor seed=1")).message
    shown = [first.verse]
    for _ in range(6):
        new = (await chat.press(first, "🔁")).message
        assert new is not first
        assert new.verse not in shown
        shown.append(new.verse)
    assert first.verse == shown[0]


async def test_an_unknown_topic_gets_a_message_and_no_couplet(chat, sql):
    reply = await chat.say("/rhyme xqzvwk")
    assert "don't know that topic" in reply.text
    assert not sql("SELECT 1 FROM results")


async def test_language_precedence(chat, sql):
    async def language(typed, **details):
        await chat.say(typed, **details)
        return sql("SELECT lang FROM requests q JOIN editions e ON e.id = edition ORDER BY q.id")[-1][0]

    chat.admins.add(9)
    assert await language("/rhyme pizza", locale="fr") == "en"
    assert await language("/rhyme pizza", locale="es-419") == "es"
    await chat.say("/defaults language=en", user=9)
    assert await language("/rhyme pizza", locale="es-419") == "en"
    await chat.say("/settings language=es")
    assert await language("/rhyme pizza") == "es"
    assert await language("/rhyme love") == "en"
    assert await language("/rhyme pizza lang=en") == "en"


async def test_options_reach_the_engine(chat, sql):
    assert "assonant" in (await chat.say("/rhyme amor rhyme=near")).text
    await chat.say("/rhyme amor engine=paper seed=1")
    assert ("paper",) in sql("SELECT engine FROM editions")
    assert "lyrical, playful, everyday" in (await chat.say("/rhyme amor style=gothic")).text


async def test_settings_steer_couplets(chat):
    await chat.say("/settings metre=short")
    couplet = (await chat.say("/rhyme amor")).message
    assert (await chat.say("/scan " + " / ".join(couplet.verse))).text.count("8 syllables") == 2


async def test_next_keeps_the_first_line(chat):
    couplet = (await chat.say("/next la luna sale sobre el mar")).message
    assert "luna sale sobre el mar" in couplet.verse[0]
    assert "🔁" in couplet.buttons


async def test_rhymes_are_grouped_and_paged(chat):
    page = (await chat.say("/rhymes corazón noche")).message
    first = page.text
    assert "syllables:" in first
    await chat.press(page, "▶")
    assert page.text != first
    await chat.press(page, "◀")
    assert page.text == first


async def test_scan_takes_sixty_lines_and_no_more(chat):
    line = "cuando me paro a contemplar mi estado"
    reply = await chat.say("/scan " + "\n".join([line] * 60))
    shown = reply.text + reply.message.files.get("rhymebot.txt", b"").decode()
    assert shown.count("11 syllables") == 60
    assert "at most 60" in (await chat.say("/scan " + "\n".join([line] * 61))).text


async def test_dialect_decides_a_rhyme(chat):
    poem = "/scan me voy a mi casa / después de la caza y la taza"
    assert "consonant" in (await chat.say(poem)).text
    await chat.say("/settings seseo=off")
    assert "assonant" in (await chat.say(poem)).text


@pytest.mark.parametrize("typed", ["/rewrite {}", "/rhyme {}"])
@pytest.mark.parametrize("joint", ["\n", " / "])
async def test_two_lines_are_rewritten(chat, sql, typed, joint):
    await chat.say(typed.format(REWRITABLE.replace("\n", joint)))
    assert sql("SELECT job, lang FROM editions") == [("rewrite", "en")]


async def test_the_requester_pages_and_a_vote_belongs_to_the_page_on_show(chat, sql):
    message = (await chat.say(f"/rewrite {REWRITABLE}")).message
    first, stale_thumb = message.verse, message.payload("👍")
    assert "Only the person who asked" in (await chat.press(message, "▶", user=2)).text
    await chat.press(message, "▶")
    second = message.verse
    assert second != first
    await chat.press(message, "👎", user=2)
    await chat.press(message, payload=stale_thumb, user=3)
    assert message.verse == second
    assert sql("SELECT place, up, down FROM results WHERE shown") == [(0, 1, 0), (1, 0, 1)]


async def test_lines_that_rhyme_are_told_so(chat):
    reply = await chat.say("/rewrite I have a cat / who wears a hat")
    assert "already rhyme" in reply.text
    assert not reply.message.buttons


async def test_pairs_are_taken_one_by_one_and_an_odd_line_is_kept(chat):
    reply = await chat.say(f"/rewrite I have a cat\r\n\r\nwho wears a hat\r\n{REWRITABLE}\r\nthe end")
    lines = reply.text.splitlines()
    assert (lines[:2], lines[4]) == (["I have a cat", "who wears a hat"], "the end")
    assert "Lines 1–2: These lines already rhyme" in reply.text


@pytest.mark.parametrize(
    ("text", "says"),
    [("a line\n" * 17, "at most 16"), ("word " * 50 + "\nline", "at most 200"), ("one line", "two lines")],
)
async def test_a_rewrite_past_the_limits_gets_a_clear_message(chat, text, says):
    assert says in (await chat.say(f"/rewrite {text}")).text


async def test_help_speaks_the_locale(chat):
    assert "/rhyme love" in (await chat.say("/help")).text
    assert "/rima amor" in (await chat.say("/help", locale="es-ES")).text


@pytest.mark.parametrize("option", ["language=en", "Idioma:English"])
async def test_an_option_is_known_by_the_name_in_the_menu(telegram, sql, option):
    await telegram.say(f"/rhyme pizza {option}")
    assert sql("SELECT input, json_extract(details, '$.options.lang') FROM requests") == [("pizza", "en")]


@pytest.mark.parametrize("typed", ["luna about noche", "luna sobre noche", "luna, noche"])
async def test_the_subject_of_rhymes_as_people_type_it(telegram, typed):
    assert (await telegram.say(f"/rhymes {typed}")).text == (await telegram.say("/rhymes luna noche")).text
