"""Accounts: django-allauth, fitted to this site. docs/players.md describes them."""
