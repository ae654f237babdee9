"""Text as people have it gives the result of a clean file, or a message with the cure."""

import gzip
import io
import lzma
import os
import random
import struct
import tarfile
import zipfile
import zlib
from collections import Counter

import pytest

from harness import (
    BUILD,
    INSTRUMENTED,
    cells,
    counts,
    fails,
    ids,
    native_only,
    need,
    run,
    sh,
    write,
)

BLOCK = 256 << 10
MARK = b"\xef\xbb\xbf"
COMPRESSORS = ["gzip", "zstd", "xz", "bzip2"]
CLEAN = "red fox\nblue jay\n"
CLEAN_CELLS = {("red", "fox"): 1, ("fox", "red"): 1, ("blue", "jay"): 1, ("jay", "blue"): 1}


def packed(compressor, data):
    need(compressor)
    return run(compressor, "-1c", stdin=data).out


def word_counts(result):
    return {word: int(n) for word, n in (line.split(b" ") for line in result.out.splitlines())}


def read(data):
    """What vocab makes of some bytes, and its warnings. File and pipe must agree."""
    from_file, from_pipe = run("vocab", "-j3", write("in", data)), run("vocab", stdin=data)
    assert from_file.out == from_pipe.out
    assert from_file.err.replace(": in:", ": standard input:") == from_pipe.err
    return word_counts(from_file), from_file.err


def lines_of(seed, count):
    draw = random.Random(seed)
    words = [f"w{n}" for n in range(200)]
    return "".join(
        " ".join(draw.choices(words, k=draw.randint(1, 30))) + "\n" for _ in range(count)
    )


FORMS = {
    "cr": b"red fox\rblue jay\r",
    "crlf": b"red fox\r\nblue jay\r\n",
    "cr-crlf": b"red fox\r\r\nblue jay\r\r\n",
    "no-last-line-end": b"red fox\nblue jay",
    "other-spaces": b" red\t\v fox \f\n\n\tblue\fjay\n",
    "marks": MARK + b"red " + MARK * 2 + b"fox\n" + MARK + b"\n" + MARK + b"blue jay\n",
    **{
        name: ("\ufeff" + CLEAN).encode(name)
        for name in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    },
    "joined-utf-16": "red fox\r\n".encode("utf-16") + "blue jay\r\n".encode("utf-16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_counts_as_the_clean_text(form):
    assert read(FORMS[form]) == (dict.fromkeys(CLEAN.encode().split(), 1), "")
    assert cells(counts(FORMS[form], "-w", 1)) == CLEAN_CELLS


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        ((MARK + b"red fox\n") * 2, {b"red": 2, b"fox": 2}),
        (b"red" + MARK + b"fox\n", {b"red" + MARK + b"fox": 1}),
        (b"red a\vb fox\n", {b"red": 1, b"a": 1, b"b": 1, b"fox": 1}),
        (b"red <unk> fox\n", {b"red": 1, b"<unk>": 1, b"fox": 1}),
        (b"7 007 7.0 NA nan\n", {b"7": 1, b"007": 1, b"7.0": 1, b"NA": 1, b"nan": 1}),
        (b"x" * 999, {b"x" * 999: 1}),
        (MARK * 100_000 + b"x" * 999, {b"x" * 999: 1}),
        (MARK, {}),
        (b"\xff\xfe", {}),
        (b"", {}),
    ],
    ids=range(10),
)
def test_words_are_taken_as_they_are(data, wanted):
    assert read(data) == (wanted, "")


@pytest.mark.parametrize("word", [b"BZh", b"BZh9", b"PK", b"%PDF", b"PAR1", b"{", b'{"a"}', b"7z"])
def test_a_format_is_known_by_its_whole_signature(word):
    assert read(word + b" is text, and so is the rest\n")[0][word] == 1


def test_wide_characters_survive_the_borders_of_reads():
    text = "\U0001f98a ё 狐\n" * 40_000
    wanted = {word.encode(): 40_000 for word in "\U0001f98aё狐"}
    assert read(text.encode("utf-16")) == (wanted, "")


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (CLEAN.encode("utf-16")[:-1], "ends inside a character"),
        ("red".encode("utf-16") + b"\x00\xd8a\x00", "byte 9 is not valid UTF-16LE"),
    ],
)
def test_broken_utf_16_is_a_failure(data, saying):
    fails("vocab", stdin=data, saying=saying)


