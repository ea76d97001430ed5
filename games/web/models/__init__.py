from games.web.models import claims, limits, receipts, tokens

__all__ = ["claims", "limits", "receipts", "tokens"]
