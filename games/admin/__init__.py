from games.admin import core, notices, social

__all__ = ["core", "notices", "social"]
