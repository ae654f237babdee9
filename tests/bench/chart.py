#!/usr/bin/env python3
"""Draws times from the benchmark's table as an SVG bar chart, on standard output."""

import argparse
import csv
import sys
from html import escape

from inputs import sizes

TITLE = "Time to count {:g} million synthetic tokens at a window of 10 (shorter is better)"
LABELS = {
    "peers/w10": "cooc, --device auto",
    "peers/cpu": "cooc, --device cpu",
    "peers/torch": "PyTorch unique, GPU",
    "peers/thrust": "plain Thrust, GPU",
    "peers/duckdb": "DuckDB, with vocabulary",
    "peers/numpy": "NumPy, with vocabulary",
    "peers/glove-w10": "GloVe cooccur",
}
WIDTH, MARGIN, LABEL_WIDTH, LONGEST_BAR, ROW_HEIGHT, TOP = 760, 16, 190, 490, 28, 44
OURS, THEIRS = "#0b62a4", "#9aa3ab"


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def draw(title: str, bars: list[tuple[float, str]], footnote: str) -> str:
    height = TOP + ROW_HEIGHT * len(bars) + 32
    slowest = max(seconds for seconds, _ in bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="13" fill="#1f2328">',
        f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
        text(MARGIN, 26, title, 'font-size="15" font-weight="bold"'),
    ]
    for row, (seconds, label) in enumerate(sorted(bars)):
        y, length = TOP + ROW_HEIGHT * row, max(1, LONGEST_BAR * seconds / slowest)
        colour = OURS if label.startswith("cooc") else THEIRS
        parts += [
            text(LABEL_WIDTH - 8, y + 15, label, 'text-anchor="end"'),
            f'<rect x="{LABEL_WIDTH}" y="{y}" width="{length:.1f}" height="20" fill="{colour}"/>',
            text(LABEL_WIDTH + length + 6, y + 15, f"{float(f'{seconds:.3g}'):g} s"),
        ]
    parts += [text(MARGIN, height - 12, footnote, 'font-size="11" fill="#59636e"'), "</svg>"]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=argparse.FileType(), help="of a job's rows, the last counts")
    parser.add_argument("bars", nargs="*", metavar="JOB=LABEL", help="default: the peers at -w 10")
    parser.add_argument("--title", help="the default suits the default bars")
    arguments = parser.parse_intermixed_args()
    labels = dict(bar.partition("=")[::2] for bar in arguments.bars) or LABELS
    table = csv.DictReader(arguments.table, delimiter="\t")
    rows = {row["job"]: row for row in table if row["job"] in labels}
    setups = {(row["hardware"], int(row["main_tokens"])) for row in rows.values()}
    if len(setups) != 1:
        sys.exit(f"chart: the table needs some of {', '.join(labels)}, from one machine and corpus")
    bars = [(float(row["seconds"]), labels[job] or job) for job, row in rows.items()]
    hardware, tokens = setups.pop()
    print(draw(arguments.title or TITLE.format(sizes(tokens)["medium"] / 1e6), bars, hardware))


if __name__ == "__main__":
    main()
