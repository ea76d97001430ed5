from games.web.models import limits, tokens

__all__ = ["limits", "tokens"]
