"""The one table of commands, and that of the buttons' actions. Every platform serves both."""

from functools import partial

from bot.commands import community, lookup, personal, preferences, rate, thumbs, verse
from bot.commands.preferences import PREFERENCES
from bot.commands.spec import Action, Command
from bot.commands.verse import COMPOSING
from bot.context import Context
from bot.messages import Reach, Reply
from bot.texts import LANGUAGES, texts

PRIVATE, QUIET = Reach.PRIVATE, Reach.QUIET


async def _help(context: Context) -> Reply:
    return context.tell("help.text")


def _only(*names: str) -> dict[str, tuple[str, ...]]:
    return {name: COMPOSING[name] for name in names}


COMMANDS = (
    Command("rhyme", verse.rhyme, ("topic",), COMPOSING, lane="rhyme", aliases=("rima",)),
    Command(
        "rewrite", verse.rewrite, ("first", "second"), _only("lang", "engine"), lane="rewrite", multiline=True
    ),
    Command("next", verse.next_line, ("line",), _only("lang", "rhyme", "seed"), lane="rhyme"),
    Command("rhymes", lookup.rhymes, ("word", "about"), _only("lang"), lane="rhyme"),
    Command("scan", lookup.scan, ("poem",), _only("lang"), lane="rhyme", multiline=True),
    Command("rate", rate.rate, options=_only("lang"), reach=PRIVATE),
    Command("top", community.top, options={"period": ("week", "all")}),
    Command("stats", community.stats, lane="report"),
    Command("history", personal.history, ("search",), {"show": ("all", "liked")}, reach=PRIVATE),
    Command("settings", partial(preferences.panel, "settings"), options=PREFERENCES, reach=PRIVATE),
    Command("defaults", partial(preferences.panel, "defaults"), options=PREFERENCES, reach=QUIET, admin=True),
    Command("pool", community.pool, ("chats",), admin=True),
    Command("remove", community.remove, ("number",), reach=QUIET, admin=True),
    Command("export", personal.export, reach=PRIVATE, lane="report"),
    Command("forget", personal.forget, reach=PRIVATE),
    Command("privacy", personal.privacy, reach=QUIET),
    Command("help", _help, reach=QUIET),
    Command("start", _help, reach=QUIET, listed=False),
    Command("up", partial(thumbs.on_last, 1), reach=QUIET, listed=False),
    Command("down", partial(thumbs.on_last, -1), reach=QUIET, listed=False),
    Command("unvote", partial(thumbs.on_last, 0), reach=QUIET, listed=False),
    Command("", verse.plain_text, options=COMPOSING, lane="rhyme", listed=False),
)

ACTIONS = (
    Action("vote", thumbs.press, chatless=True),
    Action("again", verse.again, lane="rhyme", replaces=False),
    Action("instead", verse.instead, lane="rhyme", replaces=False),
    Action("afresh", verse.afresh, lane="rhyme", replaces=False),
    Action("turn", verse.turn),
    Action("rhymes", lookup.rhymes_page),
    Action("rate", rate.more, PRIVATE),
    Action("answer", rate.answer, PRIVATE),
    Action("top", community.top_of),
    Action("history", personal.history_page, PRIVATE),
    Action("settings", partial(preferences.change, "settings"), PRIVATE),
    Action("defaults", partial(preferences.change, "defaults"), QUIET, admin=True),
    Action("forget", personal.confirm_forget, PRIVATE),
)

BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.aliases)}
ACTION_BY_NAME = {action.name: action for action in ACTIONS}
MENU = {name: command for name, command in BY_NAME.items() if command.listed}


def prompted_by(said: str) -> str:
    """The command whose request for text this is, or "". Replying to that request completes it."""
    prompts = {
        texts(code)(f"usage.{command.name}"): command.name
        for command in COMMANDS
        if command.needs_text
        for code in LANGUAGES
    }
    return prompts.get(said, "")
