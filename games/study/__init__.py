"""The solver's findings, worked out for the review, the analysis board, hints and profiles."""
