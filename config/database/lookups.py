"""Reading and writing one row, where that is done very often.

The ORM takes longer to compile such a query than the database takes to run it.
"""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.models import Field, Model, Value
from django.db.models.sql.compiler import SQLCompiler
from django.http import Http404

from config.database.bulk import insert_sql, update_sql

KEYS_A_QUERY = 900  # under the limit that older SQLite puts on a statement's parameters
M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """`get_object_or_404` by a unique field, compiled once."""

    def __init__(self, model: type[M], field: str, *, for_update: bool = False) -> None:
        self._model, self._for_update = model, for_update
        self._fields = model._meta.concrete_fields
        self._names = [each.attname for each in self._fields]
        self._field = self._fields[self._names.index(field)]

    def __call__(self, value: object) -> M:
        sql, compiler, converters = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(sql, [self._field.get_db_prep_value(value, connection)])
            rows = cursor.fetchall()
        for values in compiler.apply_converters(rows, converters):
            return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)
        raise Http404

    @cached_property
    def _compiled(self) -> tuple[str, SQLCompiler, Any]:
        found = self._model._default_manager.filter(**{self._field.name: Value("any")}).order_by()
        query = (found.select_for_update() if self._for_update else found).query
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _ = compiler.as_sql()
        return sql, compiler, compiler.get_converters([column for column, *_ in compiler.select])


class Saver(Generic[M]):
    """`save`, compiled once. It sends no signal, and the model's key must be automatic."""

    def __init__(self, model: type[M], never_changed: tuple[str, ...]) -> None:
        self._model, self._key = model, model._meta.pk.column
        self._inserted = [field for field in model._meta.concrete_fields if not field.primary_key]
        # SQLite rewrites the index of every column that is set, even to the same value.
        self._updated = [field for field in self._inserted if field.name not in never_changed]

    def __call__(self, row: M) -> None:
        connection = connections[DEFAULT_DB_ALIAS]

        def values_of(fields: "list[Field[Any, Any]]") -> list[Any]:
            return [
                each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields
            ]

        with connection.cursor() as cursor:
            if row.pk is not None:
                cursor.execute(self._update, [*values_of(self._updated), row.pk])
                if not cursor.rowcount:
                    raise DatabaseError("The row has been deleted.")
            elif connection.vendor == "sqlite":
                cursor.execute(self._insert, values_of(self._inserted))
                row.pk = cursor.lastrowid
            else:
                cursor.execute(f'{self._insert} RETURNING "{self._key}"', values_of(self._inserted))
                (row.pk,) = cursor.fetchone()
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS

    @cached_property
    def _insert(self) -> str:
        return insert_sql(self._model, [field.name for field in self._inserted])

    @cached_property
    def _update(self) -> str:
        return update_sql(self._model, [field.name for field in self._updated])
