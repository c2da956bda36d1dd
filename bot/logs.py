"""Logs that hold no tokens and nobody's text."""

import logging
import traceback
from collections.abc import Sequence

_OURS = ("adapters", "bot")


class DiscreetFormatter(logging.Formatter):
    """An exception's message or a library's log arguments may quote a person, so neither is written."""

    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        shown = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        if record.name.partition(".")[0] not in _OURS and record.args:
            shown.args = None
            if isinstance(record.args, tuple):
                shown.args = tuple(value if isinstance(value, int | float) else "…" for value in record.args)
        text = super().format(shown)
        if record.exc_info and (error := record.exc_info[1]):
            text += "\n" + "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def start_logging(level: str, secrets: Sequence[str]) -> None:
    """The libraries stay at warnings whatever the level: below that they log whole messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level.upper())
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
