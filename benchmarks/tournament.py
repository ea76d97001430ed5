"""A large Swiss of API players: how soon each round follows the last, and what that does to moves.

Run `python -m benchmarks.tournament`, or the same under `.ci/postgres`. It starts its own server on
loopback, and exits 1 on any error or fault, or if a round begins late.
"""

import argparse
import asyncio
import json
import random
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from benchmarks.evening.browser import Browser
from benchmarks.streams import wait_for_solver
from games import bots
from games.rules import Face, Position, RuleSet, Trio
from tests.servers import Server, postgres_url

Json = dict[str, Any]

TARGET_SECONDS = 2
# A round's start lasts this long after it has begun, while every entrant reads it and their game.
AFTERMATH_SECONDS = 2
ORDINARY_GAMES, ORDINARY_THINKING = 10, 0.3
POLL_SECONDS = 0.05
LONGEST_WAIT, LONGEST_RUN = 60, 3600

chance = random.Random(1)


class Program(Browser):
    """A guest who plays through the API. Any answer but a 200 is an error."""

    token = ""

    @classmethod
    async def named(cls, port: int, name: str) -> "Program":
        program = cls(port)
        program.token = (await program.call("guests", {"name": name}))["token"]
        return program

    async def call(self, path: str, body: Json | None = None) -> Json:
        answer: Json = json.loads(await self.fetch(path, body))
        return answer

    async def fetch(self, path: str, body: Json | None = None) -> str:
        method, text = ("GET", "") if body is None else ("POST", json.dumps(body))
        headers = {"Content-Type": "application/json", "Content-Length": str(len(text))}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        response = await self._ask(method, f"/api/v1/{path}", headers, text)
        if response.status != 200:
            raise RuntimeError(f"{method} {path}: {response.status} {response.text[:200]}")
        return response.text


class Span(NamedTuple):
    began: float
    ended: float


class Night:
    def __init__(self, port: int, options: argparse.Namespace) -> None:
        self.port, self.options = port, options
        self.path = ""
        self.entrants: dict[int, Program] = {}
        self.moves: list[Span] = []
        # From the answer to a round's last move until the next round is seen.
        self.gaps: list[Span] = []
        self.drawings = 0
        self._last_result = 0.0

    async def run(self) -> Json:
        host = await Program.named(self.port, "Host")
        await self._gather(host)
        async with asyncio.timeout(LONGEST_RUN), asyncio.TaskGroup() as tasks:
            others = [self._play_ordinary_games() for _ in range(ORDINARY_GAMES)]
            others += [self._follow_board() for _ in range(self.options.pages)]
            background = [tasks.create_task(each) for each in [*others, self._be_the_projector()]]
            await asyncio.sleep(2)
            final = await self._play_rounds(host)
            for task in background:
                task.cancel()
        return final

    async def _gather(self, host: Program) -> None:
        plan = {"name": "Benchmark", "system": "swiss", "rules": "basic", "clock": 60, "pause": 0}
        plan |= {"rounds": self.options.rounds, "first_to": self.options.first_to}
        self.path = f"tournaments/{(await host.call('tournaments', plan))['id']}"
        for number in range(self.options.entrants):
            program = await Program.named(self.port, f"Player {number + 1}")
            self.entrants[(await program.call(f"{self.path}/join", {}))["you"]] = program

    async def _play_rounds(self, host: Program) -> Json:
        last_result = time.perf_counter()
        await host.call(f"{self.path}/start", {})
        for number in range(1, self.options.rounds + 2):
            async with asyncio.timeout(LONGEST_WAIT):
                while (state := await host.call(self.path))["round"] < number:
                    if state["status"] == "finished":
                        return state
                    await asyncio.sleep(POLL_SECONDS)
            self.gaps.append(Span(last_result, time.perf_counter()))
            print(f"  round {number} began after {self.gaps[-1].ended - last_result:.2f} s")
            tables = [
                each for each in state["pairings"] if each["round"] == number and each["game"]
            ]
            await asyncio.gather(*map(self._play_pairing, tables))
            last_result = self._last_result
        raise RuntimeError("There were more rounds than planned.")

    async def _play_pairing(self, pairing: Json) -> None:
        seats = [self.entrants[number] for number in pairing["entrants"]]
        # Each finds the round as a program would that polls once a second.
        await asyncio.sleep(chance.random())
        for program in seats:
            await program.fetch(self.path)
        game_id = pairing["game"]
        while game_id:
            game = await seats[0].call(f"games/{game_id}")
            game = await self._play(game, seats, self.options.thinking)
            game_id = game["match"] and game["match"]["next_game"]
        self._last_result = time.perf_counter()

    async def _play(self, game: Json, seats: Sequence[Program], thinking: float) -> Json:
        while game["status"] == "playing":
            await asyncio.sleep(thinking * chance.uniform(0.5, 1.5))
            house, *trios = map(Trio.parse, [game["house"], *game["trios"]])
            position = Position(RuleSet.BASIC, house, tuple(trios), game["to_move"])
            move = bots.choose(bots.Level.MEDIUM, position, Face(game["roll"]), chance)
            body, began = {"move": str(move), "turn": game["turn"]}, time.perf_counter()
            game = await seats[game["to_move"] - 1].call(f"games/{game['id']}/moves", body)
            self.moves.append(Span(began, time.perf_counter()))
        return game

    async def _play_ordinary_games(self) -> None:
        """While a round is being paired, only these players have a move to make."""
        seats = [await Program.named(self.port, name) for name in ("Red", "Blue")]
        while True:
            game = await seats[0].call("games", {"players": 2, "rules": "basic"})
            game = await seats[1].call(f"games/{game['id']}/join", {})
            await self._play(game, seats, ORDINARY_THINKING)

    async def _follow_board(self) -> None:
        follow = f"{self.path.replace('s/', ':', 1)} /{self.path}/board/1/ 0"
        async for event in Browser(self.port).events(f"/live?{urlencode({'follow': follow})}"):
            if event.startswith("event: failed"):
                raise RuntimeError("A page could not be drawn.")
            self.drawings += event.startswith("data:")

    async def _be_the_projector(self) -> None:
        browser = Browser(self.port)
        while (await browser.get(f"/{self.path}/screen/now/", htmx=True)).status == 200:
            await asyncio.sleep(1)
        raise RuntimeError("The projector could not be drawn.")

    def at_a_start(self, move: Span) -> bool:
        return any(
            move.ended > gap.began and move.began < gap.ended + AFTERMATH_SECONDS
            for gap in self.gaps
        )


