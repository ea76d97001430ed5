"""Treehouse itself: the rules, the games, and the pages that show them."""
