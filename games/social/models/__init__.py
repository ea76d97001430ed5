from games.social.models import chat, mutes, ratings, sightings

__all__ = ["chat", "mutes", "ratings", "sightings"]
