"""What each part of the site does about the moments in `games.signals`."""

from games.receivers import accounts, notices, records, reviews, social

__all__ = ["accounts", "notices", "records", "reviews", "social"]
