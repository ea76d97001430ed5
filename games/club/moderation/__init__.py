"""Keeping the site civil: reports, and what staff can do about them."""
