import os
import sqlite3
from contextlib import closing

import pytest

from engine.api import Engine
from tests.loopback.discord import FakeDiscord
from tests.loopback.running import running
from tests.loopback.telegram import FakeTelegram


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, database):
    """No test reads the developer's config or tokens, or writes to their database."""
    for name in [name for name in os.environ if name.startswith("RHYMEBOT_") and name != "RHYMEBOT_CACHE"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RHYMEBOT_CONFIG", os.devnull)
    monkeypatch.setenv("RHYMEBOT_DATABASE", str(database))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("no_proxy", ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")])))


@pytest.fixture
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("data") / "rhymebot.sqlite3"


@pytest.fixture
def sql(database):
    def run(statement, *values):
        with closing(sqlite3.connect(database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    return run


@pytest.fixture(scope="session")
def shared_engine():
    return Engine()


@pytest.fixture
async def fake_discord():
    async with FakeDiscord() as fake:
        yield fake
    assert not fake.violations


@pytest.fixture
async def fake_telegram():
    async with FakeTelegram() as fake:
        yield fake
    assert not fake.violations


@pytest.fixture(params=["discord", "telegram"])
def fake(request):
    """Each platform in turn, without a bot."""
    return request.getfixturevalue(f"fake_{request.param}")


@pytest.fixture
def start(database, shared_engine):
    return lambda *fakes, **settings: running(database, *fakes, engine=shared_engine, **settings)


async def _with_bot(fake, start, caplog):
    async with start(fake) as fake.bot:
        yield fake
    assert not [record for record in caplog.get_records("call") if record.exc_info], "Something raised"


@pytest.fixture
async def chat(fake, start, caplog):
    """Each platform in turn, with the bot connected."""
    async for connected in _with_bot(fake, start, caplog):
        yield connected


@pytest.fixture
async def discord(fake_discord, start, caplog):
    async for connected in _with_bot(fake_discord, start, caplog):
        yield connected


@pytest.fixture
async def telegram(fake_telegram, start, caplog):
    async for connected in _with_bot(fake_telegram, start, caplog):
        yield connected
