"""Copying a whole database into another, of the same kind or not."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model
from django.db.utils import ConnectionHandler

from treehouse_site.settings import services

BATCH = 2000
# Every site has players or accounts before it has anything else worth keeping.
FIRST_DATA = ("games.Player", settings.AUTH_USER_MODEL)


def exists() -> bool:
    # Connecting to SQLite would make the file.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return "games_game" in connection.introspection.table_names()


def size() -> int:
    """In bytes."""
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).stat().st_size
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def holds_data() -> bool:
    return exists() and any(apps.get_model(name)._base_manager.exists() for name in FIRST_DATA)


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """Open a SQLite file beside the site's own database, and yield its alias."""
    alias = "backup"
    config = {DEFAULT_DB_ALIAS: services.database("", file)}
    connections.settings[alias] = connections.configure_settings(config)[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


@contextmanager
def as_default(file: Path) -> Iterator[None]:
    """Let a SQLite file stand in for the site's database, so that any code can work on it."""
    own = connections[DEFAULT_DB_ALIAS]
    stand_in = ConnectionHandler({DEFAULT_DB_ALIAS: services.database("", file)})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = stand_in
    try:
        yield
    finally:
        stand_in.close()
        connections[DEFAULT_DB_ALIAS] = own


def copy_rows(source: str, target: str) -> None:
    """Replace the target's rows, all or none, with those of one moment of the source."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    operations, tables = connections[target].ops, [model._meta.db_table for model in models]
    with (
        transaction.atomic(source),
        transaction.atomic(target),
        connections[source].cursor() as reader,
        connections[target].cursor() as writer,
    ):
        if connections[source].vendor == "postgresql":
            reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        operations.execute_sql_flush(operations.sql_flush(no_style(), tables))
        # Foreign keys are checked at the commit, so the order does not matter.
        for model in models:
            _copy_table(model, source, target)
        for statement in operations.sequence_reset_sql(no_style(), models):
            writer.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Plain INSERTs, as the ORM's would stamp `auto_now` fields afresh."""
    database = connections[target]
    fields, quote = model._meta.local_concrete_fields, database.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(model._meta.db_table),
        ", ".join(quote(str(field.column)) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    stored = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
