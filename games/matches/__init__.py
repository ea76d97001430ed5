"""A match's page, API, story and skill. `games.play` plays it."""
