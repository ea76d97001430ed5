"""Comparing a database's migrations with this version's, and applying those that it lacks."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.commands import migrate as django_migrate
from django.db import DEFAULT_DB_ALIAS, connections, router, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

logger = logging.getLogger(__name__)

NEWER = (
    "The database was made by a newer version of Treehouse: "
    "upgrade, or restore a backup that this version made."
)


@cache
def known_migrations() -> frozenset[tuple[str, str]]:
    """This version's migrations, with those that a squashed one replaces."""
    loader = MigrationLoader(None)
    replaced = {key for squashed in loader.replacements.values() for key in squashed.replaces}
    return frozenset({*loader.disk_migrations, *replaced})


def is_newer(alias: str = DEFAULT_DB_ALIAS) -> bool:
    applied = MigrationRecorder(connections[alias]).applied_migrations()
    return not known_migrations().issuperset(applied)


def is_current(alias: str = DEFAULT_DB_ALIAS) -> bool:
    loader = MigrationLoader(connections[alias])
    return set(loader.graph.nodes) <= set(loader.applied_migrations) and not is_newer(alias)


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    """Apply all pending migrations or none, so that after a failure the old version still runs."""
    if is_newer(alias):
        raise CommandError(NEWER)
    connection = connections[alias]
    applied = MigrationRecorder(connection).applied_migrations()
    pending = len(known_migrations().difference(applied))
    is_upgrade = bool(applied and pending)
    command = _MigrateInOneTransaction(steps_to_log=pending if is_upgrade else 0)
    # SQLite can switch its foreign keys off only outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic(alias), _routed(alias):
        with connection.execute_wrapper(_skip_foreign_key_check):
            call_command(command, database=alias, interactive=False, verbosity=0)
        if pending:
            connection.check_constraints()
    if is_upgrade:
        logger.info("The database is upgraded.")


def _skip_foreign_key_check(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
    """On SQLite, Django reads every row after each migration. One check at the end is enough."""
    return execute("SELECT 1 WHERE 0" if sql == "PRAGMA foreign_key_check" else sql, *args)


class _RouteAll:
    def __init__(self, alias: str) -> None:
        self.alias = alias

    def db_for_read(self, model: object, **hints: object) -> str:
        return self.alias

    db_for_write = db_for_read


@contextmanager
def _routed(alias: str) -> Iterator[None]:
    """While a backup is migrated, a data migration must query it and not the live database."""
    router.routers.insert(0, _RouteAll(alias))
    try:
        yield
    finally:
        router.routers.pop(0)


class _MigrateInOneTransaction(django_migrate.Command):
    def __init__(self, steps_to_log: int) -> None:
        super().__init__()
        self.step, self.steps_to_log = 0, steps_to_log

    def handle(self, *args: Any, **options: Any) -> None:
        self.connection = connections[options["database"]]
        super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action == "apply_start" and self.steps_to_log:
            self.step += 1
            logger.info("Upgrading the database: step %s of %s.", self.step, self.steps_to_log)
        # PostgreSQL refuses to alter a table whose changed rows still await their deferred foreign
        # key checks ("pending trigger events"). So run those checks after each migration.
        if action == "apply_success" and self.connection.vendor == "postgresql":
            self.connection.check_constraints()
