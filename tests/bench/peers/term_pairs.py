#!/usr/bin/env python3
"""term_pairs.py TERMS NUMBERS LENGTH: counts the sequences that hold each pair of terms, on every
core, with Rust's aho-corasick and SciPy. Prints the number of cells and their sum."""

import itertools
import multiprocessing
import os
import sys
from pathlib import Path

import numpy
from ahocorasick_rs import BytesAhoCorasick
from scipy import sparse

CHUNK_SEQUENCES = 256

terms_path, numbers_path, length = sys.argv[1], sys.argv[2], int(sys.argv[3])
lines = Path(terms_path).read_text().splitlines()
matcher = BytesAhoCorasick([numpy.array(line.split(), "<u2").tobytes() for line in lines])
numbers = numpy.memmap(numbers_path, "<u2", "r")
cores = len(os.sched_getaffinity(0))


def terms_by_sequence(start: int) -> sparse.csr_matrix:
    chunk = numbers[start : start + CHUNK_SEQUENCES * length].tobytes()
    matches = itertools.chain.from_iterable(matcher.find_matches_as_indexes(chunk, True))
    term, first, end = numpy.fromiter(matches, numpy.int32).reshape(-1, 3).T
    sequence = first // (2 * length)
    is_whole = (first % 2 == 0) & (sequence == (end - 1) // (2 * length))
    places = sequence[is_whole], term[is_whole]
    return sparse.csr_matrix((is_whole[is_whole], places), (CHUNK_SEQUENCES, len(lines)))


def size_of_rows(first: int) -> tuple[int, int]:
    product = sequences_by_term[first::cores] @ held
    return product.nnz, int(product.data.sum(dtype=numpy.int64))


if __name__ == "__main__":
    forking = multiprocessing.get_context("fork")
    with forking.Pool(cores) as pool:
        chunks = pool.map(terms_by_sequence, range(0, len(numbers), CHUNK_SEQUENCES * length))
    held = sparse.vstack(chunks, "csr", numpy.int32)
    sequences_by_term = held.T.tocsr()
    with forking.Pool(cores) as pool:
        cells, total = map(sum, zip(*pool.map(size_of_rows, range(cores))))
    print(f"cells\t{cells}\ntotal\t{total}")
