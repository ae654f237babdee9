"""The DuckDB peer, vocabulary included: with_duckdb.py TEXT MIN_COUNT WINDOW > records

Keeps each document as a list of ids, pairs it with its own shifted copies, and groups one triangle.
"""

import os
import sys

import duckdb
import numpy as np

TOKENS = """
    CREATE TABLE tokens AS
    SELECT document, generate_subscripts(words, 1) AS place, unnest(words) AS word
    FROM (
        SELECT row_number() OVER () AS document, string_split(line, ' ') AS words
        FROM read_csv($path, columns = {'line': 'VARCHAR'}, delim = '\t', quote = '', escape = '',
                      header = false, auto_detect = false)
    )
"""

CELLS = """
    WITH vocabulary AS (
        SELECT word, (row_number() OVER (ORDER BY count(*) DESC, word))::INTEGER AS id
        FROM tokens GROUP BY word HAVING count(*) >= $min_count
    ), documents AS (
        SELECT list(id ORDER BY place) AS ids
        FROM tokens JOIN vocabulary USING (word) GROUP BY document
    ), pairs AS (
        SELECT unnest(ids[1 : len(ids) - distance]) AS a, unnest(ids[1 + distance :]) AS b
        FROM documents, range(1, $window + 1) AS distances(distance) WHERE len(ids) > distance
    ), triangle AS MATERIALIZED (
        SELECT least(a, b) AS low, greatest(a, b) AS high, count(*) AS n FROM pairs GROUP BY ALL
    )
    SELECT low, high, if(low = high, 2 * n, n) AS n FROM triangle
    UNION ALL SELECT high, low, n FROM triangle WHERE low < high
    ORDER BY 1, 2
"""


def main(path: str, min_count: int, window: int) -> None:
    database = duckdb.connect(config={"threads": len(os.sched_getaffinity(0))})
    database.execute("SET enable_progress_bar = false")
    database.execute(TOKENS, {"path": path})
    cells = database.execute(CELLS, {"min_count": min_count, "window": window}).fetchnumpy()
    sys.stdout.buffer.write(np.rec.fromarrays(list(cells.values()), formats="<i4,<i4,<f8").data)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
