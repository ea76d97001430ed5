"""Which threads serve a request, so that no kind of request can hold up another.

A page that can take more than about 50 ms belongs in a heavy lane. Those run in a process of their
own, because any busy thread slows all the others in its process: they share Python's GIL.
"""

import re
from typing import NamedTuple


class Lane(NamedTuple):
    name: str
    threads: int
    heavy: bool = False
    # With this many requests in the lane, one more is asked to try again. None means no limit.
    capacity: int | None = None


# Tables are quick and hold the GIL, so more threads would not help.
PLAY = Lane("play", threads=2)
WATCHERS = Lane("watchers", threads=1)
PAGES = Lane("pages", threads=3)
STUDY = Lane("study", threads=2, heavy=True, capacity=200)
PASSWORDS = Lane("passwords", threads=2, heavy=True, capacity=200)
IMPORTS = Lane("imports", threads=1, heavy=True, capacity=10)
# These answers can be of any length, so they are sent as they are made.
DOWNLOADS = Lane("downloads", threads=2, heavy=True, capacity=100)

_GAME = "games/[^/]{16}"
# Each is matched against "METHOD /path". The first match wins.
_ROUTES = [
    (PLAY, rf"\w+ /{_GAME}/(move/|table/)?"),
    (PLAY, rf"GET /api/v1/{_GAME}|POST /api/v1/{_GAME}/moves"),
    (DOWNLOADS, r"\w+ /(games/records\.txt|me/data\.json)"),
    (IMPORTS, r"POST /(games/import|desk/site/logo)/"),
    (PASSWORDS, r"POST /(accounts/.*|admin/login/|me/email/.*|invite/.*|desk/members/.*)"),
    (STUDY, rf"\w+ /{_GAME}/(review/.*|summary/|moves/|dice/|record\.txt|preview\.png|remove/)"),
    (STUDY, r"(GET|HEAD) /(api/v1/)?matches/.*"),
    (STUDY, r"\w+ /(admin/.*|desk/health/.*|analysis/|dice/|me/profile/|players/.*)"),
    (STUDY, rf"(GET|HEAD) /api/v1/({_GAME}/(moves|review)|analysis|docs|openapi\.json)"),
    (DOWNLOADS, r"\w+ /tournaments/[^/]{16}/records\.txt"),
    (STUDY, r"(GET|HEAD) /tournaments/[^/]{16}/(crosstable/|rounds/\d+/|organise/|standings\.csv)"),
]
_PATTERNS = [(lane, re.compile(pattern, re.DOTALL)) for lane, pattern in _ROUTES]


def lane_of(method: str, path: str, *, has_query: bool = False) -> Lane:
    if has_query and path == "/games/":
        return STUDY  # A search, or a late page, may have to read every game of its player.
    request = f"{method} {path}"
    return next((lane for lane, pattern in _PATTERNS if pattern.fullmatch(request)), PAGES)
