import tomllib
from pathlib import Path

import pytest

from bot.errors import SetupError
from bot.settings import Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture
def load(tmp_path, monkeypatch):
    def from_text(text, **variables):
        (tmp_path / "config.toml").write_bytes(text.encode())
        for name, value in {"CONFIG": str(tmp_path / "config.toml"), **variables}.items():
            monkeypatch.setenv(f"RHYMEBOT_{name}", value)
        return load_settings()

    return from_text


def test_the_example_shows_the_defaults_and_every_setting(load):
    text = EXAMPLE.read_text(encoding="utf-8")
    assert load(text) == Settings()
    assert tomllib.loads(text).keys() | {"database", "challengers"} == Settings.model_fields.keys()


def test_the_environment_overrides_one_key_of_a_section(load):
    text = '\ufefflanguage = "es"\r\n[telegram]\r\ntoken = "1:a"\r\nwebhook_port = 99\r\n'
    settings = load(text, TELEGRAM__TOKEN=" 2:b\n")
    assert (settings.language, settings.secrets, settings.telegram.webhook_port) == ("es", ["2:b"], 99)


@pytest.mark.parametrize(
    ("text", "variables", "says"),
    [
        ("[discord]\ntokn = 'hush'", {}, "discord.tokn, which is not a setting; did you mean discord.token?"),
        ("langauge = 'es'", {}, "did you mean language?"),
        ("language = 'fr'", {}, "language is wrong: it must be one of en, es"),
        ("retention_days = -1", {}, "retention_days is wrong"),
        ("language = ", {}, "not valid TOML"),
        ("[discord]\ntoken = 'hush hush'", {}, "holds a space"),
        ("[telegram]\nwebhook_url = 'https://example.org'", {}, "needs a webhook_secret"),
        ("[challengers.default]", {}, "challengers.default is wrong"),
        ("[challengers.mine]\nweights = { topicl = 2 }", {}, "topicl"),
        ("", {"DISCORD_TOKEN": "hush"}, "did you mean RHYMEBOT_DISCORD__TOKEN?"),
        ("", {"RETENTION": "0"}, "did you mean RHYMEBOT_RETENTION_DAYS?"),
        ("retention_days = true", {}, "retention_days is wrong: it must be a whole number"),
        ("[limits]\ncouplet_queue = 0", {}, "greater than 0"),
        ("", {"DISCORD": "hush"}, "names a whole section"),
        ("", {"CONFIG": "/no/such/file"}, "Cannot read the config file"),
    ],
)
def test_a_mistake_is_one_sentence_without_the_token(load, text, variables, says):
    with pytest.raises(SetupError) as raised:
        load(text, **variables)
    assert says in str(raised.value)
    assert not any(part in str(raised.value) for part in ("\n", "hush"))


def test_capitals_and_a_container_hosts_variables_are_no_mistake(load):
    host = {"PORT": "tcp://x", "SERVICE_HOST": "x", "SERVICE_PORT": "1", "PORT_8080_TCP": "x"}
    settings = load("language = 'ES'", LOG_LEVEL="DEBUG", RETENTION_DAYS="0", PACKS__ES="/packs", **host)
    assert (settings.language, settings.log_level, settings.retention_days) == ("es", "debug", 0)
