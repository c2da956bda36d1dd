"""The library's HTTP calls, made with aiohttp and tried again when that cannot post a message twice.

Its default client, httpx, checks every pooled connection on every call, which starves the event loop in a
flood. And its rate limiter pauses every chat when one is refused; here only the refused call waits.
"""

import asyncio
import json
from http import HTTPStatus
from typing import Any

import aiohttp
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

_ATTEMPTS = 4


class Transport(BaseRequest):
    """The session, and its time limit, are the caller's."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @property
    def read_timeout(self) -> None:
        return None

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        posts_a_message = url.rpartition("/")[2].startswith("send")
        attempt = 0
        while True:
            wait, attempt = 0.5 * 2**attempt, attempt + 1
            try:
                async with self._session.request(method, url, data=_form(request_data)) as response:
                    status, body = response.status, await response.read()
            except (aiohttp.ClientError, TimeoutError) as error:
                never_sent = isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError)
                if attempt == _ATTEMPTS or (posts_a_message and not never_sent):
                    raise NetworkError(type(error).__name__) from None  # its text holds the token
            else:
                flooded = status == HTTPStatus.TOO_MANY_REQUESTS
                if attempt == _ATTEMPTS or not (flooded or status >= HTTPStatus.INTERNAL_SERVER_ERROR):
                    return status, body
                if flooded:
                    wait = json.loads(body).get("parameters", {}).get("retry_after", wait)
            await asyncio.sleep(wait)


def _form(request_data: RequestData | None) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters if request_data else {})
    for name, (filename, content, kind) in (request_data.multipart_data if request_data else {}).items():
        form.add_field(name, content, filename=filename, content_type=kind)
    return form
