"""A daily result as text to send. It says how many tries were needed, and nothing of the moves."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.puzzles.daily import TRIES
from games.puzzles.models import DailyResult


def share_text(result: DailyResult, streak: int) -> str:
    squares = "🟥" * (len(result.tries) - result.solved) + "🟩" * result.solved
    score = f"{len(result.tries) if result.solved else '–'}/{TRIES}"
    lines = [
        _("Treehouse puzzle, %(date)s") % {"date": date_format(result.day, "j E Y")},
        f"{squares.ljust(TRIES, '⬜')} {score}",
    ]
    if result.on_time and streak > 1:
        text = ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
        lines[1] += " · " + text % {"count": streak}
    return "\n".join(lines)
