"""The operator's settings: a TOML file, overridden by environment variables."""

import os
import re
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from bot.errors import SetupError
from bot.locations import ENV_PREFIX, config_file
from bot.texts import DEFAULT_LANGUAGE
from engine.lang import CODES

BUILT_IN_CONTENDERS = ("default", "paper", "runner-up", "short", "long", "lyrical", "playful", "everyday")


def _language(code: str) -> str:
    if code.lower() not in CODES:
        raise ValueError(f"it must be one of {', '.join(CODES)}")
    return code.lower()


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):  # true would be read as 1
        raise ValueError("it must be a whole number")
    return value


def _address(url: str) -> str:
    if url and not re.fullmatch(r"https?://\S+", url):
        raise ValueError("it must start with http:// or https://")
    return url


def _token(token: SecretStr) -> SecretStr:
    text = token.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]*", text):
        raise ValueError("it holds a space or a character that no token has")
    return SecretStr(text)


def _challenger(name: str) -> str:
    if name in BUILT_IN_CONTENDERS or not re.fullmatch(r"[\w-]{1,24}", name):
        raise ValueError(f"a name is 1 to 24 letters, digits or dashes, and none of {BUILT_IN_CONTENDERS}")
    return name


def _score_part(name: str) -> str:
    from engine.compose.scoring import WEIGHTS

    if name not in WEIGHTS:
        raise ValueError(f"the parts of the score are {', '.join(WEIGHTS)}")
    return name


Language = Annotated[str, AfterValidator(_language)]
Address = Annotated[str, AfterValidator(_address)]
Token = Annotated[SecretStr, AfterValidator(_token)]
Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Positive = Annotated[Whole, Field(gt=0)]
Level = Annotated[
    Literal["debug", "info", "warning", "error"], BeforeValidator(lambda level: str(level).lower())
]
Location = Annotated[Path, AfterValidator(Path.expanduser)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class DiscordSettings(_Section):
    token: Token = SecretStr("")
    api_url: Address = "https://discord.com/api/v10"


class TelegramSettings(_Section):
    token: Token = SecretStr("")
    api_url: Address = "https://api.telegram.org"
    webhook_url: Address = ""
    webhook_secret: Token = SecretStr("")
    webhook_host: str = "127.0.0.1"
    webhook_port: Whole = Field(default=8080, ge=1, le=65535)

    @model_validator(mode="after")
    def _webhook_has_secret(self) -> Self:
        if self.webhook_url and not re.fullmatch(r"[\w-]{1,256}", self.webhook_secret.get_secret_value()):
            raise ValueError("a webhook needs a webhook_secret of 1 to 256 letters, digits, _ or -")
        return self


class Limits(_Section):
    person_per_minute: Positive = 20
    chat_per_minute: Positive = 60
    couplet_queue: Positive = 40
    rewrite_queue: Positive = 12


class Challenger(_Section):
    weights: dict[Annotated[str, AfterValidator(_score_part)], FiniteFloat] = {}
    packs: dict[Language, Location] = {}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=ENV_PREFIX, env_nested_delimiter="__", env_ignore_empty=True, extra="forbid"
    )

    language: Language = DEFAULT_LANGUAGE
    database: Location = Field(default_factory=lambda: user_data_path("rhymebot") / "rhymebot.sqlite3")
    retention_days: Whole = Field(default=365, ge=0, le=36500)
    privacy_url: Address = ""
    preload: bool = True
    log_level: Level = "info"
    packs: dict[Language, Location] = {}
    discord: DiscordSettings = DiscordSettings()
    telegram: TelegramSettings = TelegramSettings()
    limits: Limits = Limits()
    challengers: dict[Annotated[str, AfterValidator(_challenger)], Challenger] = {}

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @property
    def secrets(self) -> list[str]:
        hidden = (self.discord.token, self.telegram.token, self.telegram.webhook_secret)
        return [secret.get_secret_value() for secret in hidden if secret]


def load_settings() -> Settings:
    path = config_file()
    try:
        written: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path else {}
    except OSError as error:
        raise SetupError(f"Cannot read the config file {path}: {error.strerror}.") from error
    except ValueError as error:
        raise SetupError(f"The config file {path} is not valid TOML in UTF-8: {error}.") from error
    _check_variables()
    if unknown := written.keys() - Settings.model_fields.keys():
        raise SetupError(_unknown(min(unknown), path))
    try:
        return Settings(**written)
    except SettingsError as error:
        raise SetupError(f"An environment variable names a whole section: {error}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"] if part != "[key]")
        if first["type"] == "extra_forbidden":
            raise SetupError(_unknown(key, path)) from None
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise SetupError(f"The setting {key} is wrong: {cause}.") from None


def _keys(model: type[BaseModel] = Settings) -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield name
        if isinstance(field.default, BaseModel):
            yield from (f"{name}.{key}" for key in _keys(type(field.default)))


def _unknown(key: str, path: Path | None) -> str:
    close = get_close_matches(key, list(_keys()), 1)
    place = f"{path} or the environment" if path else "The environment"
    return f"{place} has {key}, which is not a setting" + (f"; did you mean {close[0]}?" if close else ".")


def _check_variables() -> None:
    """A misspelt variable would go silently unread. Others with the prefix may be a container host's."""
    known = [*(key.replace(".", "__").upper() for key in _keys()), "CONFIG", "CACHE"]
    for variable in os.environ:
        name = variable.removeprefix(ENV_PREFIX)
        if name == variable or name.upper() in known or name.upper().startswith(("PACKS__", "CHALLENGERS__")):
            continue
        if close := get_close_matches(name.upper(), known, 1, cutoff=0.75):
            raise SetupError(f"There is no setting called {variable}; did you mean {ENV_PREFIX}{close[0]}?")
