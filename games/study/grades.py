"""How good a move was, in a word."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games.review import MISTAKE, TIE, Turn


class Grade(TextChoices):
    FORCED = "forced", _("No choice mattered")
    BEST = "best", _("Best move")
    GOOD = "good", _("Nearly the best move")
    MISTAKE = "mistake", _("A mistake")


def grade(turn: Turn) -> Grade | None:
    """None for leaving the game."""
    if turn.entry.move is None:
        return None
    if turn.stake <= TIE:
        return Grade.FORCED
    if turn.error <= TIE:
        return Grade.BEST
    return Grade.GOOD if turn.error < MISTAKE else Grade.MISTAKE
