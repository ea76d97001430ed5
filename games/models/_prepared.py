"""Queries that are compiled once, for the nine reads that moves and tables make.

Building their SQL costs Django several times as much as running it. Other code reaches them through
`Game`, `Player` and `standing_after`, and uses ordinary querysets for everything else.
"""

from collections.abc import Callable, Iterator, Sequence
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, Model, QuerySet
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)


class _Placeholder(Expression):
    """A named parameter in the SQL."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: object, connection: object) -> tuple[str, list[Any]]:
        return f"%({self.name})s", []


class Prepared(Generic[M]):
    """A queryset of whole rows of one model, compiled at its first use.

    `build` is called once, with a placeholder for each of its arguments. Every value in the query
    must be one of those. Any other, such as `timezone.now()`, would be frozen, so it is refused.
    """

    def __init__(self, build: Callable[..., QuerySet[M, Any]]) -> None:
        self._build, self._arguments = build, list(signature(build).parameters)

    def __call__(self, *values: int | str) -> list[M]:
        model, annotations = self._queryset.model, self._queryset.query.annotation_select
        fields = [field.attname for field in model._meta.concrete_fields]
        found = []
        for row in self.rows(*values):
            instance = model.from_db(DEFAULT_DB_ALIAS, fields, row[: len(fields)])
            vars(instance).update(zip(annotations, row[len(fields) :], strict=True))
            found.append(instance)
        return found

    def first(self, *values: int | str) -> M | None:
        return next(iter(self(*values)), None)

    def rows(self, *values: int | str) -> Iterator[Sequence[Any]]:
        sql, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, dict(zip(self._arguments, values, strict=True)))
            stored, database = cursor.fetchall(), cursor.db
        for row in map(list, stored):
            for index, (functions, column) in converters.items():
                for convert in functions if row[index] is not None else ():
                    row[index] = convert(row[index], column, database)
            yield row

    @cached_property
    def _queryset(self) -> QuerySet[M, Any]:
        return self._build(*map(_Placeholder, self._arguments))

    @cached_property
    def _compiled(self) -> tuple[str, dict[int, Any]]:
        """The SQL, and the functions that turn each column's stored value into Python's."""
        compiler = self._queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, constants = compiler.as_sql()
        if constants:
            raise ValueError(f"A prepared query would freeze {constants}. Pass them as arguments.")
        return sql, compiler.get_converters([column for column, *_ in compiler.select])
