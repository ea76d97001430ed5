"""Showing the owner whose rate of best moves is beyond belief: see docs/club.md."""
