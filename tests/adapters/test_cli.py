"""The command line and the terminal chat, as whole processes."""

import csv
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.store.files import prepare
from tests.adapters.helpers import REWRITABLE

COMMAND = (sys.executable, "-m", "adapters.cli")


def rhymebot(*arguments, given=""):
    data = given if isinstance(given, bytes) else given.encode()
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=data, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def batch(*requests):
    lines = [line if isinstance(line, bytes) else json.dumps(line).encode() + b"\n" for line in requests]
    code, output, errors = rhymebot("batch", given=b"".join(lines))
    assert code == 0
    assert "Traceback" not in errors
    return [json.loads(line) for line in output.encode().splitlines()]


def test_rhyme_prints_the_couplet_that_batch_gives_and_stores_nothing(database):
    (reply,) = batch({"op": "rhyme", "topic": "amor", "seed": 3})
    assert (reply["ok"], reply["lang"], reply["results"][0]["rhyme"]) == (True, "es", "consonant")
    assert rhymebot("rhyme", "amor", "--seed", 3)[1].splitlines() == reply["results"][0]["lines"]
    assert json.loads(rhymebot("rhyme", "amor", "--seed", 3, "--json")[1])["results"] == reply["results"]
    assert not database.exists()


def test_every_job_of_batch():
    *verses, already, rhymes, scan = batch(
        {"op": "rhyme", "topic": "love", "count": 3, "engine": "default"},
        {"op": "next", "line": "la luna sale sobre el mar"},
        {"op": "rewrite", "lines": REWRITABLE.splitlines()},
        {"op": "rewrite", "lines": ["I have a cat", "who wears a hat"]},
        {"op": "rhymes", "word": "luna", "about": "noche"},
        {"op": "scan", "lines": ["me voy a mi casa", "me voy a la caza"], "seseo": False, "lang": "es"},
    )
    assert len(verses[0]["results"]) == 3
    assert all(len(reply["results"][0]["lines"]) == 2 and reply["ms"] > 0 for reply in verses)
    assert (already["already_rhymes"], already["results"][0]["lines"][0]) == (True, "I have a cat")
    assert rhymes["results"][0].keys() == {"word", "rhyme", "syllables"}
    assert [(line["syllables"], line["rhyme"]) for line in scan["results"]] == [(6, "none"), (6, "assonant")]


def test_batch_gives_each_bad_line_one_error_and_goes_on():
    good = b'{"op": "scan", "lines": ["la luna"]}'
    bad = [b"nonsense\n", b"\xff\xfe\n", b"[" * 100_000 + b"\n", [], {"op": "sing"}, {"op": "rhyme"}]
    bad += [
        {"op": "rhyme", "topic": "amor", **wrong} for wrong in ({"seed": "1"}, {"count": 0}, {"lang": "fr"})
    ]
    bad += [{"op": "scan", "lines": [1]}, {"op": "rhyme", "topic": "x" * 10**6}]
    replies = batch(b"\xef\xbb\xbf" + good + b"\r\n", b"\r\n", *bad, good)
    assert [reply["ok"] for reply in replies] == [True, *[False] * len(bad), True]
    assert all(reply["error"] and reply["problem"] != "internal" for reply in replies[1:-1])


