from games.social.models import chat, mutes, ratings

__all__ = ["chat", "mutes", "ratings"]
