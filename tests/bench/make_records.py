#!/usr/bin/env python3
"""make_records.py jsonl|csv < GCIDE: writes a dictionary's entries as records like a web corpus's.

A record's text is about 2 KB of paragraphs, with a line break after each.
"""

import csv
import json
import re
import sys
from collections.abc import Iterator

RECORD_CHARACTERS = 2000


def texts(prose: str) -> Iterator[str]:
    text = ""
    for paragraph in re.split(r"\n\s*\n", prose):
        text += " ".join(paragraph.split()).replace("'s ", "’s ") + "\n"
        if len(text) >= RECORD_CHARACTERS:
            yield text[:-1]
            text = ""


def records(prose: str) -> Iterator[dict[str, object]]:
    for number, text in enumerate(texts(prose)):
        url = f"https://example.org/{number}"
        yield {"id": number, "text": text, "url": url, "timestamp": "2019-04-25T12:57:54Z"}


def main() -> None:
    prose = sys.stdin.buffer.read().decode(errors="ignore")
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="") as out:
        if sys.argv[1] == "csv":
            writer = csv.DictWriter(out, ["id", "text", "url", "timestamp"])
            writer.writeheader()
            writer.writerows(records(prose))
        else:
            out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in records(prose))


if __name__ == "__main__":
    main()
