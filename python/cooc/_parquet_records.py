"""Reads the named fields of a Parquet file as JSON Lines, a few rows at a time."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from typing import Any

import pyarrow
import pyarrow.compute
import pyarrow.parquet
from pyarrow import types

from ._errors import Error
from ._files import errors_named, is_special

BATCH_BYTES = 1 << 20
MOST_BATCH_ROWS = 1024  # a column of repeated values is much larger than its stored size


def fields_in(members: Any, prefix: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The path and type of each column of a schema, and of each member of its structures."""
    for member in members:
        yield (*prefix, member.name), member.type
        if types.is_struct(member.type):
            yield from fields_in(member.type, (*prefix, member.name))


def is_list(kind: Any) -> bool:
    return bool(types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind))


def casts_for(kind: Any) -> list[Any] | None:
    """The types through which a column becomes one that JSON has; None if it is not text."""
    if types.is_dictionary(kind):
        return casts_for(kind.value_type)
    if is_list(kind):
        casts = None if is_list(kind.value_type) else casts_for(kind.value_type)
        return casts and [pyarrow.large_list(item) for item in casts]
    if types.is_nested(kind):
        return None
    if types.is_float32(kind):
        return [pyarrow.string(), pyarrow.float64()]  # keeps 0.1 from becoming 0.10000000149
    if types.is_float64(kind) or types.is_integer(kind) or types.is_boolean(kind):
        return [kind]
    return [pyarrow.large_string()]


class Field:
    """Where a name's values are in a file. Of two fields with one name, the less deep wins."""

    def __init__(self, name: str, flag: str, schema: Any, file: str) -> None:
        fields = list(fields_in(schema))
        found = [(path, kind) for path, kind in fields if ".".join(path) == name]
        if not found:
            there = ", ".join(".".join(path) for path, kind in fields if casts_for(kind)) or "none"
            raise Error(
                f"{file}: no record has the field '{name}'; "
                f"give {flag} one of those that there are: {there}"
            )
        self.path, kind = min(found, key=lambda field: len(field[0]))
        self.casts = casts_for(kind) or []
        if not self.casts:
            raise Error(
                f"{file}: the field '{name}' is not a string, a number or a list of them; "
                "name a member of a structure as in -f a.b"
            )

    def values(self, batch: Any) -> Any:
        column = batch.column(self.path[0])
        for member in self.path[1:]:
            column = pyarrow.compute.struct_field(column, [column.type.get_field_index(member)])
        for kind in self.casts:
            column = column.cast(kind)
        return column.to_pylist()


@contextlib.contextmanager
def opened(path: str) -> Iterator[Any]:
    if path == "-" or is_special(path):
        raise Error(f"{path}: Parquet is read from its end, so not from a pipe; name a file")
    # Python opens the file, so that Arrow takes no name for an address or a data set.
    with errors_named(path, "open", "check the name and the permissions"):
        file = open(path, "rb")  # noqa: SIM115
    with file:
        try:
            yield pyarrow.parquet.ParquetFile(
                file, buffer_size=BATCH_BYTES, pre_buffer=False, page_checksum_verification=True
            )
        except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
            cause = " ".join(str(error).split()).rstrip(".")
            raise Error(
                f"{path}: cannot read it as Parquet: {cause}; "
                "if it was cut or damaged, fetch it again; plaintext reads other formats"
            ) from error


def find_fields(table: Any, path: str, flags: dict[str, str]) -> list[Field]:
    if not table.metadata.num_rows:
        return []
    return [Field(name, flag, table.schema_arrow, path) for name, flag in flags.items()]


def check_file(path: str, flags: dict[str, str]) -> None:
    """`flags` has the flag that names each field."""
    with opened(path) as table:
        find_fields(table, path, flags)


def batches(table: Any, columns: list[str]) -> Iterator[Any]:
    for number in range(table.num_row_groups):
        group = table.metadata.row_group(number)
        rows = group.num_rows * BATCH_BYTES // max(group.total_byte_size, 1)
        size = max(1, min(rows, MOST_BATCH_ROWS))
        yield from table.iter_batches(size, [number], columns, use_threads=False)


def json_lines(path: str, flags: dict[str, str]) -> Iterator[bytes]:
    with opened(path) as table:
        fields = find_fields(table, path, flags)
        if not fields:
            return
        for batch in batches(table, list(flags)):
            rows = zip(*(field.values(batch) for field in fields))
            yield "".join(json.dumps(dict(zip(flags, row))) + "\n" for row in rows).encode()
