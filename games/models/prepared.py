"""Precompiled queries for the table page, where building the SQL costs more than running it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.sql.compiler import SQLCompiler
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)


class Prepared(Generic[M]):
    """A queryset of one model, compiled on first use and then run with other parameters.

    `build(*samples)` makes it. The samples must be all of its parameters, in the SQL's order.
    """

    def __init__(self, build: Callable[..., QuerySet[M, Any]], *samples: int | str) -> None:
        self._build, self._samples = build, samples

    def __call__(self, *parameters: int | str) -> list[M]:
        model, fields, annotations = self._shape
        found = []
        for row in self.rows(*parameters):
            instance = model.from_db(DEFAULT_DB_ALIAS, fields, row[: len(fields)])
            vars(instance).update(zip(annotations, row[len(fields) :], strict=True))
            found.append(instance)
        return found

    def first(self, *parameters: int | str) -> M | None:
        return next(iter(self(*parameters)), None)

    def rows(self, *parameters: int | str) -> Iterable[Sequence[Any]]:
        compiler, sql, converters = self._compiled
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, parameters)
            return compiler.apply_converters(cursor.fetchall(), converters)

    @cached_property
    def _compiled(self) -> tuple[SQLCompiler, str, Any]:
        compiler = self._build(*self._samples).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if tuple(parameters) != self._samples:
            raise ValueError(f"{sql} takes {parameters}, not {self._samples}")
        return compiler, sql, compiler.get_converters([column for column, *_ in compiler.select])

    @cached_property
    def _shape(self) -> tuple[type[M], list[str], list[str]]:
        """The model, and the names of a row's columns: its fields, and then any annotations."""
        rows = self._build(*self._samples)
        fields = [field.attname for field in rows.model._meta.concrete_fields]
        return rows.model, fields, list(rows.query.annotation_select)
