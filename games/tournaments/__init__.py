"""Club nights and leagues. docs/tournaments.md is the manual."""
