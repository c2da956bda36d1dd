"""The table of commands as Discord's application commands."""

from typing import Any

from discord import AppCommandOptionType, AppCommandType, Permissions

from bot.commands import MENU
from bot.commands.spec import MAX_NUMBER, Command
from bot.texts import DEFAULT_LANGUAGE, LANGUAGES, texts

Json = dict[str, Any]
_DEFAULT = texts(DEFAULT_LANGUAGE)
MESSAGE_MENU = {
    _DEFAULT(f"message_menu.{name}"): name for name in MENU if f"message_menu.{name}" in _DEFAULT.all
}
# Installed in a server or by a person; used in a server, a DM with the bot or any other DM.
_EVERYWHERE = {"integration_types": [0, 1], "contexts": [0, 1, 2]}
_FOR_ADMINS = {
    "integration_types": [0],
    "contexts": [0],
    "default_member_permissions": Permissions(manage_guild=True).value,
}


def application_commands() -> list[Json]:
    message_commands = [
        {"type": AppCommandType.message.value, **_localised("name", f"message_menu.{name}"), **_EVERYWHERE}
        for name in MESSAGE_MENU.values()
    ]
    return [*(_slash_command(name, command) for name, command in MENU.items()), *message_commands]


def _slash_command(name: str, command: Command) -> Json:
    fields = [
        {
            "type": AppCommandOptionType.string.value,
            "name": field,
            **_localised("description", f"field.{field}"),
            "required": index == 0 and command.needs_text and not command.multiline,
            "autocomplete": field == "topic",
        }
        for index, field in enumerate(command.fields)
    ]
    return {
        "type": AppCommandType.chat_input.value,
        "name": name,
        **_localised("description", f"command.{command.name}"),
        "options": [*fields, *(_option(option, values) for option, values in command.options.items())],
        **(_FOR_ADMINS if command.admin else _EVERYWHERE),
    }


def _option(name: str, values: tuple[str, ...]) -> Json:
    common = {"name": name, **_localised("description", f"option.{name}")}
    if not values:
        return {"type": AppCommandOptionType.integer.value, **common, "min_value": 0, "max_value": MAX_NUMBER}
    choices = [{**_localised("name", f"value.{value}"), "value": value} for value in values]
    return {"type": AppCommandOptionType.string.value, **common, "choices": choices}


def _localised(field: str, key: str) -> Json:
    translations = {
        locale: texts(code)(key)
        for code in LANGUAGES
        for locale in texts(code)("language.discord_locales").split()
    }
    return {field: _DEFAULT(key), f"{field}_localizations": translations}