# Warnings


def only_warning(err, *saying):
    assert err.count("\n") == 1 and "warning" in err
    assert all(words in err for words in saying), err


def test_nul_separates_and_warns():
    words, err = read(b"red \0 fox\n")
    assert words == {b"red": 1, b"fox": 1}
    only_warning(err, "byte 5 is NUL")
    assert read(b"red\0fox\0")[0] == words


def test_unicode_spaces_stay_in_words_and_warn():
    text = "red\u00a0fox \u3000 jay\n"
    words, err = read(text.encode())
    assert words == {word.encode(): 1 for word in ("red\u00a0fox", "\u3000", "jay")}
    only_warning(err, "red\u00a0fox", "tokenize")
    assert run("decode", stdin=ids(text)).text == text


def test_bytes_that_are_not_utf_8_are_kept_and_warn():
    words, err = read(b"un caf\xe9 tr\xe8s\n")
    assert words == {b"un": 1, b"caf\xe9": 1, b"tr\xe8s": 1}
    only_warning(err, r"caf\xe9", "UTF-8", "iconv")


def test_decomposed_accents_are_kept_and_warn():
    words, err = read("café cafe\u0301\n")
    assert words == {"café".encode(): 1, "cafe\u0301".encode(): 1}
    only_warning(err, "cafe\u0301", "NFD", "tokenize")
    assert read("i\u0307 \u1eb9\u0301 q\u0301\n")[1] == ""  # NFC leaves these as they are


@pytest.mark.parametrize(
    ("content", "form"),
    [
        (MARK + b'{"id": 1, "text": "red fox"}\n' * 2, "jsonl"),
        (b'id,text\n1,"red fox"\n', "csv"),
        (b'"id";"body"\r\n1;red\r\n', "csv"),
        (b"id\ttext\n1\tred\n", "tsv"),
        (b"# text = red\n1\tred\t_\t_\t_\t_\t0\troot\t_\t_\n", "conllu"),
        (b'<doc id="1">\n<s>\nred\tJJ\n', "vertical"),
    ],
)
def test_a_file_of_records_gets_a_warning_that_names_plaintext(content, form):
    only_warning(read(content)[1], f"plaintext --from {form}")
    assert "plaintext" in run("encode", "-V", write("list", "red"), "in").err
    assert "plaintext" in run("tokenize", "in").err


@pytest.mark.parametrize(("name", "form"), [("in.CSV", "csv"), ("in.ndjson.gz", "jsonl")])
def test_records_are_known_by_their_name_too(name, form):
    only_warning(run("vocab", write(name, "A title\n")).err, f"plaintext --from {form}")


@pytest.mark.parametrize(
    "text",
    ["red, fox\njay, owl\n", "red\tfox\njay\towl\n", "<s> red </s>\nfox\n", "1,000\n2,000\n"],
)
def test_text_that_only_resembles_records_gets_none(text):
    assert read(text.encode())[1] == ""


@pytest.mark.parametrize(
    "article",
    [
        '<doc id="7" title="Tea">\nTea is hot.\n</doc>\n',
        '<doc id="7" url="u" title="Tea">\r\n\r\nTea is hot.\r\n</doc>\r\n',
        '<doc id="6" title="T">\n\n</doc>\n<doc id="7" title="Tea">\nTea\nis hot.\n</doc>\n',
        '<?xml version="1.0"?>\n<text>\n<p>Tea is <hi>hot</hi>.</p>\n</text>\n',
        "<DOC>\n<TEXT>\nTea is hot.\n</TEXT>\n</DOC>\n",
    ],
)
def test_the_advice_for_prose_in_tags_works(article):
    err = run("tokenize", write("in", article)).err
    only_warning(err, "would count as words")
    cured = sh(f"{err.split(' with ')[-1].strip()} < in | tokenize")
    assert (cured.text.split(), cured.err) == (["tea", "is", "hot"], "")


PROSE = {
    "English": 'It was late, and Mr. Lee left the U.S. with $1,024.50. "Stay," we said. He went.',
    "French": "Il est tard, dit-il. Restez ! Non, je pars. Pourquoi ?",
    "Russian": "Было поздно, и он ушёл. Мы остались, но ненадолго.",
    "Chinese": "天晚了，他走了。我们留下，但是不久。",
    "Hindi": "देर हो गई थी, वह चला गया। हम रुके रहे।",
    "no commas": "The cat slept. The dog ran away. It was late.",
}


