"""The base class of a kind of notice. A feature defines its own kinds in its `notices.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeVar

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.drawing import words
from games.models import Game, Player
from games.notify.models import Notice
from games.table.log import Entry
from games.table.scene import Scene
from games.web import links

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass
class News(ABC):
    """What one player is told about one game, by mail and by push.

    Subclass it, decorate it with `register`, and pass an instance to `games.notify.due.post`.
    The outbox stores only `kind`, the game and the player. The words are made as it is sent, in
    the player's language.
    """

    game: Game
    player: Player

    # Stored in the outbox, so changing it drops the notices that are waiting.
    kind: ClassVar[str]
    # Its name in the desk's list of mail that waits or failed.
    label: ClassVar["StrOrPromise"]
    # A message lists the lowest rank first, and has only one item for each game.
    rank: ClassVar[int] = 100
    # The mail does not wait for the limit of mails an hour.
    urgent_mail: ClassVar[bool] = False
    # The push wakes a sleeping phone.
    urgent_push: ClassVar[bool] = False

    @property
    @abstractmethod
    def headline(self) -> str: ...

    def is_still_true(self, notice: Notice) -> bool:
        """Asked just before sending, which may be long after `notice` was stored."""
        return True

    def title(self, news: Sequence["News"]) -> str:
        """The subject of a message that holds all of `news`, with this item first."""
        if len(news) == 1:
            return self.headline
        text = ngettext("News from %(n)s game", "News from %(n)s games", len(news))
        return text % {"n": len(news)}

    @property
    def entries(self) -> list[Entry]:
        """Lines of the game's log, shown under the headline."""
        return []

    @property
    def sentences(self) -> list[str]:
        return []

    @property
    def button_label(self) -> str:
        return _("See the game")

    @property
    def url(self) -> str:
        path = self.scene.contest.url if self.scene.ends_match else self.game.url
        return f"{links.origin()}{path}"

    @property
    def seat_url(self) -> str:
        """A secret link for the button, in place of `url`."""
        return ""

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.game, self.player)

    @property
    def opponents(self) -> str:
        others = [seat for seat in self.game.seats if seat.player_id != self.player.pk]
        return words.listed(others or self.game.seats)


KINDS: dict[str, type[News]] = {}
N = TypeVar("N", bound=News)


def register(news: type[N]) -> type[N]:
    if news.kind in KINDS:
        raise ValueError(f"Two kinds of notice are called {news.kind!r}.")
    KINDS[news.kind] = news
    return news


def still_true(notices: Iterable[Notice], player: Player) -> list[News]:
    """Return one item a game, by rank. Skip notices that are out of date or of a removed kind."""
    known = [notice for notice in notices if notice.kind in KINDS]
    by_game: dict[int, News] = {}
    for notice in sorted(known, key=lambda notice: (KINDS[notice.kind].rank, notice.pk)):
        news = KINDS[notice.kind](notice.game, player)
        if news.is_still_true(notice):
            by_game.setdefault(notice.game_id, news)
    return list(by_game.values())
