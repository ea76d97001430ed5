"""Play now: the queue that finds an opponent. docs/play.md is its manual."""
