"""Precompiled queries for the busiest pages, where building the SQL costs more than running it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model, QuerySet
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)

# A sample id that no query has as a constant.
AN_ID = 1_000_001


class _Compiled(NamedTuple):
    connection: BaseDatabaseWrapper
    sql: str
    parameters: dict[str, Any]
    converters: Any

    def converted(self, stored: Sequence[Any]) -> list[Any]:
        """Like Django's `apply_converters`, but it skips nulls: a game has many."""
        row = list(stored)
        for index, (converters, column) in self.converters.items():
            if row[index] is not None:
                for convert in converters:
                    row[index] = convert(row[index], column, self.connection)
        return row


class Prepared(Generic[M]):
    """A queryset of one model, compiled on first use and then run with other arguments.

    `build(*samples)` makes it. Wherever the SQL has a sample, it gets that argument instead. So the
    samples must differ from each other, and from every constant in the query.
    """

    def __init__(self, build: Callable[..., QuerySet[M, Any]], *samples: int | str) -> None:
        self._build, self._samples = build, samples

    def __call__(self, *arguments: int | str) -> list[M]:
        model, fields, annotations = self._shape
        found = []
        for row in self.rows(*arguments):
            instance = model.from_db(DEFAULT_DB_ALIAS, fields, row[: len(fields)])
            vars(instance).update(zip(annotations, row[len(fields) :], strict=True))
            found.append(instance)
        return found

    def first(self, *arguments: int | str) -> M | None:
        return next(iter(self(*arguments)), None)

    def rows(self, *arguments: int | str) -> Iterable[Sequence[Any]]:
        query, given = self._compiled, dict(zip(self._samples, arguments, strict=True))
        parameters = {name: given.get(it, it) for name, it in query.parameters.items()}
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(query.sql, parameters)
            return map(query.converted, cursor.fetchall())

    @cached_property
    def _compiled(self) -> _Compiled:
        compiler = self._build(*self._samples).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if not set(self._samples) <= set(parameters):
            raise ValueError(f"{sql} takes {parameters}, which lack some of {self._samples}")
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return _Compiled(compiler.connection, *named_parameters(sql, parameters), converters)

    @cached_property
    def _shape(self) -> tuple[type[M], list[str], list[str]]:
        """The model, and the names of a row's columns: its fields, and then any annotations."""
        rows = self._build(*self._samples)
        every = rows.model._meta.concrete_fields
        chosen: Collection[object] = rows.query.get_select_mask() or every
        fields = [field.attname for field in every if field in chosen]
        return rows.model, fields, list(rows.query.annotation_select)


def named_parameters(sql: str, values: Sequence[Any]) -> tuple[str, dict[str, Any]]:
    """Django's SQLite backend spends longer rewriting `%s` than a short query takes to run."""
    distinct = list(dict.fromkeys(map(repr, values)))
    names = [f"p{distinct.index(repr(value))}" for value in values]
    marks = tuple(f"%({name})s" for name in names)
    return sql.replace("%%", "%%%%") % marks, dict(zip(names, values, strict=True))


def prepared_for_ids(
    build: Callable[[Sequence[int]], QuerySet[M]],
) -> Callable[[Collection[int]], list[M]]:
    """For a query with `IN (ids)`, whose SQL depends on how many there are."""

    @lru_cache(maxsize=128)
    def for_count(count: int) -> Prepared[M]:
        return Prepared(lambda *ids: build(ids), *range(AN_ID, AN_ID + count))

    return lambda ids: for_count(len(ids))(*ids) if ids else []


def insert_row(instance: Model) -> None:
    """Like `save()` for a new row, but it sends no signal and does not learn the row's id."""
    sql, fields = _insert_statement(type(instance))
    _execute(sql, instance, fields)


def insert_learning_id(instance: Model) -> None:
    """Like `insert_row`, but the instance then stands for its row."""
    sql, fields = _insert_statement(type(instance))
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # Before 3.35 it has no RETURNING.
            cursor.execute(sql, _values(instance, fields))
            instance.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", _values(instance, fields))
            [instance.pk] = cursor.fetchone()
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def update_row(instance: Model, names: Iterable[str]) -> None:
    """Like `save(update_fields=names)`, but it sends no signal."""
    if names := tuple(names):
        sql, fields = _update_statement(type(instance), names)
        _execute(sql, instance, fields)


Statement = tuple[str, list["Field[Any, Any]"]]


@lru_cache(maxsize=256)
def _insert_statement(model: type[Model]) -> Statement:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns, marks = ", ".join(quote(f.column) for f in fields), ", ".join(map(_mark, fields))
    return f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({marks})", fields


@lru_cache(maxsize=256)
def _update_statement(model: type[Model], names: tuple[str, ...]) -> Statement:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    by_name = {field.attname: field for field in meta.concrete_fields}
    fields = [*(by_name[name] for name in names), meta.pk]
    *changes, where = (f"{quote(field.column)} = {_mark(field)}" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(changes)} WHERE {where}", fields


def _mark(field: "Field[Any, Any]") -> str:
    return f"%({field.attname})s"


def _execute(sql: str, instance: Model, fields: Iterable["Field[Any, Any]"]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _values(instance, fields))


def _values(instance: Model, fields: Iterable["Field[Any, Any]"]) -> dict[str, Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return {f.attname: f.get_db_prep_save(getattr(instance, f.attname), connection) for f in fields}
