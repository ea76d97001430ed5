"""Playing on a real server through its public pages, with no more than cookies and forms."""

import html
import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import httpx


@dataclass(frozen=True)
class Table:
    status: str
    turn: int
    you: str
    moves: list[str]

    @classmethod
    def on(cls, page: str) -> "Table":
        def first(attribute: str) -> str:
            return str(re.findall(rf'data-{attribute}="([^"]*)"', table)[0])

        table = page[page.index('id="table"') :]
        moves = re.findall(r'name="move"\s+value="([^"]+)"', table)
        return cls(first("status"), int(first("turn")), first("you"), [*map(html.unescape, moves)])


class Browser:
    """Its `url` may be changed, as by a load balancer: the cookies stay."""

    def __init__(self, url: str, name: str = "Ada", **headers: str) -> None:
        self.url, self.name = url, name
        # No kept connections, so that a restart of the server goes unnoticed, and no TLS set-up.
        self.http = httpx.Client(
            headers={name.replace("_", "-"): value for name, value in headers.items()},
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=60,
            trust_env=False,
            verify=False,
        )

    def get(self, path: str) -> httpx.Response:
        return self.http.get(self.url + path)

    def post(self, path: str, **fields: object) -> httpx.Response:
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        form = {"csrfmiddlewaretoken": self.http.cookies["csrftoken"], **fields}
        return self.http.post(self.url + path, data=form, headers={"Origin": self.url})

    def create(self, players: int = 2, **fields: object) -> str:
        """Return the new game's path."""
        answer = self.post("/games/new/", name=self.name, players=players, rules="basic", **fields)
        assert answer.is_redirect, answer.text
        return str(httpx.URL(answer.headers["location"]).path)

    def join(self, game: str) -> None:
        answer = self.post(f"{game}join/", name=self.name)
        assert answer.is_redirect, answer.text

    def table(self, game: str) -> Table:
        return Table.on(self.get(game).raise_for_status().text)

    def move(self, game: str, move: str, turn: int) -> httpx.Response:
        return self.post(f"{game}move/", move=move, turn=turn)


@dataclass
class Match:
    """A game with two browsers seated at it."""

    path: str
    browsers: tuple[Browser, Browser]

    @classmethod
    def start(cls, url: str) -> "Match":
        ada, bob = Browser(url, "Ada"), Browser(url, "Bob")
        path = ada.create()
        bob.join(path)
        return cls(path, (ada, bob))

    def mover(self) -> tuple[Browser, Table]:
        """Return the browser whose turn it is, and its table. After the end, it has no moves."""
        for browser in self.browsers:
            if (table := browser.table(self.path)).moves:
                break
        return browser, table

    def move(self) -> None:
        browser, table = self.mover()
        assert browser.move(self.path, table.moves[0], table.turn).is_redirect

    def finish(self, chance: random.Random, most_moves: int) -> None:
        """Play on at random, and resign if that has not ended the game."""
        for _ in range(most_moves):
            browser, table = self.mover()
            if table.status == "finished":
                return
            assert browser.move(self.path, chance.choice(table.moves), table.turn).is_redirect
        browser, table = self.mover()
        assert table.status == "finished" or browser.post(f"{self.path}resign/").is_redirect

    def record(self) -> str:
        return self.browsers[0].get(f"{self.path}record.txt").raise_for_status().text


@contextmanager
def events(url: str, game: str) -> Iterator[Iterator[int]]:
    """Yield the versions that a game's stream announces."""
    with Browser(url).http.stream("GET", f"{url}{game}events", timeout=20) as stream:
        lines = stream.raise_for_status().iter_lines()
        yield (int(line.removeprefix("data: ")) for line in lines if line.startswith("data:"))
