"""Which threads serve a request, so that no kind of request can hold up another.

A view runs in `PAGES` unless it is decorated with `runs_in`. One that can take more than about
50 ms belongs in a heavy lane. Those run in a process of their own, because a busy thread slows all
the others in its process: they share Python's GIL.
"""

from collections.abc import Callable, Iterable
from functools import partial, update_wrapper
from typing import Any, NamedTuple, TypeVar

from django.urls import Resolver404, URLPattern, URLResolver, resolve

V = TypeVar("V", bound=Callable[..., Any])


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


class Rule(NamedTuple):
    lane: Lane
    methods: tuple[str, ...]
    only_with_query: bool


def runs_in(lane: Lane, *methods: str, only_with_query: bool = False) -> Callable[[V], V]:
    """Serve a view in this lane: for the given methods, or for all. GET includes HEAD."""

    def decorate(view: V) -> V:
        add_rules(view, [Rule(lane, methods, only_with_query)])
        return view

    return decorate


def include_in(lane: Lane, patterns: Iterable[URLPattern | URLResolver], *methods: str) -> None:
    """Apply `runs_in` to every view under some URL patterns, such as a library's."""
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            include_in(lane, pattern.url_patterns, *methods)
        else:
            # Wrapped, because a bound method takes no attribute.
            view = update_wrapper(partial(pattern.callback), pattern.callback)
            pattern.callback = runs_in(lane, *methods)(view)


def rules_of(view: object) -> list[Rule]:
    return getattr(view, "lane_rules", [])


def add_rules(view: object, rules: list[Rule]) -> None:
    """They are kept in an attribute, which `functools.wraps` copies to any outer decorator."""
    vars(view)["lane_rules"] = [*rules_of(view), *rules]


def lane_of(method: str, path: str, *, has_query: bool = False) -> Lane:
    """The lane of the first rule that matches, on the view at this path."""
    try:
        view = resolve(path).func
    except Resolver404:
        return PAGES
    method = "GET" if method == "HEAD" else method
    for rule in rules_of(view):
        if (not rule.methods or method in rule.methods) and (has_query or not rule.only_with_query):
            return rule.lane
    return PAGES