@pytest.mark.parametrize("language", PROSE)
def test_raw_prose_gets_a_warning_and_tokenized_prose_none(language):
    text = f"{PROSE[language]}\n"
    only_warning(read(text.encode())[1], "raw prose", "tokenize")
    assert "raw prose" in run("encode", "-V", write("list", "red"), "in").err
    tokenized = run("tokenize", stdin=f"snake_case MAX_SIZE {text}" * 20)
    assert tokenized.err == read(tokenized.out)[1] == run("tokenize", stdin=tokenized.out).err == ""


@pytest.mark.parametrize(
    "text",
    [
        "Mr. Lee , of Acme Corp. , left the U.S. at 5 p.m. with $ 1,024.50 .\n",
        "`` Stay , '' said Mrs. Lee , etc. ; he did n't .\n",
        "mrs. lee , prof. wu and gov. ito of calif. met .\n",
        "天 晚 了 ， 他 走 了 。\n",
        "It/PRP rained/VBD ,/, so/IN we/PRP left/VBD ./.\n",
    ],
)
def test_text_that_another_program_tokenized_gets_no_warning(text):
    assert read(text.encode() * 20)[1] == ""


@pytest.mark.parametrize(
    "text",
    [
        "dogs_NOUN run_VERB ._PUNCT\n",
        "The/DT dog/NN ,/, its|PRP$ day/NN ./.\n",
        "The/at jury/nn said/vbd so/rb ./.\n" * 3,
        "我们/r 学习/v 语言/n 。/w\n" * 3,
    ],
)
def test_tagged_text_gets_a_warning_from_tokenize(text):
    only_warning(run("tokenize", stdin=text).err, "tagged", "--tokenized")


@pytest.mark.parametrize(
    "text",
    ["MAX_SIZE MIN_SIZE I/O\n", "usr/lib/X11 a.org/en\n", "Run it at 5 km/h and/or use my_API.\n"],
)
def test_text_that_only_resembles_tagged_text_gets_none(text):
    assert run("tokenize", stdin=text * 20).err == ""


def test_long_tokens_are_never_merged_or_cut():
    text = f"red {'x' * 1200}a {'x' * 1200}b {'狐' * 400} fox\n"
    words, err = read(text.encode())
    assert words == {b"red": 1, b"fox": 1}
    only_warning(err, "3 tokens over 999 bytes", "xxx")
    vocab = f"red\nfox\n{'x' * 999}\n{'狐' * 333}\n"
    assert run("decode", stdin=ids(text, "--oov", "gap", vocab=vocab)).text == (
        "red <gap> <gap> <gap> fox\n"
    )


