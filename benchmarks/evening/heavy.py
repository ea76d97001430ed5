"""The heaviest legal requests, each made over and over."""

import asyncio
import random
from collections.abc import Callable, Coroutine
from functools import cache
from typing import Any
from urllib.parse import urlencode

from benchmarks.evening.browser import Browser
from benchmarks.evening.pages import checked
from games.record import MAX_BYTES, Entry, Record
from games.rules import MAX_TURNS, Face, Position, RuleSet

Load = Callable[[int], Coroutine[Any, Any, None]]


@cache
def long_game(players: int) -> str:
    """The record of a game that nobody has won one turn before the limit."""
    chance, entries = random.Random(players), list[Entry]()
    position = Position.opening(RuleSet.BASIC, players, first=1)
    while len(entries) < MAX_TURNS - 1:
        rolls = position.roll(iter(lambda: chance.choice(list(Face)), None))
        move = chance.choice(position.moves(rolls[-1]))
        if not position.after(move).winners:
            entries.append(Entry(position.to_move, tuple(rolls), move))
            position = position.after(move)
    names = tuple(f"Player {seat + 1}" for seat in range(players))
    return str(Record(rules=RuleSet.BASIC, players=names, entries=tuple(entries)))


@cache
def _pasted(text: str) -> str:
    return urlencode({"record": text})


def _largest_file() -> str:
    return "\n".join([long_game(2)] * (MAX_BYTES // (len(long_game(2)) + 1)))


def prepare() -> None:
    """Do the client's own slow work before anything is timed."""
    for text in (_largest_file(), long_game(4), '"' * 1_000_000):
        _pasted(text)


async def _paste(port: int, text: str, status: int) -> str:
    browser = Browser(port)
    await browser.get("/games/import/")
    body = f"csrfmiddlewaretoken={browser.cookies['csrftoken']}&{_pasted(text)}"
    return checked(await browser.post_encoded("/games/import/", body, {}), status).location


async def four_imports(port: int) -> None:
    text = _largest_file()
    while True:
        await asyncio.gather(*(_paste(port, text, 302) for _ in range(4)))


async def refused_pastes(port: int) -> None:
    while True:
        await _paste(port, '"' * 1_000_000, 422)


async def four_player_reviews(port: int) -> None:
    game, browser = await _paste(port, long_game(4), 302), Browser(port)
    while True:
        checked(await browser.get(f"{game}review/"), 200)


async def thirty_logins(port: int) -> None:
    async def log_in() -> None:
        browser = Browser(port)
        await browser.get("/accounts/login/")
        name = f"nobody{random.getrandbits(40)}"
        checked(await browser.post("/accounts/login/", login=name, password="a guess"), 422)

    while True:
        await asyncio.gather(*(log_in() for _ in range(30)))


LOADS: dict[str, Load] = {
    "four imports of 1 MiB": four_imports,
    "refused pastes": refused_pastes,
    "a four-player review": four_player_reviews,
    "thirty logins": thirty_logins,
}
