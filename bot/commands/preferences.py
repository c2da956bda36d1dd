"""A person's settings and a community's defaults: the same panel, for a different owner."""

from dataclasses import replace

from bot.commands.spec import checked_options, spellings
from bot.commands.verse import RHYME
from bot.context import Context
from bot.errors import Refusal
from bot.messages import Reply
from bot.store import preferences
from bot.store.preferences import AUTO
from bot.texts import LANGUAGES
from engine.results import METRES, STYLES

_SWITCH = ("on", "off")
PREFERENCES = {
    name: (AUTO, *values)
    for name, values in {
        "language": LANGUAGES,
        "style": STYLES,
        "metre": METRES,
        "rhyme": RHYME,
        "seseo": _SWITCH,
        "yeismo": _SWITCH,
        "history": _SWITCH,
    }.items()
}
_UNSET = {"rhyme": "full", "seseo": "on", "yeismo": "on", "history": "on"}


async def panel(command: str, context: Context) -> Reply:
    personal = command == "settings"
    scope, owner = ("person", context.person) if personal else ("community", context.origin.community)
    if context.text:  # as in "/settings history off"
        word, _, value = " ".join(context.text.replace("=", " ").replace(":", " ").split()).partition(" ")
        names = spellings(PREFERENCES) | {"lang": "language"}
        if word.lower() not in names:
            raise Refusal("settings.hint", command=command)
        typed = checked_options({names[word.lower()]: value}, PREFERENCES)
        context = replace(context, options={**context.options, **typed})
    if context.options:
        await preferences.change(context.database, scope, owner, context.options)
        context = replace(context, preferences=await preferences.in_force(context.database, context.origin))
    chosen, say = await preferences.of(context.database, scope, owner), context.say
    buttons = []
    for name, values in PREFERENCES.items():
        value = chosen.get(name, AUTO)
        if name in _UNSET:  # a switch shows what is in force, and a press flips it
            value = (context.preferences if personal else chosen).get(name, _UNSET[name])
            values = values[1:]
        shown, following = say(f"value.{value}"), values[(values.index(value) + 1) % len(values)]
        buttons.append(
            context.button(f"{say(f'option.{name}')}: {shown}", command, name, following, word=f"set_{name}")
        )
    title = say.lines("settings.title" if personal else "settings.defaults")
    rows = [buttons[start : start + 2] for start in range(0, len(buttons), 2)]
    return Reply([*title, *say.lines("settings.hint", command=command)], rows)


async def change(command: str, context: Context, name: str, value: str) -> Reply:
    return await panel(command, replace(context, options=checked_options({name: value}, PREFERENCES)))
