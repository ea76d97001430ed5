"""Players among themselves: the lobby, challenges, ratings, chat and blocks."""
