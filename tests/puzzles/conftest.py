import pytest
from django.core.management.color import no_style
from django.db import connection

from games.models import Player


@pytest.fixture(autouse=True)
def _same_player_ids(request):
    """A player's id seeds their puzzles, so it must not depend on which tests ran before."""
    if used := {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue(used.pop())
        sequence = {"table": Player._meta.db_table, "column": "id"}
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_by_name_sql(no_style(), [sequence]):
                cursor.execute(statement)
