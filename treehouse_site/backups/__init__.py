"""Backing a site up, and restoring it.

A backup is a zip file of the site's keys and a SQLite copy of its database, whichever database
the site runs on. So the same two commands also move a site between SQLite and PostgreSQL.
"""
