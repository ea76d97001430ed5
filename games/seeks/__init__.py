"""Play now: the queue that finds an opponent. docs/queue.md is its manual."""
