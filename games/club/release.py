"""The installed version, and what the changelog says that it brought."""

import re
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the changelog inside this package; a checkout keeps it at the top.
_PLACES = (_PACKAGE / "CHANGELOG.md", _PACKAGE.parents[1] / "CHANGELOG.md")


def version() -> str:
    return metadata.version("treehouse-online")


def news() -> list[tuple[str, list[str]]]:
    changelog = next(place for place in _PLACES if place.exists())
    return news_in(changelog.read_text(encoding="utf-8"), version())


def news_in(changelog: str, version: str) -> list[tuple[str, list[str]]]:
    """The heading and the plain-text points of each "For …" part of that version's section."""
    sections = dict(_parts("##", changelog))
    section = sections.get(version) or sections.get(version.rpartition(".")[0], "")
    return [
        (heading, [_plain(point) for point in re.findall(r"^- (.+(?:\n +\S.*)*)", text, re.M)])
        for heading, text in _parts("###", section)
        if heading.startswith("For ")
    ]


def _parts(marker: str, markdown: str) -> list[tuple[str, str]]:
    pieces = re.split(rf"^{marker} (.+)$", markdown, flags=re.M)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"\[(.+?)\]\(\S+?\)|`|\*\*", r"\1", markdown).split())
