"""`rhymebot batch`: JSON Lines in, JSON Lines out."""

import codecs
import json
import sys
import time
import traceback
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from adapters.cli.jobs import Jobs, Json


def batch() -> None:
    """Answer one JSON request a line from standard input. Stores nothing."""
    from adapters.cli.jobs import Jobs

    jobs = Jobs()
    for raw in sys.stdin.buffer:
        if line := raw.removeprefix(codecs.BOM_UTF8).strip():
            print_json(_answer(jobs, line))


def print_json(reply: "Json") -> None:
    print(json.dumps(reply, ensure_ascii=False, default=float), flush=True)


def _answer(jobs: "Jobs", line: bytes) -> "Json":
    started = time.perf_counter()
    try:
        request = json.loads(line.decode())
    except (ValueError, RecursionError) as error:
        return {"ok": False, "error": f"The line is not JSON in UTF-8: {error}.", "problem": "bad_json"}
    try:
        return jobs.reply(request, started)
    except Exception as error:  # one line's fault must not cost the replies to the others
        traceback.print_exc()
        return {"ok": False, "error": f"Internal error: {type(error).__name__}.", "problem": "internal"}
