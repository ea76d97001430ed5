"""What giving up would do to the game and its match, for the pages that ask first."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games import scoring
from games.models import Game, Match, Seat


def warnings(game: Game, seats: Sequence[Seat], *, whole_match: bool = False) -> list[str]:
    """Sentences for someone who holds these seats. Where the seats fare differently, by name."""
    say = _on_leaving_the_match if whole_match else _on_resigning
    said = [say(game, seat.number) for seat in seats]
    if len(set(said)) == 1:
        return list(filter(None, said[:1]))
    # The marks keep a right-to-left name from reordering the sentence.
    return [f"\u2068{seat}\u2069: {text}" for seat, text in zip(seats, said, strict=True) if text]


def ends_contest(game: Game, seat: int) -> bool:
    """Whether resigning this game is sure to be the seat's last act in the game or match."""
    if game.match is None or game.match.departed:
        return True
    winners = game.position.without(seat).winners
    return bool(winners) and _match_winners(game.match, winners) is not None


def _on_resigning(game: Game, seat: int) -> str:
    match, after = game.match, game.position.without(seat)
    if _leaves_only_bots(game, seat):
        ending = _("The game ends there: the computers do not play on without you.")
        return f"{ending} {_('The match then ends with no winner.')}" if match else ending
    if match is None:
        return ""
    if not after.winners:
        # The others play on, and may all share the win.
        if _match_winners(match, after.remaining) is None:
            return _("You give up only this game, and stay in the match.")
        return _("The others play on without you, and this game can decide the match.")
    winners = _match_winners(match, after.winners)
    if winners is None:
        return _("You give up only this game, and stay in the match.")
    if seat in winners:
        return _("The match ends with this game, and nobody left in it has more wins than you.")
    return _("This game decides the match, so you lose the whole match too.")


def _on_leaving_the_match(game: Game, seat: int) -> str:
    if _leaves_only_bots(game, seat):
        return _("The game ends there: the computers do not play on without you.")
    if len(set(game.position.remaining) - {seat}) > 1:
        return _("The others finish this game, and then the best score among them wins.")
    return ""


def _match_winners(match: Match, game_winners: Sequence[int]) -> tuple[int, ...] | None:
    return scoring.after_game(
        match.wins, match.first_to, game_winners, match.departed_seats
    ).winners


def _leaves_only_bots(game: Game, seat: int) -> bool:
    others = [game.seat(number) for number in game.position.remaining if number != seat]
    return len(others) > 1 and all(other.bot for other in others)
