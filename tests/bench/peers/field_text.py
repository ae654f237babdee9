#!/usr/bin/env python3
"""field_text.py json|csv|pyarrow|duckdb FILE: writes the field `text` a line a record, on one core.

pyarrow and DuckDB leave line breaks in the text, which spares them work.
"""

import csv
import json
import sys
from collections.abc import Iterable


def write_lines(texts: Iterable[str]) -> None:
    with open(sys.stdout.fileno(), "w", encoding="utf-8") as out:
        out.writelines(text.replace("\n", " ") + "\n" for text in texts)


def with_json(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        write_lines(json.loads(line)["text"] for line in file)


def with_csv(path: str) -> None:
    with open(path, encoding="utf-8", newline="") as file:
        rows = csv.reader(file)
        column = next(rows).index("text")
        write_lines(row[column] for row in rows)


def write_column(column) -> None:
    """For an Arrow array of strings that starts its buffer."""
    _, offsets, data = column.buffers()
    sys.stdout.buffer.write(data[: memoryview(offsets).cast("i")[len(column)]])


def with_pyarrow(path: str) -> None:
    import pyarrow
    from pyarrow.json import ParseOptions, ReadOptions, read_json

    only_text = ParseOptions(pyarrow.schema([("text", pyarrow.string())]), False, "ignore")
    for column in read_json(path, ReadOptions(use_threads=False), only_text)["text"].chunks:
        write_column(column)


def with_duckdb(path: str) -> None:
    import duckdb

    query = "SELECT text FROM read_ndjson(?, columns = {text: 'VARCHAR'})"
    result = duckdb.connect(config={"threads": 1}).execute(query, [path])
    for batch in result.to_arrow_reader(2048):
        write_column(batch["text"])


if __name__ == "__main__":
    globals()[f"with_{sys.argv[1]}"](sys.argv[2])
