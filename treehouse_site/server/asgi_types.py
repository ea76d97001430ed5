from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


def header(holder: Scope | Message, name: bytes) -> str:
    """One header of a request's scope or a response's start. The name is in lower case."""
    return b",".join([value for key, value in holder["headers"] if key == name]).decode("latin-1")
