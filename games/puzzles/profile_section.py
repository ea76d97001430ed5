from django.utils import timezone

from games.models import Player
from games.puzzles import daily, rating
from games.registry import profile_sections


@profile_sections.register("puzzles/_profile.html", order=10)
def rating_and_streak(player: Player, own: bool) -> dict[str, object] | None:
    # The player's clock is not known here, so a streak stands until its day is over everywhere.
    today = (timezone.now() + daily.LEAST_OFFSET).date()
    standing, streak = rating.rating_of(player), daily.streak_of(player, today)
    return {"rating": standing, "streak": streak} if standing.tries or streak.longest else None