@pytest.mark.parametrize("length", [BLOCK - 4, BLOCK + 10, 3 * BLOCK + 500])
def test_a_token_of_several_blocks_is_counted_once(length):
    words, err = read(b"red " + "狐".encode() * (length // 3) + b" fox")
    assert words == {b"red": 1, b"fox": 1}
    only_warning(err, "1 token over")


def test_each_warning_comes_once_from_many_files_and_threads():
    names = [write(f"{n}", b'{"a": 1} caf\xe9 a\xc2\xa0b \0\n' * 20_000) for n in range(4)]
    assert run("vocab", "-j4", *names).err.count("warning") == 4
    assert run("vocab", "-q", *names).err == ""


def test_a_late_oddity_is_found():
    only_warning(run("vocab", stdin="é ".encode() * BLOCK + b"z\xe9").err, r"z\xe9")


# Refusals


def archive(kind):
    out = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(out, "w") as file:
            file.writestr("a.txt", CLEAN)
    else:
        with tarfile.open(fileobj=out, mode="w", format=kind) as file:
            file.add(write("a.txt", CLEAN))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "saying"),
    [
        (lambda: b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (lambda: b"PAR1\x15\x04\x15\x10", "with cooc-parquet"),
        (lambda: archive("zip"), "zip"),
        (lambda: archive(tarfile.GNU_FORMAT), "tar"),
        (lambda: packed("gzip", archive(tarfile.PAX_FORMAT)), "tar"),
        (lambda: packed("gzip", packed("gzip", CLEAN)), "compressed twice"),
        (lambda: ids(CLEAN), "cooc stream"),
    ],
)
def test_what_is_not_text_is_refused_by_name(make, saying):
    data = make()
    fails("vocab", write("in", data), saying=["in: ", saying])
    fails("vocab", stdin=data, saying=["standard input: ", saying])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("text", [CLEAN, "рыжая лиса\n", "我们都在这里学习语言\n"], ids=range(3))
def test_wide_text_without_a_mark_gets_a_warning(text, encoding):
    assert "if this is UTF-16" in read(text.encode(encoding))[1]


@pytest.mark.parametrize(
    "start", [b"7z\xbc\xaf\x27\x1c\0\4", b"SQLite format 3\0", b"\x7fELF\2\1\0"]
)
def test_other_binary_files_get_a_warning(start):
    assert "another binary file" in read(start + b" red")[1]


# Compression


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_compressed_text_is_read_to_its_last_member(compressor):
    data = packed(compressor, "red fox\nblue") + packed(compressor, " jay\n")
    assert read(data) == read(CLEAN)
    assert cells(counts(data, "-w", 1)) == CLEAN_CELLS
    assert sh(f"vocab < {write('in', data)}").out == run("vocab", stdin=CLEAN).out
    assert read(packed(compressor, "")) == ({}, "")
    assert read(packed(compressor, CLEAN.encode("utf-16"))) == read(CLEAN)


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_cut_or_damaged_compressed_text_is_a_failure(compressor):
    data = packed(compressor, lines_of(1, 2000))
    half = len(data) // 2
    damaged = data[:half] + bytes([data[half] ^ 1]) + data[half + 1 :]
    for bad in (data[:half], data[:-1], damaged, data + b"plain text\n" * 20_000):
        for result in (
            fails("vocab", write("bad", bad), saying=["bad: ", compressor]),
            fails("vocab", stdin=bad, saying=compressor),
        ):
            assert result.out == b"" and result.err.count("\n") == 1


@native_only
@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_no_other_program_or_its_settings_play_a_part(compressor):
    write("in", packed(compressor, CLEAN))
    env = {"PATH": os.getcwd(), "XZ_DEFAULTS": "--memlimit=1", "BZIP2": "-v"}
    assert run(BUILD / "bin/vocab", "in", env=env) == run("vocab", stdin=CLEAN)


@pytest.mark.parametrize("kind", range(16))
def test_zstd_may_open_with_a_skippable_frame(kind):
    skipped = struct.pack("<II", 0x184D2A50 + kind, 3) + b"fox"
    assert read(skipped + packed("zstd", CLEAN)) == read(CLEAN)


@pytest.mark.parametrize("preset", [0, 6])
def test_lzma_is_read(preset):
    data = lzma.compress(CLEAN.encode(), lzma.FORMAT_ALONE, preset=preset)
    assert read(data) == read(CLEAN)
    fails("vocab", stdin=data[:-3], saying="cut or damaged")


def test_xz_may_have_padding_between_its_streams():
    assert read(packed("xz", "red fox\n") + bytes(8) + packed("xz", "blue jay\n")) == read(CLEAN)


def test_a_gzip_header_may_lie_across_two_reads():
    # The first read takes 1,024 bytes. This header has every optional field.
    header = b"\x1f\x8b\x08\x1e" + bytes(6) + b"\2\0xxname\0comment\0"
    header += struct.pack("<H", zlib.crc32(header) & 0xFFFF)
    second = header + gzip.compress(CLEAN.encode())[10:]
    for before in range(len(second) + 10):
        first = gzip.compress(b" " * (1024 + 8 - 23 - before), compresslevel=0)
        assert read(first + second) == (dict.fromkeys(CLEAN.encode().split(), 1), ""), before


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_there_may_be_empty_members_and_zeros_at_the_end(compressor):
    empty = packed(compressor, "")
    data = empty + packed(compressor, CLEAN) + empty + bytes(100_000)
    assert read(data) == read(CLEAN)
    if compressor != "xz":
        fails("vocab", stdin=data + packed(compressor, CLEAN), saying="other data after its end")


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_compressed_text_cut_at_any_length_is_a_failure(compressor):
    data = packed(compressor, "red fox\n")
    signature = {"gzip": 2, "zstd": 4, "xz": 6, "bzip2": 10}[compressor]
    for size in range(1, len(data), 7 if INSTRUMENTED else 1):
        fails("vocab", stdin=data + data[:size], saying="cut or damaged")
        if size >= signature:
            fails("vocab", stdin=data[:size], saying="cut or damaged")


def test_zstd_with_a_long_window_is_read():
    need("zstd")
    assert read(run("zstd", "--long=31", stdin=CLEAN).out) == read(CLEAN)


def test_files_read_at_once_keep_their_documents_whole():
    texts = [lines_of(n, 20_000) + "w1 w2 " * 100_000 + f"w{n}" for n in range(4)]
    names = [write(f"{n}.gz", packed("gzip", text)) for n, text in enumerate(texts)]
    names[1] = write("plain", texts[1])
    run("vocab", "-j4", "-o", "vocab.txt", *names)
    documents = run("decode", stdin=run("encode", "-j4", *names).out).lines
    assert Counter(documents) == Counter("\n".join(texts).split("\n"))


def test_later_inputs_are_read_while_an_earlier_one_waits():
    write("big", "fox\n" * 4 * BLOCK)
    result = sh("mkfifo one two; vocab -j2 one two & cat big > two; echo red > one; wait $!")
    assert result.text == f"fox {4 * BLOCK}\nred 1\n"


def test_short_compressed_files_keep_their_order():
    names = [write(f"{n}.gz", packed("gzip", f"w{n}\n")) for n in range(3)]
    run("vocab", "-o", "vocab.txt", *names)
    assert run("decode", stdin=run("encode", "-j3", *names).out).text == "w0\nw1\nw2\n"


def test_compressed_text_that_trickles_in_is_read_whole():
    write("part.gz", packed("gzip", "red fox\n" * 9000))
    result = sh("for _ in {1..30}; do cat part.gz; sleep 0.005; done | vocab")
    assert result.text == "fox 270000\nred 270000\n"


# Many inputs


@pytest.mark.parametrize("program", ["vocab", "encode", "tokenize"])
def test_a_second_list_of_files_is_not_passed_over(program):
    lists = ["--files-from", write("one", ""), "--files-from", write("two", "")]
    fails(program, *lists, status=2, saying="--files-from may be given only once")


def test_the_end_of_a_file_ends_a_document():
    names = [write("a", "red fox"), write("b", ""), write("c", packed("gzip", "blue jay")), "-"]
    write("vocab.txt", "red\nfox\nblue\njay\n")
    result = run("encode", "-j1", *names, stdin="red")
    assert run("decode", stdin=result.out).text == "red fox\nblue jay\nred\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n\n", "\0"])
