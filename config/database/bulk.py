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


def insert(model: type[Model], rows: Sequence[Model]) -> BulkWrite:
    names = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    return BulkWrite(insert_sql(model, names), _values(model, rows, names))


def upsert(
    model: type[Model], rows: Sequence[Model], unique: Sequence[str], *, overwrite: bool = True
) -> BulkWrite:
    """Inserts the rows. One with the same `unique` fields is overwritten, or else left alone."""
    write, key = insert(model, rows), _columns(model, unique)
    others = [column for column in _columns(model, list(write.values)) if column not in key]
    changes = ", ".join(f"{column} = EXCLUDED.{column}" for column in others)
    action = f"DO UPDATE SET {changes}" if overwrite else "DO NOTHING"
    return BulkWrite(f"{write.sql} ON CONFLICT ({', '.join(key)}) {action}", write.values)


def update(model: type[Model], rows: Sequence[Model], names: Sequence[str]) -> BulkWrite:
    return BulkWrite(update_sql(model, names), _values(model, rows, [*names, model._meta.pk.name]))


def insert_sql(model: type[Model], names: Sequence[str]) -> str:
    columns, places = ", ".join(_columns(model, names)), ", ".join(["%s"] * len(names))
    return f"INSERT INTO {_table(model)} ({columns}) VALUES ({places})"


def update_sql(model: type[Model], names: Sequence[str]) -> str:
    """Its last parameter is the row's key."""
    *changes, key = (f"{column} = %s" for column in _columns(model, [*names, model._meta.pk.name]))
    return f"UPDATE {_table(model)} SET {', '.join(changes)} WHERE {key}"


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _fields(model: type[Model], names: Sequence[str]) -> "list[Field[Any, Any]]":
    return [cast("Field[Any, Any]", model._meta.get_field(name)) for name in names]


def _columns(model: type[Model], names: Sequence[str]) -> list[str]:
    quoted = connection.ops.quote_name
    return [quoted(str(field.column)) for field in _fields(model, names)]


def _values(
    model: type[Model], rows: Sequence[Model], names: Sequence[str]
) -> dict[str, list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return {
        field.name: [field.get_db_prep_save(getattr(row, field.attname), database) for row in rows]
        for field in _fields(model, names)
    }
