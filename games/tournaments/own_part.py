"""What one reader sees of their own part in a tournament."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from django.urls import reverse

from games.models import Player
from games.refusals import Refusal
from games.tournaments import entering, organising
from games.tournaments.changing import entrant_topic, phase_topic
from games.tournaments.models import Attendance, Entrant, Tournament
from games.tournaments.snapshot import EntrantView, PairingView, Snapshot
from games.tournaments.standings import Standing


@dataclass
class OwnPairing:
    pairing: PairingView
    opponent: EntrantView | None
    url: str

    @property
    def won(self) -> bool:
        return self.pairing.winner is not None and self.pairing.winner is not self.opponent


@dataclass
class OwnPart:
    snapshot: Snapshot
    player: Player | None
    has_account: bool

    @property
    def tournament(self) -> Tournament:
        return self.snapshot.tournament

    @cached_property
    def entry(self) -> Entrant | None:
        return entering.entrant_of(self.tournament, self.player)

    @cached_property
    def entrant(self) -> EntrantView | None:
        """None unless they are in the standings."""
        return self.snapshot.entrants.get(self.entry.number) if self.entry else None

    @cached_property
    def is_organiser(self) -> bool:
        return organising.is_organiser(self.tournament, self.player)

    @property
    def is_pupil(self) -> bool:
        """In a class, inviting, printing and taking out are left to the teacher."""
        return self.tournament.classroom and not self.is_organiser

    @cached_property
    def obstacle(self) -> str:
        """Why they cannot join or come back, leaving aside the need for an account."""
        try:
            entering.check_may_join(self.tournament, self.entry, has_account=True)
        except Refusal as refusal:
            return str(refusal)
        return ""

    @property
    def needs_account(self) -> bool:
        return self.tournament.rated and not self.has_account

    @property
    def standing(self) -> Standing | None:
        return self.snapshot.standing_of[self.entrant.number] if self.entrant else None

    @property
    def sits_out_next(self) -> bool:
        return bool(self.entrant and self.entrant.sits_out_round == self.tournament.next_round)

    @property
    def can_sit_out(self) -> bool:
        tournament = self.tournament
        return tournament.playing and tournament.has_more_rounds and not tournament.all_at_once

    @property
    def can_withdraw(self) -> bool:
        return bool(self.entrant and self.entrant.presence in (Attendance.PLAYING, Attendance.AWAY))

    @cached_property
    def pairings(self) -> list[OwnPairing]:
        if self.entrant is None:
            return []
        number, public_id = self.entrant.number, self.tournament.public_id
        return [
            OwnPairing(
                each,
                each.opponent_of(number),
                reverse("tournament-play", args=[public_id, each.round]),
            )
            for each in self.snapshot.pairings_of[number]
        ]

    @property
    def in_play(self) -> list[OwnPairing]:
        return [each for each in self.pairings if not each.pairing.outcome]

    @property
    def at_table(self) -> list[OwnPairing]:
        """Those in play, without the ones that wait for another fast game to end."""
        return [each for each in self.in_play if each.pairing.game_id]

    @property
    def this_round(self) -> OwnPairing | None:
        latest = self.pairings[-1] if self.pairings and not self.tournament.all_at_once else None
        return latest if latest and latest.pairing.round == self.tournament.round else None

    @cached_property
    def leads_to(self) -> str:
        """The way to a new table, until they have taken it. Then Back does not lead there again."""
        # With a fast clock they have one table at a time, whichever round it belongs to.
        tables = self.at_table if self.tournament.is_fast else [self.this_round]
        own = next((each for each in tables if each in self.at_table), None)
        if self.entry is None or own is None:
            return ""
        stored = self.tournament.pairings.get(round=own.pairing.round, table=own.pairing.table)
        return "" if stored.has_arrived(stored.seat_of(self.entry)) else own.url

    @property
    def is_waiting(self) -> bool:
        """Whether a round could begin for them at any moment."""
        playing = self.entrant is not None and self.entrant.presence == Attendance.PLAYING
        return playing and self.tournament.is_fast and not self.tournament.finished

    @property
    def awaits_table(self) -> bool:
        return self.is_waiting and not self.at_table

    @property
    def has_time_to_spare(self) -> bool:
        """Whether they are at their screen with no match: a free round, or an early finish."""
        return self.is_waiting and self.tournament.round > 0 and not self.in_play

    @property
    def summons_topic(self) -> str:
        """What other pages of their tab follow, to take them to their table too."""
        return phase_topic(self.tournament) if self.is_waiting else ""

    @property
    def topics(self) -> str:
        own = [entrant_topic(self.tournament, self.entry.number)] if self.entry else []
        return " ".join([phase_topic(self.tournament), *own])

    @cached_property
    def version(self) -> int:
        tournament, final = self.tournament, self.standing if self.tournament.finished else None
        shown = (
            (tournament.status, tournament.round, tournament.paired, tournament.rounds),
            (tournament.starts_at, tournament.is_fast, tournament.rated, len(self.at_table)),
            (self.entrant, self.is_organiser, self.obstacle, self.has_account, self.leads_to),
            [(each.pairing.outcome, each.won, str(each.opponent)) for each in self.pairings],
            (tournament.may_end_round, tournament.awaits_teacher),
            final and (final.rank, final.points),
        )
        return crc32(repr(shown).encode())
