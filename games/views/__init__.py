"""The pages. A view translates HTTP, and leaves all else to `play` and the presenters."""
