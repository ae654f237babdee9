"""Reads the frequencies and the full sums of a stream, as cooc(5) describes them."""

import io
import runpy
from collections import Counter
from typing import NamedTuple

from harness import ROOT, need_module


class Totals(NamedTuple):
    """The lists map positions to their numbers above 0. Sums are in the stream's own units."""

    tokens: int
    frequencies: dict
    context_frequencies: dict
    full_total: int
    full_rows: dict
    full_columns: dict


def totals(stream):
    """Those of all its runs are added up."""
    need_module("numpy")
    reader = runpy.run_path(str(ROOT / "docs/read_cooc.py"))
    numbers, lists = Counter(), {tag: Counter() for tag in (b"rfrq", b"cfrq", b"rful", b"cful")}
    for tag, count, _, payload in reader["frames"](io.BytesIO(stream)):
        if tag in (b"size", b"full"):
            numbers[tag] += int.from_bytes(payload, "little")
        elif tag in lists:
            source, place = io.BytesIO(payload), -1
            for gap, low, high in zip(*(reader["packed_list"](source, count) for _ in range(3))):
                place += int(gap) + 1
                lists[tag][place] += int(high) << 64 | int(low)
    rows, contexts, full_rows, full_columns = map(dict, lists.values())
    return Totals(numbers[b"size"], rows, contexts, numbers[b"full"], full_rows, full_columns)
