"""Each read, write, allocation and close fails in turn: a clean failure, or the right result."""

import os
from pathlib import Path

import pytest

from harness import BUILD, native_only, need, run, sh, write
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
    "pairs-boolean": ["pairs", "--device", "cpu", "--boolean", "3", "ids"],
    "decode-ids": ["decode", "ids"],
    "decode-npz": ["decode", "-T", ".", "--to", "npz", "-"],
    "decode-mtx": ["decode", "-T", ".", "--to", "mtx", "-"],
    "nearest-contexts": ["nearest", "--contexts", "scores", "red"],
    "nearest-piped": ["nearest", "-T", ".", "-", "red"],
    "nearest-vectors": ["nearest", "vectors", "red"],
    "decode-vectors": ["decode", "vectors"],
    "tally-vectors": ["tally", "--from", "word2vec", "word2vec"],
    "evaluate-rows": ["evaluate", "scores", "ratings"],
}
TOKENS = 15_000  # few, but enough for vocab to spill
THREAD_TOKENS = 150_000  # a stream of one frame is read without a thread
KINDS = ["read", "write", "finish", "allocate", "map", "thread"]

# The ways that make no call of a kind, on a sample of this size.
NEVER = {
    "map": ["decode", "decode-ids", "decode-vectors", "plaintext"],
    "thread": [
        "coherence",
        "collocates",
        "decode-vectors",
        "nearest",
        "nearest-contexts",
        "nearest-vectors",
    ],
}
FAULTS = [(way, kind) for way in WAYS for kind in KINDS if way not in NEVER.get(kind, [])]

# OpenBLAS brings in Fortran's run-time library, which ends the process if it cannot start.
FORTRAN_FAILURES = "Allocating cleared memory failed", "Memory allocation failed"


def injecting(kind, call=0):
    return {"LD_PRELOAD": BUILD / "tests/inject.so", "INJECT": kind, "INJECT_AT": call}


def calls_to_try():
    """Each of the first calls, and then ever fewer."""
    call = 0
    while True:
        yield call
        call += 1 + call // 24


@pytest.mark.parametrize(("way", "kind"), FAULTS)
def test_one_failed_call_never_gives_a_wrong_result(way, kind):
    words = WAYS[way]
    program = words[0]
    stdin = lay_out(large_text(THREAD_TOKENS if kind == "thread" else TOKENS))["counts"]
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
        elif any(words in result.err for words in FORTRAN_FAILURES):
            assert found == b"old"
        else:
            failures += 1
            assert (result.status, found) == (1, b"old"), f"call {call}: {result.err}"
            assert result.err.splitlines()[-1].startswith(f"{program}: ")
        if not os.path.exists("injected"):
            assert call > 0, "no call was made to fail: is inject.so there, or is this for NEVER?"
            assert result.status == 0, result.err
            break
        os.remove("injected")
        assert listing() == before

    assert failures


@pytest.mark.parametrize("words", WAYS.values(), ids=WAYS)
def test_short_and_interrupted_transfers_change_nothing(words):
    stdin = lay_out(large_text())["counts"]
    found = run(*words, stdin=stdin, env=injecting("short")).out
    marks = {"shortened-read", "shortened-write", "interrupted-read", "interrupted-write"}
    assert marks <= set(listing())
    assert settled(words[0], found) == settled(words[0], run(*words, stdin=stdin).out)


@pytest.mark.parametrize("way", [way for way, words in WAYS.items() if "-T" in words])
def test_the_ways_that_name_a_temporary_folder_write_there(way):
    stdin = lay_out(large_text(TOKENS))["counts"]
    script = f"ulimit -f 0; {' '.join(WAYS[way])}"
    assert "temporary file" in sh(script, stdin=stdin, status=1).err


def test_pv_may_stand_between_any_two_stages():
    # pv splices, so it holds on to the very pages that a stage hands to its pipe.
    need("pv")
    write("text", large_text(150_000) * 4)
    run("vocab", "-o", "vocab.txt", "text")
    programs = ["encode", "pairs --device cpu -S 1G -w 9", "kmerge -S 1G", "pmi", "decode"]
    direct = sh(" | ".join(["cat text", *(f"{words} -j 2" for words in programs), "cksum"])).out

    preload = " ".join(f"{name}='{value}'" for name, value in injecting("splice").items())
    stages = ["cat text", *(f"{preload} {words} -j 2" for words in programs), "cksum"]
    assert sh(" | pv -q | pv -q | ".join(stages), env={"COOC_SEGMENT": 200_000}).out == direct
    assert {f"spliced-{words.split()[0]}" for words in programs} <= set(listing())
