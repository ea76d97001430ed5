"""One game, at one turn, as one person sees it."""

import html
from collections import defaultdict
from typing import NamedTuple

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.drawing import words
from games.models import Game, Move, Player, Result, Seat, Status
from games.models.game import game_url
from games.models.table_state import TableState
from games.play import progress, rematch
from games.play.contests import Contest
from games.play.timing import READING_TIME
from games.rules import PASS, Face
from games.table import board, log, nearness
from games.table.offer import Offer, offer
from games.table.parts import Blank, part
from games.web import site

# Two rounds of a full table. The rest is on the page of all moves.
RECENT_ENTRIES = 8
# The end card's sentence looks back this far, which covers most games whole.
ENTRIES_AT_THE_END = 60
HOUR = 60 * 60
# With the telling of the last turns, this fits in `READING_TIME`.
RESULT_SECONDS = 8


class About(NamedTuple):
    """What the game's part of the menu depends on."""

    live: bool
    inviting: bool
    finished: bool
    has_moves: bool
    has_dice: bool
    may_resign: bool
    rules: str
    clock: int | None
    rated: bool
    plain: bool
    public: bool
    imported: bool
    first_to: int
    may_leave_match: bool


class Scene:
    """The live table or, given `turn`, the table after that many entries."""

    def __init__(self, game: Game, player: Player | None, turn: int | None = None) -> None:
        self.game, self.player = game, player
        self.url, self.live = game.get_absolute_url(), turn is None
        self.turn = game.turn if turn is None else turn
        stored = self._stored_moves()
        past = self.turn < game.turn
        self.standing: TableState = stored.pop() if past else game
        self.status = Status.PLAYING if past else Status(game.status)
        self.position = self.standing.position_under(game.rules, () if past else game.winning_seats)
        self.to_move = self.standing.to_move or None
        self.roll = self.standing.roll
        self.you = game.you(player, self.standing.to_move)
        self.your_turn = self.live and self.you is not None and self.you == self.to_move
        self.inviting = self.live and self.status == Status.WAITING
        self.moves = stored
        self.names = [str(seat) for seat in game.seats]
        self.moves, recent = stored, stored[-RECENT_ENTRIES:]
        self.entries = [log.entry(game, move, self.names[move.seat - 1]) for move in recent]

    def _stored_moves(self) -> list[Move]:
        if not self.game.turn:
            return []
        last = min(self.turn, self.game.turn - 1)
        at_the_end = self.game.finished and self.turn == self.game.turn
        count = ENTRIES_AT_THE_END if at_the_end else RECENT_ENTRIES
        return self.game.moves_between(self.turn - count, last)

    def attributes(self, games_waiting: int) -> SafeString:
        """The table's `data-` attributes. The first six are public: see docs/interface.md."""
        game = self.game
        data = {
            "status": self.status,
            "turn": self.turn,
            "roll": self.roll or "",
            "to-move": self.to_move or "",
            "you": self.you or "",
            "winners": " ".join(map(str, self.position.winners)),
            "game": game.public_id,
            "version": game.version,
            "chat": game.chat_count,
            "seen": self.seen,
            "waiting": games_waiting,
            "commitment": game.commitment,
            "address": "" if self.live else f"{self.url}turns/{self.turn}/",
        }
        if self.awaits_throw:
            data["needs"], data["rolls"] = " ".join(self.needs), game.rolls_made
        if game.clock and self.live and not game.finished:
            data["drawn-at"] = f"{timezone.now().timestamp():.3f}"
            data["deadline"] = f"{game.deadline.timestamp():.3f}" if game.deadline else ""
            if game.is_fast:
                data["fast"] = ""
        return SafeString(" ".join(f'data-{k}="{html.escape(str(v))}"' for k, v in data.items()))

    @property
    def log(self) -> SafeString:
        """The latest entries, newest first. Until there are any, the aim of the game."""
        if not self.entries:
            if not (self.you and self.your_turn):
                return SafeString()
            return format_html('<p class="opening-words">{}</p>', words.goal(self.you))
        items = "".join(e.item(new=e.number > self.seen) for e in reversed(self.entries))
        return part("table/_log.html", turn=Blank(self.turn), items=Blank(SafeString(items)))

    @property
    def about(self) -> About:
        game = self.game
        return About(
            live=self.live,
            inviting=self.inviting,
            finished=game.finished,
            has_moves=game.turn > 0,
            has_dice=bool(game.secret and game.started_at),
            may_resign=self.may_resign,
            rules=game.rules,
            clock=game.clock,
            rated=game.rated,
            plain=game.plain,
            public=game.public,
            imported=game.imported,
            first_to=game.first_to,
            may_leave_match=self.may_leave_match,
        )

    @property
    def has_company(self) -> bool:
        """Whether the game has, or may yet have, more than one person."""
        return len(self.game.people) + self.free_seats > 1

    @property
    def has_hint(self) -> bool:
        return self.your_turn and not (self.has_company or self.game.hotseat or self.game.is_plain)

    @property
    def hurried(self) -> bool:
        """Whether a player should stay at the table: the clock is short, or a class waits."""
        return self.game.clock < HOUR if self.game.clock else self.game.in_tournament

    @property
    def reloads(self) -> bool:
        """Whether the page, with no script, has to reload to learn of the reader's turn."""
        return self.live and bool(self.you) and not (self.your_turn or self.game.finished)

    @property
    def has_chat(self) -> bool:
        if self.game.chat_closed or site.current().chat_off:
            return False
        return self.has_company and (self.inviting or (self.live and self.you is not None))

    @cached_property
    def contest(self) -> Contest:
        return Contest(self.game)

    @cached_property
    def sequel(self) -> rematch.Sequel:
        return rematch.sequel(self.game)

    @property
    def ends_match(self) -> bool:
        """Whether this is the end of the last game of a match that was played."""
        match, game = self.game.match, self.game
        is_last = match is not None and match.number == game.number
        return is_last and self.status == Status.FINISHED and game.started_at is not None

    @property
    def between_games(self) -> bool:
        """Whether this is the end of a game after which its match went on."""
        match = self.game.match
        went_on = match is not None and self.game.number < match.number
        return went_on and self.status == Status.FINISHED

    @cached_property
    def onward(self) -> int | None:
        """The number of the game that this table leads on to, if there is one to go to."""
        match, game = self.game.match, self.game
        if not (match and self.live and self.between_games):
            return None
        if match.number > game.number + 1 or match.finished:
            # A bot may have won the next game at once. Nobody has seen that result yet.
            following = match.games.filter(number=game.number + 1)
            if following.filter(finished_at=game.finished_at).exists():
                return game.number + 1
        return None if match.finished else match.number

    @property
    def onward_url(self) -> str:
        match = self.game.match
        return game_url(match.game_public_ids[self.onward - 1]) if match and self.onward else ""

    @property
    def onward_seconds(self) -> int:
        """How long to show the result. A fast clock in the next game does not wait for ever."""
        if not (self.you and self.hurried and self.game.finished_at):
            return RESULT_SECONDS
        until_clocks_run = self.game.finished_at + READING_TIME - timezone.now()
        return min(RESULT_SECONDS, max(2, int(until_clocks_run.total_seconds()) - 1))

    @property
    def final_score(self) -> str:
        return self.contest.score_seen_by(self.you)

    @property
    def may_leave_match(self) -> bool:
        in_match = self.live and self.game.match_id is not None
        return in_match and bool(progress.seats_in_contest(self.game, self.player))

    @cached_property
    def offer(self) -> Offer | None:
        if not (self.your_turn and self.roll):
            return None
        return offer(self.position, self.roll)

    @cached_property
    def needs(self) -> tuple[Face, ...]:
        """The faces on which the mover wins with the roll in play, if the table may say so."""
        if not (self.live and self.to_move and self.game.shows_nearness):
            return ()
        return nearness.of(self.position, self.to_move).wins_on

    @property
    def awaits_throw(self) -> bool:
        """Whether the script covers the die until it is thrown. The roll is already fixed."""
        return self.game.has_throws and bool(self.needs)

    @property
    def open_roll(self) -> Face | None:
        """The roll, for a notice or a list, unless naming it would spoil the throw."""
        return None if self.awaits_throw else self.roll

    @cached_property
    def seen(self) -> int:
        """The turn up to which the reader is taken to know the game: their own last move."""
        if self.live and self.you:
            return max((e.number for e in self.entries if e.seat == self.you), default=0)
        return max(self.turn - 1, 0)

    @property
    def rows(self) -> list[board.Row]:
        # On one device the rows keep their places, whoever is to move.
        yours = [seat.number for seat in self.your_seats]
        rows = board.rows(
            self.position,
            self.names,
            min(yours, default=None),
            self._news(),
            self._bars(),
            nearness=self.game.shows_nearness,
        )
        if len(yours) > 1:
            rows = [
                row._replace(yours=False, shares_device=row.key in map(str, yours)) for row in rows
            ]
        if self.status == Status.PLAYING:
            return rows
        reserved = {str(seat.number) for seat in self.invited}
        rows = [row._replace(state="empty") if row.key in reserved else row for row in rows]
        rows = [row._replace(state="") if row.state == "moving" else row for row in rows]
        return [row._replace(in_play=False) for row in rows]

    @property
    def drawn_board(self) -> SafeString:
        return board.drawn(self.rows)

    def _news(self) -> dict[str, board.News]:
        """By row: what happened there since the reader's last turn, and the roll in play."""
        news: defaultdict[str, board.News] = defaultdict(board.News)
        for entry in self.entries:
            if entry.number <= self.seen:
                continue
            news[str(entry.seat)] = board.News(entry.faces, skipped=entry.notation == str(PASS))
            if entry.row:
                by = entry.name if entry.row == board.HOUSE else ""
                news[entry.row] = news[entry.row]._replace(moved=entry.moved, changed_by=by)
        if self.roll:
            mover = str(self.to_move)
            news[mover] = news[mover]._replace(faces=self.standing.faces, skipped=False)
        return news

    def _bars(self) -> list[board.Bar]:
        return [
            board.Bar(
                seat.profile_url,
                seat.rating_text,
                seat.is_marked_as_guest,
                self._clock(seat),
                self._score(seat),
            )
            for seat in self.game.seats
        ]

    def _score(self, seat: Seat) -> str:
        match = self.game.match
        if not (match and self.game.started_at):
            return ""
        games_over = match.number if match.finished else match.number - 1
        return part(
            "table/_wins.html",
            wins=match.wins[seat.number - 1],
            first_to=match.first_to,
            # The score is the latest, so it does not belong on an earlier game's table.
            is_hidden=games_over > self.game.number,
        )

    def _clock(self, seat: Seat) -> str:
        """The time left for the mover, and for each other person the time that they will get."""
        game = self.game
        if not (game.clock and self.live and self.status == Status.PLAYING):
            return ""
        if seat.bot or seat.number in self.position.departed:
            return ""
        left = self.seconds_left if seat.number == self.to_move else None
        return part(
            "table/_clock.html",
            running=left is not None and not self.paused,
            paused=left is not None and self.paused,
            seconds=Blank(game.clock if left is None else left),
            text=Blank(words.time_left(game.clock if left is None else left)),
        )

    @property
    def outcome(self) -> str:
        """How the end looks to the reader: "won", "lost", or "" if they had no stake in it."""
        if self.status != Status.FINISHED:
            return ""
        if self.you_won:
            return "won"
        return "lost" if any(s.contest_result == Result.LOST for s in self.your_seats) else ""

    @cached_property
    def your_seats(self) -> list[Seat]:
        return self.game.seats_of(self.player)

    @property
    def mover(self) -> Seat | None:
        return self.game.seat(self.to_move) if self.to_move else None

    @cached_property
    def may_resign(self) -> bool:
        return self.live and bool(self.game.seats_in_play(self.player))

    @property
    def for_a_stranger(self) -> bool:
        return self.player is None

    @property
    def reserved_for_you(self) -> bool:
        seats = self.game.seats if self.player and not self.you else ()
        return any(self.player and seat.player_id == self.player.pk for seat in seats)

    @property
    def free_seats(self) -> int:
        return self.game.players - len(self.game.seats)

    @property
    def invited(self) -> list[Seat]:
        return [seat for seat in self.game.seats if not seat.taken]

    @property
    def paused(self) -> bool:
        until = self.game.paused_until
        return self.live and until is not None and until > timezone.now()

    @property
    def seconds_left(self) -> int | None:
        if not (self.live and self.game.deadline):
            return None
        now = timezone.now()
        running_from = max(now, self.game.paused_until or now)
        return max(0, round((self.game.deadline - running_from).total_seconds()))

    @property
    def you_won(self) -> bool:
        return any(seat.number in self.winners for seat in self.your_seats)

    @property
    def winners(self) -> tuple[int, ...]:
        """Those of the match at its end, and else those of the game."""
        return self.contest.winners if self.ends_match else self.position.winners
