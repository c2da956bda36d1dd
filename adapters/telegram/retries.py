"""Trying a call again when that cannot post a message twice."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import httpx
from telegram.error import BadRequest, NetworkError, RetryAfter
from telegram.ext import BaseRateLimiter

_ATTEMPTS = 4
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


class Retries(BaseRateLimiter[None]):
    """Only the call that was refused waits. The library's own limiter would pause every chat for one."""

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Any]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: None,
    ) -> Any:
        for attempt in range(_ATTEMPTS - 1):
            try:
                return await callback(*args, **kwargs)
            except RetryAfter as error:
                await asyncio.sleep(seconds_to_wait(error))
            except NetworkError as error:
                cause = error.__cause__
                may_have_arrived = isinstance(cause, httpx.HTTPError) and not isinstance(cause, _NEVER_SENT)
                if isinstance(error, BadRequest) or (may_have_arrived and endpoint.startswith("send")):
                    raise
                await asyncio.sleep(0.5 * 2**attempt)
        return await callback(*args, **kwargs)


def seconds_to_wait(error: RetryAfter) -> float:
    # The public attribute warns that its type is about to change.
    return error._retry_after.total_seconds()
