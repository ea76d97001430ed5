"""A player's tournaments: in their data, at sign-up and at deletion."""

from collections.abc import Callable

from django.db.models import Q

from games.models import Player
from games.play.locks import lock_against_deletion
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying
from games.tournaments import entering, suspensions
from games.tournaments.changing import changing, tell
from games.tournaments.models import Attendance, Entrant, Organiser, Ruling, Tournament

TOURNAMENT = "tournament=tournament__public_id tournament_name=tournament__name"

personal_data.register(
    "tournaments", Entrant, "player", f"{TOURNAMENT} entrant=number name presence place joined_at"
)
personal_data.register("tournaments_organised", Organiser, "player", TOURNAMENT)
personal_data.register("tournament_rulings", Ruling, "by", f"{TOURNAMENT} act reason at")


def change_each(player: Player, change: Callable[[Tournament], object]) -> None:
    """Change all that the player is part of, locking them in one order, so that none deadlocks."""
    entered, organised = player.entries.values("tournament"), player.organising.values("tournament")
    theirs = Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=organised)).order_by("pk")
    for public_id in list(theirs.values_list("public_id", flat=True)):
        with changing(public_id) as tournament:
            change(tournament)


def move_to_account(rows: Rows, account: Player) -> None:
    """Entries and jobs move together. Whichever rule runs second finds nothing left to do."""
    guest = rows.player

    def move(tournament: Tournament) -> None:
        if entry := entering.entrant_of(tournament, guest):
            _merge_entries(tournament, entry, entering.entrant_of(tournament, account))
            tell(tournament, entry)
        tournament.entrants.filter(player=guest).update(player=account, name=account.name)
        for later_job in tournament.organisers.filter(player__in=[guest, account])[1:]:
            later_job.delete()
        tournament.organisers.filter(player=guest).update(player=account)

    lock_against_deletion(account)
    change_each(guest, move)


def erase(rows: Rows) -> None:
    """The results stay, as others' places rest on them. The name and the job go."""
    player = rows.player

    def erase_from(tournament: Tournament) -> None:
        tournament.entrants.filter(player=player).update(name="")
        tournament.organisers.filter(player=player).delete()
        suspensions.impose(tournament, player)

    change_each(player, erase_from)


def _merge_entries(tournament: Tournament, guests: Entrant, accounts: Entrant | None) -> None:
    """Of one person's two entries, one plays on. A removal holds for both."""
    if accounts is None:
        return
    kept, other = sorted(
        [accounts, guests],
        key=lambda each: (not each.in_standings, each.presence != Attendance.PLAYING),
    )
    other.superseded = True
    other.save()
    if not tournament.finished:
        if other.presence == Attendance.REMOVED:
            entering.take_out(tournament, kept)
        else:
            entering.set_attendance(tournament, other, Attendance.WITHDRAWN)


for model in (Entrant, Organiser):
    player_rows.register(
        model, "player", sign_up=move_to_account, deletion=erase, tidying=Tidying.KEEPS_GUEST
    )
player_rows.register(
    Ruling, "by", sign_up=Rows.move_to, deletion=Rows.keep, tidying=Tidying.KEEPS_GUEST
)
