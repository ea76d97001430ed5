"""Puzzles: the daily one, the trainer, and a player's own mistakes. See docs/solver.md."""
