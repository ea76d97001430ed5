"""How well a finished two-player match was played. Both functions may raise `StillSolving`."""

from statistics import fmean

from games.play.contests import Contest
from games.review import accuracy
from games.study import skill
from games.study.verdict import Scorecard


def of_match(contest: Contest) -> tuple[float, float] | None:
    """For the API: each seat's mean skill over the games."""
    if not _was_played(contest):
        return None
    first = fmean(play.skill for play in skill.of_seat(1, contest.games))
    return first, 1 - first


def scorecards(contest: Contest) -> list[Scorecard]:
    """For the page: each seat's accuracy over all its moves, and all its luck."""
    cards = []
    for seat in contest.present_game.seats if _was_played(contest) else ():
        total = skill.Play(*map(sum, zip(*skill.of_seat(seat.number, contest.games), strict=True)))
        cards.append(Scorecard(seat, accuracy(total.error, total.stake), total.luck))
    return cards


def _was_played(contest: Contest) -> bool:
    game = contest.game
    if not (contest.finished and game.started_at) or game.players != 2:
        return False
    return not all(skill.was_given_up_at_once(each) for each in contest.games if each.winners)
