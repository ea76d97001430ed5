"""The rows on the table, and where each stands."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.drawing import labels, svg, words
from games.rules import Face, Position, Trio
from games.table import pieces
from games.table.nearness import Nearness
from games.table.nearness import of as nearness_of
from games.table.parts import Blank, part

HOUSE = "house"
# Opponents sit round the table in the order that they play after you.
_PLACES = [(), ("far",), ("left", "right"), ("left", "far", "right")]


class Bar(NamedTuple):
    """What a player's bar shows beside their name. `clock` and `score` are markup."""

    profile_url: str = ""
    rating: str = ""
    guest: bool = False
    clock: str = ""
    score: str = ""


class News(NamedTuple):
    """What has happened at a row since the reader's last turn."""

    faces: tuple[Face, ...] = ()  # its player's rolls, of which the last counts
    skipped: bool = False
    moved: str = ""  # its pieces that were moved
    changed_by: str = ""  # for the House, a name


class Row(NamedTuple):
    key: str  # "house", or a seat's number
    trio: Trio
    name: str
    place: str
    state: str  # "moving", "won", "departed", "empty", "over" (the House, unmatched) or ""
    yours: bool
    bar: Bar = Bar()
    news: News = News()
    nearness: Nearness | None = None
    in_play: bool = True
    shares_device: bool = False

    @property
    def markup(self) -> SafeString:
        bar, news, nearness = self.bar, self.news, self.nearness
        shared = {
            "state": self.state,
            "trio": Blank(self.trio.text),
            "drawing": Blank(pieces.on_stage(self.trio, news.moved)),
            "description": Blank(words.trio(self.trio)),
        }
        if self.key == HOUSE:
            return part(
                "table/_house.html",
                changed=bool(news.changed_by),
                name=Blank(news.changed_by),
                ticks=Blank(_ticks(self.trio) if self.state == "won" else ""),
                **shared,
            )
        return part(
            "table/_row.html",
            key=self.key,
            place=self.place,
            yours=self.yours,
            opposite=self.shares_device and self.place == "far",
            skipped=news.skipped,
            name=Blank(_name(self.name, bar.profile_url, bar.rating, bar.guest, get_language())),
            dice=Blank(dice(news.faces)),
            clock=Blank(bar.clock),
            score=Blank(bar.score),
            nearness=Blank(_in_bar(nearness) if nearness and self.in_play else ""),
            nearness_attributes=Blank(_attributes(nearness) if nearness else ""),
            **shared,
        )


def rows(
    position: Position,
    names: Sequence[str],
    you: int | None = None,
    news: Mapping[str, News] | None = None,
    bars: Sequence[Bar] = (),
    *,
    nearness: bool = False,
) -> list[Row]:
    """From the far side to the near side. A seat with no name is drawn as empty.

    With `nearness`, each bar says how near its player is to a win.
    """

    def row(seat: int, place: str) -> Row:
        name = names[seat - 1] if seat <= len(names) else ""
        return Row(
            str(seat),
            position.trio(seat),
            name or _("Empty seat"),
            place,
            _state(position, seat) if name else "empty",
            seat == you,
            bars[seat - 1] if seat <= len(bars) else Bar(),
            latest(str(seat)),
            nearness_of(position, seat) if nearness else None,
            in_play=not position.winners and seat in position.remaining,
        )

    def latest(key: str) -> News:
        return news[key] if news and key in news else News()

    count, near = len(position.trios), you or 1
    others = [(near + step) % count + 1 for step in range(count - 1)]
    matched = any(position.trio(seat) == position.house for seat in position.winners)
    state = "won" if matched else "over" if position.winners else ""
    return [
        *map(row, others, _PLACES[count - 1]),
        Row(HOUSE, position.house, _("The House"), "middle", state, False, news=latest(HOUSE)),
        row(near, "near"),
    ]


def drawn(all_rows: Sequence[Row]) -> SafeString:
    """The same as including table/_board.html with `rows`, and quicker."""
    markup = SafeString("".join(row.markup for row in all_rows))
    return part("table/_board.html", markup=Blank(markup))


def dice(faces: tuple[Face, ...]) -> str:
    """The die as it lies, after the last of any rolls that could not be played."""
    if not faces:
        return ""
    return part("table/_dice.html", roll=faces[-1], unplayable=faces[-2] if faces[1:] else None)


def _in_bar(nearness: Nearness) -> SafeString:
    return part("table/_nearness.html", away=nearness.away, faces=nearness.wins_on)


def _attributes(nearness: Nearness) -> SafeString:
    """They are public: see docs/interface.md."""
    return SafeString(f'data-away="{nearness.away}" data-wins-on="{" ".join(nearness.wins_on)}"')


def _state(position: Position, seat: int) -> str:
    if seat in position.winners:
        return "won"
    if seat in position.departed:
        return "departed"
    return "moving" if seat == position.to_move and not position.winners else ""


@lru_cache(maxsize=4096)
def _name(name: str, url: str, rating: str, guest: bool, language: str) -> SafeString:
    return labels.player_name(name, url=url, rating=rating, guest=guest)


def _ticks(trio: Trio) -> SafeString:
    """A tick under each piece of a House that has been matched."""
    spacing = 62
    places = (
        round(x + offset)
        for column, x in zip(trio.columns, svg.middles(trio), strict=True)
        for offset in svg.centres([spacing] * len(column.pieces))
    )
    return part("table/_ticks.html", places=tuple(places))
