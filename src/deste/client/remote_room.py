"""A room's HTTP routes, called as one player, and patience with a room that is away."""

import json
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException

from deste.errors import Refusal

T = TypeVar("T")

PATIENCE_SECONDS = 600
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.25, 5


class TryAgain(Exception):
    """The room cannot answer just now."""


_PASSING_FAULTS = (TryAgain, OSError, HTTPException, WebSocketException)


class RemoteRoom:
    def __init__(self, address: str, token: str | None) -> None:
        self.address = address
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        #: When the room last answered. One that never has is not waited for, as its address may be wrong.
        self.answered_at: float | None = None

    def sign_in(self, guest_name: str | None) -> Any:
        """The player whose token this is, or without one a new guest."""
        if not self.headers:
            guest = self.call("POST", "/api/guests", {"name": guest_name})
            self.headers = {"Authorization": f"Bearer {guest['token']}"}
        if (player := self.call("GET", "/api/me")["player"]) is None:
            raise Refusal("unauthorized", "The room does not know this token.")
        return player

    def call(self, method: str, path: str, body: object = None) -> Any:
        return self.keep_trying(lambda: self._call(method, path, body))

    def keep_trying(self, attempt: Callable[[], T]) -> T:
        pause = _FIRST_PAUSE_SECONDS
        while True:
            before = self.answered_at
            try:
                return attempt()
            except _PASSING_FAULTS as error:
                if self.answered_at is None or time.monotonic() - self.answered_at > PATIENCE_SECONDS:
                    reason = getattr(error, "reason", None) or error
                    raise Refusal(
                        "no_room", "No room answers at {address}: {reason}", address=self.address, reason=reason
                    ) from error
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS) if self.answered_at == before else _FIRST_PAUSE_SECONDS
            time.sleep(pause)

    def _call(self, method: str, path: str, body: object) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.address + path, data, self.headers | {"Content-Type": "application/json"}, method=method)
        try:
            with urlopen(request, timeout=30) as response:
                answer = json.loads(response.read() or "null")
        except HTTPError as error:
            raise _refusal(error) from error
        except ValueError as error:
            raise TryAgain("its answer is not JSON") from error
        self.answered_at = time.monotonic()
        return answer


def _refusal(error: HTTPError) -> Exception:
    try:
        code, message = (body := json.load(error)["error"])["code"], body["message"]
    except (ValueError, KeyError, TypeError):
        return TryAgain(f"HTTP status {error.code}")
    return TryAgain(message) if error.code >= 500 or code == "rate_limited" else Refusal(code, "{why}", why=message)
