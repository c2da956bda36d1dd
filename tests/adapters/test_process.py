"""`rhymebot run` and `doctor` as whole processes."""

import asyncio
import sys

from tests.adapters.helpers import engine_held
from tests.loopback import discord, telegram
from tests.loopback.base import until
from tests.loopback.crashes import kill_repeatedly
from tests.loopback.running import environment, process


async def rhymebot(command, env):
    pipe, merged = asyncio.subprocess.PIPE, asyncio.subprocess.STDOUT
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "adapters.cli", command, env=env, stdout=pipe, stderr=merged
    )
    output = (await asyncio.wait_for(child.communicate(), 180))[0].decode()
    return child.returncode, output


async def test_both_platforms_in_one_process_with_clean_logs_and_a_clean_stop(
    database, fake_discord, fake_telegram, sql, tmp_path
):
    fakes, log = (fake_discord, fake_telegram), tmp_path / "log"
    with log.open("wb") as file:
        async with process(database, *fakes, log=file, preload="false", log_level="debug") as child:
            for fake in fakes:
                assert "🔁" in (await fake.say("/next mi zanahoria duerme en el cajón")).message.buttons
            sql("UPDATE results SET rhyme = 'zanahoria'")  # so that an exception's message holds text
            assert "went wrong" in (await fake_telegram.say("/history", chat=None)).text
    assert child.returncode == 0
    logged = log.read_text()
    assert all(word in logged for word in ("client_id=900", "t.me/rhyme_bot", "ValueError", "Stopped"))
    assert not any(word in logged for word in ("zanahoria", discord.TOKEN, telegram.TOKEN))


async def test_a_request_under_way_is_answered_before_stopping(fake, start):
    connected = start(fake)
    async with engine_held(await connected.__aenter__()):
        asked = await fake.send("/rhyme amor")
        await until(lambda: asked.thinking)
        stopping = asyncio.create_task(connected.__aexit__(None, None, None))
        await asyncio.sleep(0.1)
    await stopping
    assert "🔁" in asked.message.buttons


async def test_bad_tokens_are_one_sentence_each(database, fake_discord, fake_telegram):
    tokens = {"discord__token": "stale-one", "telegram__token": "1:stale-two", "preload": "false"}
    code, output = await rhymebot("run", environment(database, fake_discord, fake_telegram, **tokens))
    assert code == 1
    assert (output.count("refused the token"), len(output.splitlines())) == (2, 3)
    assert "stale" not in output


async def test_no_token_is_one_sentence(database):
    code, output = await rhymebot("run", environment(database))
    assert (code, len(output.splitlines())) == (1, 1)
    assert "There is no token" in output


async def test_doctor_checks_everything(database, fake_discord, fake_telegram):
    env = environment(database, fake_discord, fake_telegram, telegram__token="1:stale")
    code, output = await rhymebot("doctor", env)
    verdicts = [line.partition(":")[0].split(maxsplit=1) for line in output.splitlines() if ":" in line]
    passed = ["config", "pack en", "pack es", "models", "database", "Discord"]
    assert (code, verdicts) == (1, [*(["ok", name] for name in passed), ["FAIL", "Telegram"]])


async def test_kills_lose_nothing_that_was_acknowledged(database):
    results, votes, lost = await kill_repeatedly(database, 2)
    assert results and votes
    assert not lost
