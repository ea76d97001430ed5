from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from games import changes
from games.models import transactions

pytestmark = pytest.mark.django_db(transaction=True)

GAME = SimpleNamespace(public_id="a" * 16, version=7)


@pytest.fixture
def heard(monkeypatch):
    heard = []
    monkeypatch.setattr(changes, "listeners", [lambda change: heard.append(change[:2])])
    return heard


def test_a_change_is_announced_only_once_it_is_committed(heard):
    with transactions.writing():
        changes.announce(GAME)
        assert heard == []
    assert heard == [(GAME.public_id, 7)]


def test_a_change_that_is_rolled_back_is_never_announced(heard):
    with transactions.writing():
        changes.announce(GAME)
        transaction.set_rollback(True)
    assert heard == []


def test_an_open_transaction_does_not_queue_behind_writers_that_wait_for_it():
    def write_within_a_transaction():
        with transaction.atomic(), transactions.writing():
            nested = len(connection.savepoint_ids)
        connection.close()
        return nested

    with ThreadPoolExecutor(1) as pool, transactions._sqlite_writer:
        assert pool.submit(write_within_a_transaction).result(timeout=30) == 1
