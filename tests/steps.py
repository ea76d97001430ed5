"""Measuring a database's work without a clock."""

import pytest
from django.db import connection


def database_steps(act):
    """How many instructions SQLite runs during `act`."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts its steps.")
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        act()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)
