"""Each read, write, allocation and close fails in turn: a clean failure, or the right result."""

import os
from pathlib import Path

import pytest

from harness import BUILD, native_only, run, write
from samples import USES, large_text, lay_out, listing, settled

pytestmark = native_only

WAYS = {
    **USES,
    "vocab-gzip": ["vocab", "text.gz"],
    "vocab-xz": ["vocab", "text.xz"],
    "vocab-spilling": ["vocab", "-S", "256K", "-T", ".", "text"],
    "vocab-extend": ["vocab", "--extend", "vocab.txt", "text"],
    "kmerge-spilling": ["kmerge", "-S", "64K", "-T", ".", "runs", "-"],
    "kmerge-subtract": ["kmerge", "runs", "runs", "--subtract", "counts"],
    "decode-ids": ["decode", "ids"],
    "decode-npz": ["decode", "-T", ".", "--to", "npz", "-"],
    "decode-mtx": ["decode", "-T", ".", "--to", "mtx", "-"],
    "nearest-contexts": ["nearest", "--contexts", "scores", "red"],
}
every_way = pytest.mark.parametrize("words", WAYS.values(), ids=WAYS)


def injecting(kind, call=0):
    return {"LD_PRELOAD": BUILD / "tests/inject.so", "INJECT": kind, "INJECT_AT": call}


def calls_to_try():
    """Each of the first calls, and then ever fewer."""
    call = 0
    while True:
        yield call
        call += 1 + call // 24


@every_way
@pytest.mark.parametrize("kind", ["read", "write", "finish", "allocate", "map", "thread"])
def test_one_failed_call_never_gives_a_wrong_result(words, kind):
    program = words[0]
    stdin = lay_out(large_text(9000))["counts"]
    right = run(*words, stdin=stdin).out
    write("result", "old")
    before, failures = listing(), 0

    for call in calls_to_try():
        flags = ["-j", 2, "-o", "result"]
        result = run(*words, *flags, stdin=stdin, env=injecting(kind, call), status=None)
        found = Path("result").read_bytes()
        if result.status == 0:
            assert found == right or settled(program, found) == settled(program, right), call
            write("result", "old")
        else:
            failures += 1
            assert (result.status, found) == (1, b"old"), f"call {call}: {result.err}"
            assert result.err.splitlines()[-1].startswith(f"{program}: ")
        if not os.path.exists("injected"):
            assert result.status == 0, result.err
            break
        os.remove("injected")
        assert listing() == before

    assert failures or kind in ("map", "thread")  # which small work may not need


@every_way
def test_short_and_interrupted_transfers_change_nothing(words):
    stdin = lay_out(large_text())["counts"]
    found = run(*words, stdin=stdin, env=injecting("short")).out
    assert settled(words[0], found) == settled(words[0], run(*words, stdin=stdin).out)
