"""A few cells among very many words: the results are right, and memory follows the job."""

import random
from collections import Counter

from harness import cells, counts


def test_short_and_long_rows_come_out_in_order():
    """The words lie on both sides of each border in the bitmaps that sort a row."""
    draw = random.Random(1)
    size = 600_000
    borders = [n for step in (64, 64**2, 64**3) for n in range(step - 4, step + 2)]
    used = [0, size - 1, *borders, *draw.sample(range(size), 300)]
    lines = [draw.choices(used, range(len(used), 0, -1), k=2) for _ in range(3000)]
    lines += [[0, other] for other in used]
    expected = Counter(cell for a, b in lines for cell in ((a, b), (b, a)))
    text = "".join(f"{a} {b}\n" for a, b in lines)
    found = cells(counts(text, vocab="".join(f"{n}\n" for n in range(size))))
    assert list(found.items()) == [((str(a), str(b)), n) for (a, b), n in sorted(expected.items())]
