"""Reads the named fields of a Parquet file as JSON Lines, a few rows at a time."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any, NamedTuple

import pyarrow
import pyarrow.compute
import pyarrow.parquet
from pyarrow import types

from ._errors import Error, errors_named
from ._files import is_special

BATCH_BYTES = 1 << 20

# A file stores a repeated string once, so its sizes do not say how large a batch of text will be.
TEXT_BATCH_ROWS = 32
COMPACT_BATCH_ROWS = 1 << 16  # for columns that take a few bytes a row in memory too


def is_list(kind: Any) -> bool:
    """A map counts too, as a list of structures with the members key and value."""
    return bool(kind.num_fields == 1 and not types.is_struct(kind))


def storage_of(kind: Any) -> Any:
    return getattr(kind, "storage_type", kind)


class Column(NamedTuple):
    """A column as Parquet stores it: the values at the end of one path through a record."""

    path: tuple[str, ...]  # the names of the structures and of the member; lists have none
    kind: Any  # of the member, which may be a list


def columns_in(kind: Any, path: tuple[str, ...]) -> Iterator[Column]:
    """The stored columns of a field, in the file's order."""
    item = storage_of(kind)
    while is_list(item):
        item = storage_of(item.field(0).type)
    if not item.num_fields:
        yield Column(path, kind)
    for number in range(item.num_fields):
        member = item.field(number)
        yield from columns_in(member.type, (*path, member.name))


def is_text(kind: Any) -> bool:
    """Whether a column's type is a plain one, or a list of a plain one."""
    return not is_list(kind) or not is_list(kind.field(0).type)


def plain_values(array: Any) -> Any:
    """The values of an array that is not nested, as types that JSON has."""
    kind = array.type
    if types.is_dictionary(kind):
        return plain_values(array.dictionary_decode())
    if types.is_float32(kind):  # keeps 0.1 from becoming 0.10000000149
        return array.cast(pyarrow.string()).cast(pyarrow.float64()).to_pylist()
    is_in_json = types.is_string, types.is_float64, types.is_integer, types.is_boolean
    if any(test(kind) for test in is_in_json):
        return array.to_pylist()
    # Python checks that it is UTF-8, since its error shows the bytes.
    options = pyarrow.compute.CastOptions(pyarrow.large_string(), allow_invalid_utf8=True)
    return array.cast(options=options).to_pylist()


def joined(items: list[Any]) -> list[Any] | None:
    """The values of one member in a list of structures. It is missing if none of them has one."""
    lists = (item if isinstance(item, list) else [item] for item in items)
    return [value for values in lists for value in values if value is not None] or None


def values_at(array: Any, path: tuple[str, ...]) -> Any:
    """For each row, the value that a path of members leads to, through any lists on the way."""
    array = getattr(array, "storage", array)
    if types.is_map(array.type):
        array = array.cast(pyarrow.list_(array.type.field(0)))
    if is_list(array.type):
        items = iter(values_at(array.flatten(), path))
        sizes = pyarrow.compute.list_value_length(array).to_pylist()
        lists = [None if size is None else list(islice(items, size)) for size in sizes]
        return [joined(items or []) for items in lists] if path else lists
    if path:
        return values_at(array.flatten()[array.type.get_field_index(path[0])], path[1:])
    return plain_values(array)


class Field:
    """Where a name's values are in a file. Of two fields with one name, the less deep wins."""

    def __init__(self, name: str, flag: str, schema: Any, file: str) -> None:
        columns = [column for field in schema for column in columns_in(field.type, (field.name,))]
        names = [".".join(column.path) for column in columns]
        found = [number for number, own in enumerate(names) if own == name]
        if not found and not any(own.startswith(f"{name}.") for own in names):
            there = ", ".join(own for own, column in zip(names, columns) if is_text(column.kind))
            raise Error(
                f"no record has the field '{name}'; "
                f"give {flag} one of those that there are: {there or 'none'}",
                file,
            )
        found.sort(key=lambda number: len(columns[number].path))
        if not found or not is_text(columns[found[0]].kind):
            raise Error(
                f"the field '{name}' is not a string, a number or a list of them; "
                "name a member of a structure as in -f a.b",
                file,
            )
        self.name, self.file, self.number = name, file, found[0]
        self.path, self.kind = columns[self.number]
        if sum(column.path == self.path for column in columns) > 1:
            raise Error(f"two columns are named '{name}'; rename one of them", file)

    def batch_rows(self, group: Any) -> int:
        if types.is_dictionary(self.kind) or types.is_primitive(self.kind):
            return COMPACT_BATCH_ROWS
        stored = max(group.column(self.number).total_uncompressed_size, 1)
        return int(max(1, min(group.num_rows * BATCH_BYTES // stored, TEXT_BATCH_ROWS)))

    def arrays(self, table: Any) -> Iterator[Any]:
        for number in range(table.num_row_groups):
            rows = self.batch_rows(table.metadata.row_group(number))
            for batch in table.reader.iter_batches(rows, [number], [self.number], False):
                array = batch.column(0)
                for start in range(0, len(array), TEXT_BATCH_ROWS):
                    yield array.slice(start, TEXT_BATCH_ROWS)

    def values(self, table: Any) -> Iterator[Any]:
        for array in self.arrays(table):
            try:
                yield from values_at(array, self.path[1:])
            except UnicodeDecodeError as error:
                sample = error.object[max(error.start - 20, 0) : error.start + 20]
                raise Error(
                    f"the field '{self.name}' is not UTF-8, as in "
                    f"'{sample.decode(errors='backslashreplace')}'; if it is text in another "
                    "encoding, convert the column and write the file again",
                    self.file,
                ) from error


@contextlib.contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    if path == "-" or is_special(path):
        raise Error("Parquet is read from its end, so not from a pipe; name a file", path)
    # Python opens the file, so that Arrow takes no name for an address or a data set.
    with errors_named(path, "open", "check the name and the permissions"):
        file = open(path, "rb")  # noqa: SIM115
    with file:
        try:
            yield file
        except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
            cause = " ".join(str(error).split()).rstrip(".")
            raise Error(
                f"cannot read it as Parquet: {cause}; "
                "if it was cut or damaged, fetch it again; plaintext reads other formats",
                path,
            ) from error


def table_in(file: IO[bytes], metadata: Any = None) -> Any:
    return pyarrow.parquet.ParquetFile(
        file,
        metadata=metadata,
        buffer_size=BATCH_BYTES,
        pre_buffer=False,
        page_checksum_verification=True,
    )


def find_fields(table: Any, path: str, flags: dict[str, str]) -> list[Field]:
    if not table.metadata.num_rows:
        return []
    return [Field(name, flag, table.schema_arrow, path) for name, flag in flags.items()]


def check_file(path: str, flags: dict[str, str]) -> None:
    """`flags` has the flag that names each field."""
    with opened(path) as file:
        find_fields(table_in(file), path, flags)


def json_lines(path: str, flags: dict[str, str]) -> Iterator[bytes]:
    with opened(path) as file:
        table = table_in(file)
        fields = find_fields(table, path, flags)
        encode = json.JSONEncoder().encode
        record = "{" + ",".join(encode(name).replace("%", "%%") + ":%s" for name in flags) + "}\n"
        # A reader has one size of batch, so each field gets its own.
        columns = (map(encode, field.values(table_in(file, table.metadata))) for field in fields)
        for row in zip(*columns):
            yield (record % row).encode()
