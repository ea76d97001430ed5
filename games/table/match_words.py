"""A match in words, for its tables, its page and its mail."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Ended, Game, Match, Seat


def length(first_to: int) -> str:
    return _("First to %(n)s wins the match") % {"n": first_to}


def game_number(number: int) -> str:
    return _("Game %(number)s") % {"number": number}


def score(match: Match, game: Game) -> str:
    """Such as "Red 2, Blue 1"."""
    return ", ".join(f"{seat} {wins}" for seat, wins in zip(game.seats, match.wins, strict=True))


def game_result(game: Game, your_seats: Sequence[Seat]) -> str:
    """The headline for a game after which its match went on."""
    winners = [game.seat(number) for number in game.winning_seats]
    values = {"names": words.listed(winners), "number": game.number}
    if len(winners) > 1:
        return _("%(names)s share game %(number)s") % values
    if winners == list(your_seats):
        return _("You win game %(number)s!") % values
    return _("%(name)s wins game %(number)s") % {"name": winners[0], "number": game.number}


def match_result(match: Match, last: Game, your_seats: Sequence[Seat]) -> str:
    winners = [last.seat(number) for number in match.winning_seats]
    you = your_seats[0] if len(your_seats) == 1 else None
    if last.in_tournament and last.ended == Ended.STOPPED:
        return _("The match was stopped")  # Its pairing may well have a winner.
    if not winners:
        lost = you and you.number in match.departed_seats
        return _("You lost the match") if lost else _("The match has no winner")
    if you in winners:
        return _("You win the match!") if len(winners) == 1 else _("You share the match!")
    if len(winners) == 1:
        return _("%(name)s wins the match") % {"name": winners[0]}
    return _("%(names)s share the match") % {"names": words.listed(winners)}


def last_result(game: Game) -> str:
    """Who won the game before this one. It costs a query."""
    if game.number == 1:
        return ""
    last = Game.objects.filter(match=game.match_id, number=game.number - 1)
    numbers = last.values_list("winners", flat=True).get().split()
    names = words.listed(game.seat(int(number)) for number in numbers)
    return _("The last game went to %(names)s") % {"names": names}


def leavers(game: Game) -> str:
    """Why a match will end after the game in play, if it will."""
    match = game.match
    if match is None or game.finished or not match.departed:
        return ""
    names = words.listed(game.seat(number) for number in match.departed_seats)
    return _("The last one. Out of the match: %(names)s") % {"names": names}
