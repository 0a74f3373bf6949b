"""Writing many rows by one statement, which is made ready before the transaction begins.

`bulk_create` and `bulk_update` spend nearly all their time building SQL, with the lock held.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model


@dataclass(frozen=True)
class BulkWrite:
    sql: str
    values: dict[str, list[Any]]  # of each field, in the order of the statement's parameters

    def __call__(self, **late: list[Any]) -> None:
        """`late` replaces the values of fields, for keys that were not known beforehand."""
        if rows := list(zip(*(self.values | late).values(), strict=True)):
            with connection.cursor() as cursor:
                cursor.executemany(self.sql, rows)


def upsert(
    model: type[Model], rows: Sequence[Model], unique: Sequence[str], *, overwrite: bool = True
) -> BulkWrite:
    """Inserts the rows. One with the same `unique` fields is overwritten, or else left alone."""
    names = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    columns, key = _columns(model, names), _columns(model, unique)
    changes = ", ".join(f"{column} = EXCLUDED.{column}" for column in columns if column not in key)
    sql = (
        f"INSERT INTO {_table(model)} ({', '.join(columns)}) "
        f"VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT ({', '.join(key)}) "
        + (f"DO UPDATE SET {changes}" if overwrite else "DO NOTHING")
    )
    return BulkWrite(sql, _values(model, rows, names))


def update(model: type[Model], rows: Sequence[Model], names: Sequence[str]) -> BulkWrite:
    names = [*names, model._meta.pk.name]
    *changes, key = (f"{column} = %s" for column in _columns(model, names))
    sql = f"UPDATE {_table(model)} SET {', '.join(changes)} WHERE {key}"
    return BulkWrite(sql, _values(model, rows, names))


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _fields(model: type[Model], names: Sequence[str]) -> "list[Field[Any, Any]]":
    return [cast("Field[Any, Any]", model._meta.get_field(name)) for name in names]


def _columns(model: type[Model], names: Sequence[str]) -> list[str]:
    return [connection.ops.quote_name(str(field.column)) for field in _fields(model, names)]


def _values(
    model: type[Model], rows: Sequence[Model], names: Sequence[str]
) -> dict[str, list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return {
        field.name: [field.get_db_prep_save(getattr(row, field.attname), database) for row in rows]
        for field in _fields(model, names)
    }
