"""Join a game of Treehouse and play it out: python bot.py LINK [NAME]"""

import json
import random
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(url: str, token: str = "", body: dict[str, Any] | None = None) -> Any:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    data = None if body is None else json.dumps(body).encode()
    try:
        return json.load(urlopen(Request(url, data, headers)))
    except HTTPError as refusal:
        if refusal.code != 409 or not url.endswith("/moves"):  # else the game moved on: read again
            sys.exit(f"{refusal.code} {refusal.read().decode()}")


def choose(game: dict[str, Any]) -> str:
    """Win now if a move allows it. A move ends with the trio that it makes."""
    wins = f" own {game['house']}", f" house {game['trios'][game['you'] - 1]}"
    moves: list[str] = game["legal_moves"]
    return random.choice([move for move in moves if move.endswith(wins)] or moves)


def play(link: str, name: str = "Example bot") -> None:
    site, _, game_id = link.rstrip("/").rpartition("/games/")
    url = f"{site}/api/v1/games/{game_id}"
    token = call(f"{site}/api/v1/guests", body={"name": name})["token"]
    call(f"{url}/join", token, {})
    while True:  # a stream can end, so open another
        with urlopen(f"{site}/games/{game_id}/events") as events:
            for _event in (line for line in events if line.startswith(b"data:")):
                game = call(url, token)
                if game["status"] == "finished":
                    return print("I won." if game["you"] in game["winners"] else "I did not win.")
                if game["legal_moves"]:
                    call(f"{url}/moves", token, {"move": choose(game), "turn": game["turn"]})


if __name__ == "__main__":
    play(*sys.argv[1:3]) if len(sys.argv) > 1 else sys.exit(__doc__)