def test_files_from_names_further_inputs(ending):
    names = [write(name, "red\n") for name in ("a", " b c ", "é")]
    listed = "\ufeff" + ending.join(names[1:])
    assert run("vocab", "a", "--files-from", write("list", listed), stdin="fox").text == "red 3\n"
    assert run("vocab", "--files-from", "-", stdin=listed + ending).text == "red 2\n"


def test_an_empty_list_is_an_empty_corpus():
    assert run("vocab", "--files-from", write("list", ""), stdin="red").text == ""


@native_only
def test_many_files_need_few_descriptors():
    small, large = packed("gzip", "red\n"), "fox " * BLOCK
    contents = ["jay\n"] * 1000 + [small] * 100 + [large] * 10
    random.Random(1).shuffle(contents)
    write("list", "\n".join(write(f"{n}", content) for n, content in enumerate(contents)))
    write("small.gz", small)
    result = sh("ulimit -n 16; cat small.gz | vocab -j16 --files-from list - -o out; cat out")
    assert result.text == f"fox {10 * BLOCK}\njay 1000\nred 101\n"


@pytest.mark.parametrize(("bad", "saying"), [("folder", "directory"), ("absent", "No such file")])
def test_a_bad_operand_fails_before_any_reading(bad, saying):
    os.mkdir("folder")
    os.mkfifo("never-written")
    fails("vocab", "never-written", bad, saying=[bad, saying])


def test_standard_input_is_read_once_from_where_it_stands():
    write("in", "title\n" + "red fox\n" * BLOCK)
    assert sh("{ read -r _; vocab - -; cat; } < in").text == f"fox {BLOCK}\nred {BLOCK}\n"
    assert run("vocab", "-", "-", stdin="red\n").text == "red 1\n"


def test_pipes_and_files_of_no_stated_size_are_operands():
    need("gzip")
    assert sh("vocab <(echo red) <(echo red | gzip) /dev/null").text == "red 2\n"
    assert run("vocab", "/proc/sys/kernel/ostype").text == "Linux 1\n"