@pytest.fixture(scope="module")
def running_batch():
    with subprocess.Popen([*COMMAND, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        yield child


_TEXT = st.lists(
    st.text(max_size=9) | st.sampled_from(["amor ", "the cat ", "\ud83d", " / "]), max_size=4
).map("".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.sampled_from(["rhyme", "next", "rewrite", "rhymes", "scan"]), _TEXT, _TEXT)
def test_batch_answers_any_text_at_once(running_batch, op, first, second):
    request = {"op": op, "lines": [first, second], "about": second} | dict.fromkeys(
        ("topic", "line", "word"), first
    )
    running_batch.stdin.write(json.dumps(request).encode() + b"\n")
    running_batch.stdin.flush()
    assert json.loads(running_batch.stdout.readline()).get("problem") != "internal"


def test_a_refusal_is_one_sentence_and_a_failure():
    code, output, errors = rhymebot("rhyme", "amor", "--lang", "fr")
    assert (code, output, errors) == (1, "", "The language must be one of: en, es.\n")


def test_scan_reads_a_poem_as_windows_saves_it():
    poem = "cuando me paro a contemplar mi estado\ny a ver los pasos por dó me han traído\n"
    saved = "\ufeff" + poem.replace("\n", "\r\n\r\n").replace("í", "i\u0301") + "\x1b[0m"
    assert rhymebot("scan", given=saved) == rhymebot("scan", *poem.splitlines())


def test_help_imports_nothing_slow():
    check = (
        "import sys, adapters.cli; print({'numpy', 'pydantic', 'discord', 'telegram'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", check]).strip() == b"set()"


def test_chat_then_stats_backup_and_export(tmp_path, monkeypatch):
    typed = (
        "/up\n/rhyme amor\n/up\n/up\n/again\n/up\n/down\n/rhyme\nluna\n/up\n/unvote\n/history\n/nonsense\n"
    )
    code, output, _ = rhymebot("chat", given=typed)
    assert code == 0
    assert all(said in output for said in ("nothing to rate", "amor · ", "don't know that command"))

    assert rhymebot("backup", tmp_path / "copy")[0] == 0
    assert "already exists" in rhymebot("backup", tmp_path / "copy")[2]
    monkeypatch.setenv("RHYMEBOT_DATABASE", str(tmp_path / "copy"))
    figures = json.loads(rhymebot("stats", "--json", "--chart", tmp_path / "chart.png")[1])
    assert [figures[name] for name in ("up", "down", "rated", "results")] == [1, 1, 2, 3]
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert rhymebot("export", tmp_path / "out")[0] == 0
    with (tmp_path / "out" / "ratings.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["answer"] for row in csv.DictReader(file)] == ["up", "down"]


def test_chat_expires_only_its_own_verses(sql):
    rhymebot("chat", given="/rhyme amor\n/rhyme luna\n")
    sql("UPDATE requests SET created = 0, platform = iif(input = 'amor', 'discord', platform)")
    rhymebot("chat")
    assert sql("SELECT input FROM requests") == [("amor",)]


def test_chat_takes_a_rewrite_line_by_line_and_names_the_verse_voted_on():
    typed = "/rhyme amor\n/rewrite I have a cat\nwho wears a hat\n/down\n"
    output = rhymebot("chat", given=typed)[1]
    assert "already rhyme" in output
    assert "Saved for #1" in output


def test_batch_takes_options_as_other_programs_write_them():
    tidy, sloppy, following = batch(
        {"op": "rhyme", "topic": "amor", "seed": 3, "lang": "es", "style": "playful"},
        {"op": "Rhyme", "topic": "amor", "seed": 3.0, "lang": "ES-mx", "style": "Playful"},
        {"op": "next", "line": "hola / la luna sale sobre el mar", "seed": 1},
    )
    assert sloppy["results"] == tidy["results"]
    assert "hola" not in following["results"][0]["lines"][0]


def test_scan_keeps_stanzas_apart_as_batch_does():
    lines = ["la luna sale", "sobre el camino", "", "cae la tarde", "canta un amigo"]
    apart, together = batch(*({"op": "scan", "lines": poem} for poem in (lines, [*filter(None, lines)])))
    piped = json.loads(rhymebot("scan", "--json", given="\n".join(lines))[1])
    assert piped["results"] == apart["results"] != together["results"]


def test_arguments_as_people_type_them(tmp_path):
    assert "Rhyme scheme: AA" in rhymebot("scan", "- I have a cat", "-who wears a hat", "--lang=en")[1]
    assert "< poem.txt" in rhymebot("scan", "poem.txt")[2]
    assert "Missing command" in rhymebot("--config", "config.toml")[2]
    assert "--seed" in rhymebot("rhyme", "-h")[1]


def test_a_backup_to_a_new_folder_makes_the_folder(tmp_path, database):
    prepare(database)
    assert rhymebot("backup", f"{tmp_path}/backups/")[0] == 0
    assert len([*(tmp_path / "backups").glob("rhymebot-*.sqlite3")]) == 1
