"""Moves many rows in one statement, on either database.

Rows travel as one JSON text or come back as one joined text. The drivers handle single rows in Python,
which is several times slower and makes the crawler's event loop wait for the interpreter.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import (
    JSON,
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    Table,
    TableValuedAlias,
    Text,
    and_,
    any_,
    case,
    cast,
    false,
    func,
    literal,
    literal_column,
    select,
    true,
    type_coerce,
)
from sqlalchemy.dialects import postgresql, sqlite

type Insert = postgresql.Insert | sqlite.Insert
type Rows = Select[*tuple[Any, ...]]

INSERTS: dict[str, Callable[[Table], Insert]] = {"postgresql": postgresql.insert, "sqlite": sqlite.insert}
# These two bound the undo pages of `Database.write_in_parts`.
PAIRS_A_STATEMENT = 5_000
ROWS_A_STATEMENT = 20_000


def insert(connection: Connection, table: Table) -> Insert:
    """An INSERT that can say what to do on a conflict."""
    return INSERTS[connection.dialect.name](table)


def numbers(connection: Connection, values: Sequence[int]) -> Select[int]:
    """The values as a one-column query, for IN."""
    if connection.dialect.name == "postgresql":
        return select(func.unnest(_array(values)).label("value"))
    return select(func.json_each(_json(values)).table_valued("value").c.value)


def key_among(connection: Connection, key: ColumnElement[int], values: Sequence[int]) -> ColumnElement[bool]:
    """Match a primary key against very many values, which are looked up in one pass through its index."""
    if connection.dialect.name == "postgresql":
        # Hidden in a subquery, they cannot tempt the planner to read the whole table.
        return key == any_(cast(select(_array(values)).scalar_subquery(), postgresql.ARRAY(BigInteger)))
    return key.in_(numbers(connection, values))


def as_query(
    connection: Connection, table: Table, names: Sequence[str], rows: Sequence[Sequence[Any]]
) -> Rows:
    """The rows as a query with the named columns of `table`."""
    row = _elements(connection, rows).c.value

    def cell(index: int) -> ColumnElement[Any]:
        if connection.dialect.name == "postgresql":
            text: ColumnElement[str] = type_coerce(row, JSON)[index].as_string()
            return text
        return func.json_extract(row, f"$[{index}]")  # by way of text, SQLite can change a number's last bit

    return select(*(cast(cell(index), table.c[name].type).label(name) for index, name in enumerate(names)))


def number_pairs(
    connection: Connection, firsts: Sequence[int], seconds: Sequence[int | None]
) -> Iterator[Rows]:
    """Two columns of whole numbers as a series of queries, at a third of the cost of `as_query`."""
    for start in range(0, len(firsts), PAIRS_A_STATEMENT):
        left, right = firsts[start : start + PAIRS_A_STATEMENT], seconds[start : start + PAIRS_A_STATEMENT]
        if connection.dialect.name == "postgresql":
            pairs = func.unnest(_array(left), _array(right)).table_valued("key", "value").render_derived()
        else:
            members = ",".join(map('"{}":{}'.format, left, _json(right)[1:-1].split(","), strict=True))
            pairs = func.json_each("{" + members + "}").table_valued("key", "value")
        yield select(cast(pairs.c.key, BigInteger), type_coerce(pairs.c.value, BigInteger))


def insert_from(
    connection: Connection, table: Table, names: Sequence[str], rows: Rows, **same: Any
) -> Insert:
    """An INSERT of a query's rows, with the values in `same` added to each."""
    constants = [literal(value, table.c[name].type) for name, value in same.items()]
    # Without a WHERE, SQLite takes a following ON CONFLICT for part of a join.
    return insert(connection, table).from_select([*names, *same], rows.add_columns(*constants).where(true()))


def insert_rows(
    connection: Connection, table: Table, names: Sequence[str], rows: Sequence[Sequence[Any]], **same: Any
) -> Insert:
    return insert_from(connection, table, names, as_query(connection, table, names, rows), **same)


def parts[T](rows: Sequence[T]) -> Iterator[Sequence[T]]:
    """Cut the rows into one part for each statement."""
    return (rows[start : start + ROWS_A_STATEMENT] for start in range(0, len(rows), ROWS_A_STATEMENT))


def add_account_ids(connection: Connection, table: Table, account_ids: Sequence[int], **same: Any) -> None:
    """Add a row for each account that has none yet."""
    for part in parts(account_ids):
        statement = insert_from(connection, table, ["account_id"], numbers(connection, part), **same)
        connection.execute(statement.on_conflict_do_nothing())


def upsert_rows(
    connection: Connection, table: Table, names: Sequence[str], rows: Sequence[Sequence[Any]], **same: Any
) -> None:
    # One order for every writer keeps concurrent ones from deadlocking.
    statement = insert_rows(connection, table, names, sorted(rows, key=lambda row: row[0]), **same)
    _overwrite(connection, statement, [*names, *same])


def upsert(connection: Connection, table: Table, **values: Any) -> None:
    _overwrite(connection, insert(connection, table).values(values), list(values))


def update_rows(
    connection: Connection,
    table: Table,
    names: Sequence[str],
    rows: Sequence[Sequence[Any]],
    *conditions: ColumnElement[bool],
    same: Mapping[str, Any],
) -> int:
    """Update the rows that match by the first name, and count them."""
    if not rows:
        return 0
    key, *changed = names
    source = as_query(connection, table, names, rows).cte().prefix_with("MATERIALIZED")
    # Inside CASE, the conditions cannot lead a planner with stale statistics away from the key.
    wanted = case((and_(true(), *conditions), true()), else_=false())
    statement = table.update().where(table.c[key] == source.c[key], wanted)
    if connection.dialect.name == "sqlite":  # it would scan the table
        statement = statement.where(table.c[key].in_(select(source.c[key])))
    statement = statement.values({name: source.c[name] for name in changed} | dict(same))
    # SQLite's driver gives no row count for a statement that starts with WITH.
    return len(connection.execute(statement.returning(literal_column("1"))).all())


def joined(column: ColumnElement[Any]) -> ColumnElement[str]:
    """An aggregate of whole numbers for `split`. In one query, all such lists have the same order."""
    return func.aggregate_strings(cast(column, Text), ",")


def split(text: str | None) -> list[int]:
    values: list[int] = orjson.loads(f"[{text or ''}]")
    return values


def _overwrite(connection: Connection, statement: Insert, names: Sequence[str]) -> None:
    """Run the INSERT. A row that is already there takes the named columns from it."""
    key = [column.name for column in statement.table.primary_key]
    changes = {name: statement.excluded[name] for name in names if name not in key}
    connection.execute(statement.on_conflict_do_update(index_elements=key, set_=changes))


def _array(values: Sequence[int | None]) -> ColumnElement[Sequence[int]]:
    return cast(literal("{" + _json(values)[1:-1] + "}"), postgresql.ARRAY(BigInteger))


def _elements(connection: Connection, rows: Sequence[Sequence[Any]]) -> TableValuedAlias:
    if connection.dialect.name == "postgresql":
        return func.jsonb_array_elements(cast(literal(_json(rows)), postgresql.JSONB)).table_valued("value")
    return func.json_each(_json(rows)).table_valued("value")


def _json(values: Sequence[Any]) -> str:
    return orjson.dumps(values, default=list).decode()
