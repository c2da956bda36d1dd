"""History, settings and a person's data, on both platforms."""

import json

import pytest

SECRET = "/next mi zanahoria secreta duerme en el cajón"


def on_disk(database):
    return b"".join(path.read_bytes() for path in database.parent.iterdir())


async def test_history_pages_searches_and_filters(chat):
    gato = (await chat.say("/rhyme gato")).message
    await chat.press(gato, "👍")
    await chat.say("/rhyme corazón")
    for _ in range(5):
        await chat.say("/rhyme luna")
    await chat.say(SECRET, user=2)
    history = (await chat.say("/history")).message
    assert history.text.count("luna · ") == 5
    await chat.press(history, "▶")
    assert gato.verse[0] in history.text
    assert "▶" not in history.buttons
    await chat.press(history, "👍")
    assert (history.text.count("#"), gato.verse[0] in history.text) == (1, True)
    assert "corazón · " in (await chat.say("/history CORAZON")).text
    assert "None of your verses" in (await chat.say("/history zanahoria")).text


async def test_private_commands_are_never_shown_in_a_group(chat):
    await chat.say(SECRET, chat=None)
    for command in ("/history", "/export", "/rate", "/settings", "/forget"):
        reply = await chat.say(command)
        assert reply.message.only_for == 1
    assert {message.text for message in chat.messages if not message.only_for} <= {
        "I've sent it to you in a private chat."
    }


async def test_settings_change_by_button(chat):
    panel = (await chat.say("/settings")).message
    await chat.press(panel, "Language")
    await chat.press(panel, "Language")
    assert "Tus ajustes" in panel.text
    assert "Idioma: Español" in panel.buttons
    assert "pareados" in (await chat.say("/help")).text
    assert "couplets" in (await chat.say("/help", user=2)).text


async def test_defaults_are_for_admins(chat):
    chat.admins.add(9)
    assert "Only an admin" in (await chat.say("/defaults language=es")).text
    assert "only in a server or group" in (await chat.say("/defaults", user=9, chat=None)).text
    panel = (await chat.say("/defaults", user=9)).message
    assert "Only an admin" in (await chat.press(panel, "History")).text
    await chat.press(panel, "History", user=9)
    assert list((await chat.say("/rhyme amor")).message.buttons) == ["🔁"]


async def test_with_history_off_no_text_is_stored_and_no_thumbs_are_shown(chat, database):
    await chat.say("/settings history=off")
    message = (await chat.say(SECRET + " de la mesa")).message
    assert list(message.buttons) == ["🔁"]
    another = (await chat.press(message, "🔁")).message
    assert another.verse[0] == message.verse[0]
    assert another.verse != message.verse
    await chat.press(message, "🔁", user=2)
    assert b"zanahoria" not in on_disk(database)


async def test_pressing_again_under_anothers_text_does_not_make_it_yours(chat, database):
    theirs = (await chat.say(SECRET)).message
    borrowed = (await chat.press(theirs, "🔁", user=2)).message
    await chat.press(borrowed, "👍", user=2)
    for typed in ("/history", "/history show=liked", "/export"):
        reply = await chat.say(typed, user=2, chat=None)
        assert "zanahoria" not in reply.text + str([message.files for message in reply.messages])
    await chat.press((await chat.say("/forget")).message, "Erase")
    assert b"zanahoria" not in on_disk(database)


async def test_export_holds_ones_own_data_and_nobody_elses_text(chat):
    theirs = (await chat.say(SECRET, user=2)).message
    await chat.press(theirs, "👍")
    mine = (await chat.say("/rhyme amor")).message
    await chat.say("/export")
    (file,) = (message.files["rhymebot-data.json"] for message in chat.messages if message.files)
    data = json.loads(file)
    assert [verse["lines"] for verse in data["verses"]] == [mine.verse]
    assert len(data["votes"]) == 1
    assert b"zanahoria" not in file


async def test_forget_asks_once_and_erases_from_the_file_and_its_log(chat, database, sql):
    person = 4_503_599_627_370_001
    theirs = (await chat.say("/rhyme amor", user=2)).message
    await chat.press(theirs, "👍", user=person)
    await chat.press((await chat.say(SECRET, user=person)).message, "👍", user=2)
    await chat.say(SECRET, user=person, chat=None)
    await chat.say("/settings style=playful", user=person)
    await chat.say("/rate", user=person)

    await chat.press((await chat.say("/forget", user=person)).message, "Cancel", user=person)
    assert b"zanahoria" in on_disk(database)
    done = await chat.press((await chat.say("/forget", user=person)).message, "Erase", user=person)
    assert "I keep nothing" in done.text
    assert b"zanahoria" not in on_disk(database)
    assert str(person).encode() not in on_disk(database)
    assert sql("SELECT up, merit FROM results WHERE community IS NOT NULL") == [(0, 0)]
    assert sql("SELECT total(n) FROM moments") == [(0,)]


async def test_retention_deletes_old_text_and_privacy_says_so(fake, start, sql, database):
    async with start(fake, retention_days=30, privacy_url="https://example.org/privacy") as bot:
        old = (await fake.say(SECRET)).message
        sql("UPDATE requests SET created = created - 31 * 86400")
        await fake.say("/rhyme amor")
        await bot.tidy_up()
        assert sql("SELECT input FROM requests") == [("amor",)]
        assert "no longer available" in (await fake.press(old, "👍")).text
        privacy = (await fake.say("/privacy")).text
        assert b"zanahoria" not in on_disk(database)
    assert "30 days" in privacy
    assert "https://example.org/privacy" in privacy


async def test_forget_erases_the_id_of_a_private_chat_whose_verses_have_expired(telegram, database, sql):
    person = 4_503_599_627_370_001
    await telegram.say(SECRET, user=person, chat=None)
    sql("UPDATE requests SET created = 0")
    await telegram.bot.tidy_up()
    await telegram.press((await telegram.say("/forget", user=person)).message, "Erase", user=person)
    assert str(person).encode() not in on_disk(database)


@pytest.mark.parametrize("typed", ["history off", "history = off", "History: OFF", "historial=no"])
async def test_history_is_turned_off_however_it_is_typed_and_forget_warns_of_its_return(telegram, typed):
    await telegram.say(f"/settings {typed}", chat=None)
    assert list((await telegram.say("/rhyme amor")).message.buttons) == ["🔁"]
    assert "history back on" in (await telegram.say("/forget", chat=None)).text
