"""Join a game or a match of Treehouse and play it out. It needs only Python's standard library."""

import argparse
import json
import os
import random
import re
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

LINK = re.compile(r"(?P<site>https?://.+)/games/(?P<id>[A-Za-z0-9]{16})\b")
TIMEOUT_SECONDS, PAUSE_SECONDS = 60, 1


class Refused(Exception):
    """The site's answer, which asking again would not change."""

    def __init__(self, status: int, body: str) -> None:
        super().__init__(f"{status} {body}")
        self.status = status


class Site:
    def __init__(self, url: str, token: str, patience: float) -> None:
        self.url, self.token, self.patience = url, token, patience

    def call(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """Retry while the site is down. The key makes a POST act once, however often it is sent."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/v1/{path}", data, headers)
        give_up_at, warned = time.monotonic() + self.patience, False
        while True:
            try:
                with urlopen(request, timeout=TIMEOUT_SECONDS) as answer:
                    return json.load(answer)
            except HTTPError as error:
                if error.code < 500 and error.code not in (408, 429):
                    raise Refused(error.code, error.read().decode(errors="replace")) from None
                wait = error.headers.get("Retry-After", "")
                problem, pause = str(error), int(wait) if wait.isdigit() else PAUSE_SECONDS
            except (OSError, HTTPException) as error:
                problem, pause = str(error), PAUSE_SECONDS
            if time.monotonic() + pause > give_up_at:
                sys.exit(f"Giving up on {self.url}: {problem}")
            if not warned:
                print(f"Waiting for {self.url}: {problem}", file=sys.stderr, flush=True)
                warned = True
            time.sleep(pause)

    def changes(self, game_id: str) -> Iterator[None]:
        """Yield whenever the game may have changed, and connect again when the stream ends."""
        url = f"{self.url}/games/{game_id}/events"
        while True:
            with suppress(OSError, HTTPException), urlopen(url, timeout=TIMEOUT_SECONDS) as events:
                yield from (None for line in events if line.startswith(b"data:"))
            time.sleep(PAUSE_SECONDS)
            yield


def choose(game: dict[str, Any]) -> str:
    """Win now if a move allows it. A move ends with the trio that it makes."""
    wins = f" own {game['house']}", f" house {game['trios'][game['you'] - 1]}"
    moves: list[str] = game["legal_moves"]
    return random.choice([move for move in moves if move.endswith(wins)] or moves)


def play(link: str, name: str = "Example bot", token: str = "", patience: float = 600) -> None:
    parts = LINK.match(link)
    if not parts:
        sys.exit(f"That is not a game's link, such as https://example.org/games/ID/: {link}")
    site, path = Site(parts["site"], token, patience), f"games/{parts['id']}"
    site.token = token or site.call("guests", {"name": name})["token"]
    if not site.call(path)["you"]:
        site.call(f"{path}/join", {"nonce": uuid.uuid4().hex})
    game = play_game(site, parts["id"])
    while game["next_game"]:
        game = play_game(site, game["next_game"])
    print("I won." if game["you"] in (game["match"] or game)["winners"] else "I did not win.")


def play_game(site: Site, game_id: str) -> Any:
    """Move whenever it is our turn, and return the finished game."""
    path = f"games/{game_id}"
    for _change in site.changes(game_id):
        game = site.call(path)
        if game["status"] == "finished":
            break
        if game["legal_moves"]:
            try:
                site.call(f"{path}/moves", {"move": choose(game), "turn": game["turn"]})
            except Refused as refusal:
                if refusal.status != 409:  # A 409 only says that the game has moved on.
                    raise
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("link", help="the game's link, as you would send it to a friend")
    parser.add_argument("name", nargs="?", default="Example bot", help="its name as a new guest")
    parser.add_argument(
        "--token",
        default=os.environ.get("TREEHOUSE_TOKEN", ""),
        help="play as this API token's owner, or go on with their game (or set TREEHOUSE_TOKEN)",
    )
    parser.add_argument(
        "--patience",
        type=float,
        default=600,
        metavar="SECONDS",
        help="how long to wait for a site that is down (default: %(default)s)",
    )
    try:
        play(**vars(parser.parse_args()))
    except Refused as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
