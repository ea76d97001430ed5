"""A match's result with the dice taken out."""

from statistics import fmean

from games.play.contests import Contest
from games.study import skill


def of_match(contest: Contest) -> tuple[float, float] | None:
    """Each seat's mean over the games of a finished two-player match. May raise `StillSolving`.

    None if no game was really played.
    """
    game = contest.game
    if not (contest.finished and game.started_at) or game.players != 2:
        return None
    if all(skill.was_given_up_at_once(each) for each in contest.games if each.winners):
        return None
    first = fmean(skill.of_first_seat(contest.games))
    return first, 1 - first
