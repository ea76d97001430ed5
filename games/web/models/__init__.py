from games.web.models import limits, receipts, tokens

__all__ = ["limits", "receipts", "tokens"]