def faults_of(final: Json, options: argparse.Namespace) -> list[str]:
    pairings = final["pairings"]
    meetings = Counter(frozenset(each["entrants"]) for each in pairings)
    seated = Counter((each["round"], n) for each in pairings for n in each["entrants"])
    checks = {
        "It ended early.": final["round"] == options.rounds,
        "Two met twice, or one had two byes.": set(meetings.values()) == {1},
        "Someone was paired twice in a round.": set(seated.values()) == {1},
        "Someone missed a round.": len(seated) == options.entrants * options.rounds,
        "The points do not add up.": sum(s["points"] for s in final["standings"]) == len(pairings),
    }
    return [fault for fault, holds in checks.items() if not holds]


def slowest_twentieth(moves: list[Span]) -> str:
    if len(moves) < 2:
        return "too few moves"
    times = [1000 * (move.ended - move.began) for move in moves]
    worst, median = statistics.quantiles(times, n=20)[-1], statistics.median(times)
    return f"from {worst:.0f} ms (median {median:.0f} ms, {len(moves)} moves)"


def report(night: Night) -> list[str]:
    gaps = [gap.ended - gap.began for gap in night.gaps]
    starting = [move for move in night.moves if night.at_a_start(move)]
    ordinary = [move for move in night.moves if not night.at_a_start(move)]
    median = statistics.median(gaps)
    print(f"last result to next round: median {median:.2f} s, slowest {max(gaps):.2f} s")
    print(f"slowest twentieth of moves at a round's start: {slowest_twentieth(starting)}")
    print(f"slowest twentieth of moves in ordinary play: {slowest_twentieth(ordinary)}")
    print(f"boards pushed to {night.options.pages} pages: {night.drawings}")
    return [f"A round took over {TARGET_SECONDS} s."] if max(gaps) > TARGET_SECONDS else []


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entrants", type=int, nargs="?", default=256)
    parser.add_argument("rounds", type=int, nargs="?", default=8)
    parser.add_argument("--first-to", type=int, default=1)
    parser.add_argument("--thinking", type=float, default=1, help="mean seconds before a move")
    parser.add_argument(
        "--pages", type=int, help="pages that follow it; one an entrant if not given"
    )
    options = parser.parse_args()
    options.pages = options.entrants if options.pages is None else options.pages
    return options


def main() -> None:
    options = read_options()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    database = "PostgreSQL" if postgres_url() else "SQLite"
    print(f"{database}: {options.entrants} entrants, {options.rounds} rounds")
    env = {"TREEHOUSE_RATE_LIMITS": "off"}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data"), env) as server:
        wait_for_solver(server)
        night = Night(server.port, options)
        final = asyncio.run(night.run())
        faults = report(night) + faults_of(final, options)
        audit = server.run("audit")
        print(f"audit: {audit.stdout.strip()}")
        if audit.returncode:
            faults.append(f"The audit found faults. {audit.stderr}")
        if "Traceback" in server.log:
            faults.append(f"The server logged an error:\n{server.log}")
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
