"""From a request to the function in the table that answers it."""

import inspect
from dataclasses import replace

from bot.commands import ACTION_BY_NAME, BY_NAME
from bot.commands.spec import Action, Choices, Command, checked_options, spellings
from bot.context import Context
from bot.errors import Refusal
from bot.messages import Reach, Reply, Request
from bot.payloads import action_of
from bot.typed import clean, split_options, without_caption

MAX_TEXT = 13_000


def entry_for(request: Request) -> Command | Action | None:
    if request.payload is None:
        return BY_NAME.get(request.command)
    return ACTION_BY_NAME.get(action_of(request.payload))


def shape_of(request: Request) -> Reply:
    """An empty reply with the reach and place that the real one will have, for saying "thinking" first."""
    entry = entry_for(request)
    if entry is None:
        return Reply(reach=Reach.QUIET)
    exposed = entry.reach is Reach.PRIVATE and not request.origin.secluded
    return Reply(reach=entry.reach, replaces=isinstance(entry, Action) and entry.replaces and not exposed)


async def run(context: Context, request: Request) -> Reply:
    entry = entry_for(request)
    if entry is None:
        raise Refusal("refusal.unknown_command" if request.payload is None else "refusal.gone")
    if entry.admin and not context.origin.community_id:
        raise Refusal("refusal.groups_only")
    if entry.admin and not await context.origin.is_admin():
        raise Refusal("refusal.admins_only")
    if entry.reach is Reach.PRIVATE and context.origin.person is None:
        raise Refusal("refusal.anonymous")
    if isinstance(entry, Action):
        return await _press(context, entry, request.payload or "")
    context = with_input(context, request, entry.options)
    if entry.needs_text and not context.text:
        context = with_input(
            context,
            replace(request, text=without_caption(request.quoted), options=context.options),
            entry.options,
        )
        if not context.text:
            raise Refusal(f"usage.{entry.name}")
    return await entry.run(context)


def with_input(context: Context, request: Request, choices: Choices) -> Context:
    if len(request.text) > MAX_TEXT:
        raise Refusal("refusal.too_much", limit=MAX_TEXT)
    names = spellings(choices)
    text, found = split_options(clean(request.text), names)
    typed = {names.get(name, name): value for name, value in found.items()}
    return replace(context, text=text, options=checked_options({**typed, **request.options}, choices))


async def _press(context: Context, action: Action, payload: str) -> Reply:
    if context.origin.chat_id is None and not action.chatless:
        raise Refusal("refusal.gone")
    arguments = [clean(argument) for argument in context.services.payloads.arguments(context.origin, payload)]
    try:
        inspect.signature(action.run).bind(context, *arguments)
    except TypeError:
        raise Refusal("refusal.gone") from None
    return await action.run(context, *arguments)
