"""plaintext and tokenize can mark where each file ends, and no text can pass for such a mark."""

import gzip
import json

import pytest

from harness import fails, run, write

MARK = "\f\n"


def test_plaintext_marks_files_of_every_format():
    files = (
        write("a.jsonl", '{"text": "\\f"}\n{"text": "a\\fb"}'),
        write("empty.jsonl", ""),
        write("b.csv.gz", gzip.compress(b'text\n"\fc"')),
        write("c.vrt", "<s>\nd\fe\n"),
    )
    assert run("plaintext", "--mark-files", *files).text == MARK.join(
        [" \na b\n", "", " c\n", "d_e\n", ""]
    )
    assert run("plaintext", files[0]).text == "\f\na\fb\n"


def test_plaintext_passes_on_marks_between_json_lines_only_when_asked():
    records = '{"text": "a"}\n\f\n{"text": "b"}\n'
    assert run("plaintext", "--mark-files", stdin=records).text == f"a\n{MARK}b\n{MARK}"
    fails("plaintext", stdin=records, saying="line 2")


@pytest.mark.parametrize("flag", ["--lines", "--paragraphs", "--sentences"])
def test_tokenize_marks_its_own_files_and_not_their_page_breaks(flag):
    files = write("a", "One\n\f\ntwo"), write("b", ""), write("c", "Three. " * 200_000)
    texts = [run("tokenize", flag, name).text for name in files]
    assert run("tokenize", flag, "--mark-files", *files).text == MARK.join([*texts, ""])
    assert "\f" not in "".join(texts)


@pytest.mark.parametrize("flag", ["--lines", "--sentences"])
@pytest.mark.parametrize("words", ["Go on. Stop.", "Слово"])
def test_tokenize_keeps_every_mark_wherever_its_blocks_end(flag, words):
    record = run("plaintext", "--mark-files", stdin=json.dumps({"text": words})).text
    expected = run("tokenize", flag, stdin=words).text + MARK
    found = run("tokenize", flag, "--keep-marks", stdin=record * 150_000).text
    assert (found.count(expected), len(found)) == (150_000, 150_000 * len(expected))


def test_marks_cannot_be_kept_in_lines_that_are_joined():
    fails("tokenize", "--keep-marks", "--paragraphs", status=2, saying="a document a line")
