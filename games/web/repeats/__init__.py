"""A POST that arrives twice acts once, and both get the first answer. See docs/server.md."""

from games.web.repeats.forms import handles_repeats, is_marked

__all__ = ["handles_repeats", "is_marked"]
