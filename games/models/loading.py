"""Making an instance from a database row, for the models that every table reads."""

from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.db.models.base import ModelState


class QuickToLoad(models.Model):
    """Like unpickling, reading a row skips `__init__` and its two signals: most of the cost."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        instance, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        vars(instance).update(zip(field_names, values, strict=True), _state=state)
        return instance
