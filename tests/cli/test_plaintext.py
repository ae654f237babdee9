"""plaintext: JSON Lines, tables and treebanks, as they are published and as people save them."""

import gzip
import io
import json
import re
import subprocess
from pathlib import Path

import pytest

from harness import fails, native_only, need, on_terminal, peak_memory, run, sh, started, write

MARK = "\ufeff"
LIMIT = 256 << 20


def plain(content, *args, name="in"):
    """The lines of a clean run."""
    result = run("plaintext", *args, write(name, content))
    assert result.err == ""
    return result.lines


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


# JSON Lines


@pytest.mark.parametrize(
    ("record", "line"),
    [
        (r'{"text":"a\nb\tc"}', "a b c"),
        (r'{"text":"a\r\nb\rc\u0000d\r"}', "a b c d "),
        ('{"text":"a\u2028b"}', "a\u2028b"),
        (r'{"text":"\ud83d\ude00 x \ud83d"}', "\U0001f600 x \ufffd"),
        (r'{"text":"\ude00\ud83d\ud83d\ude00\\ud83d\ud83d\u0041"}', "\ufffd\ufffd😀\\ud83d\ufffdA"),
        (r'{"\ud800":"\udfff","text":"yes"}', "yes"),
        ('{"meta":{"text":"no"},"text":"yes"}', "yes"),
        (r'{"te\u0078t":"yes"}', "yes"),
        ('{"text":"no","text":"yes"}', "yes"),
        ('{"text":1.50e+3 }', "1.50e+3"),
        ('{"text":123456789012345678901234567890}', "123456789012345678901234567890"),
        ('{"text":["a","b\\nc",null,7]}', "a b c 7"),
        ('{"text":[]}', ""),
        ('{"a":NaN,"b":[-Infinity,Infinity,1e999],"text":"yes"}', "yes"),
        (f'{MARK} {{ "text" : "a {MARK}b" }}\t', f"a {MARK}b"),
        ('{"text":"yes","a":' + "[" * 1023 + "]" * 1023 + "}", "yes"),
    ],
    ids=range(16),
)
def test_a_record_gives_its_line_and_the_next_is_not_lost(record, line):
    assert plain(record + '\r\n\r\n \n{"text":"next"}') == [line, "next"]


def test_split_lines_ends_documents_at_line_breaks():
    assert plain(jsonl({"text": "a\nb\tc\r\nd\re"}), "--split-lines") == ["a", "b c", "d", "e"]


def test_fields_are_joined_and_a_dotted_key_wins_over_a_member():
    records = {"a": {"b": "x"}, "t": "1"}, {"a.b": "y", "a": {"b": "no"}, "t": "2"}
    records += ({"a": {"b": "no"}, "a.b": "z", "t": "3"},)
    assert plain(jsonl(*records), "-f", "t", "--field", "a.b") == ["1 x", "2 y", "3 z"]


@pytest.mark.parametrize(
    ("messages", "line"),
    [
        ([{"content": "a"}, {"content": "b"}], "a b"),
        ([{"role": "x"}, {"content": None}, "no", {"content": ["a", 1]}, {"content": []}], "a 1"),
        ([[{"content": "a"}], [], [{"content": "b" * 99}, {"content": "c"}]], f"a {'b' * 99} c"),
        ({"content": "a"}, "a"),
    ],
    ids=range(4),
)
def test_a_name_goes_through_lists(messages, line):
    records = jsonl({"messages": messages, "n": [1, 2]}, {"messages": [{"content": "z"}], "n": 3})
    assert plain(records, "-f", "messages.content", "-f", "n") == [f"{line} 1 2", "z 3"]


def test_the_members_of_a_list_are_listed_and_yield_to_a_nearer_or_later_one():
    fails(
        "plaintext", stdin=jsonl({"m": [{"a": 1, "b": {"c": 1}}], "n": []}), saying="m.a, m.b.c, n"
    )
    content = '{"m.a":"x","m":[{"a":"no"}]}\n{"m":[{"a":"no"}],"m":[{"a":"y"},{"a":"z"}]}'
    assert plain(content, "-f", "m.a") == ["x", "y z"]
    fails("plaintext", "-f", "m.a", stdin='{"m":[{"a":{}},{"a":"x"}]}', saying="not a string")


def test_control_bytes_are_escaped_on_a_terminal_alone():
    records = jsonl({"text": "\x1b]0;X\x07é\x9b"}, {"text": ""}, {"text": "a\nb"})
    shown = on_terminal("plaintext", "--split-lines", stdin=records).text
    assert shown == "\\x1b]0;X\\x07é\\xc2\\x9b\n\na\nb\n"
    assert plain(records)[0] == "\x1b]0;X\x07é\x9b"


def test_where_takes_any_value_of_a_name_and_all_of_the_names():
    rows = [("en", 1, True), ("fr", 1, True), ("de", 1, True), ("en", 2, True), ("en", 1, False)]
    content = jsonl(
        *({"text": n, "m": {"l": a}, "n": b, "ok": c} for n, (a, b, c) in enumerate(rows))
    )
    tests = [f"--where={test}" for test in ("m.l=en", "n=1", "m.l=fr", "ok=true")]
    assert plain(content, *tests) == ["0", "1"]
    assert "keeps nothing" in run("plaintext", "--where", "m.l=EN", "in").err
    fails("plaintext", "--where", "lang=en", "in", saying=["'lang'", "--where", "m.l"])


def test_a_missing_or_null_field_adds_nothing_and_is_counted():
    content = jsonl({"a": "x", "b": "y"}, {"a": None, "b": "y"}, {"b": float("nan")})
    result = run("plaintext", "-f", "a", "-f", "b", write("in", content))
    assert result.lines == ["x y", "y", ""]
    assert "'a' is missing or null 2 times" in result.err
    assert "'b' is missing or null 1 time " in result.err


def test_a_file_without_the_field_is_a_failure_that_lists_the_others():
    good, bad = (
        write("good", jsonl({"text": "a"})),
        write("bad", jsonl({"body": "a", "m": {"n": 1}})),
    )
    fails("plaintext", good, bad, "-o", "out", saying=["bad: ", "'text'", "-f", "body, m.n"])
    assert not Path("out").exists()
    assert plain("\n \n") == plain("") == []


@pytest.mark.parametrize(
    ("record", "saying"),
    [
        ('{"text":"cut sh', "does not end"),
        ('{"text":"a",', "does not end"),
        ('{"text":"a","b":{"c":1}', "not valid JSON"),
        ('{"text":"a"}{"text":"b"}', "more follows"),
        ('{"text":"a","b":[1,,2]}', "not valid JSON"),
        ('{"text":"a","b":tru}', "not valid JSON"),
        ("{'text':'a'}", "not valid JSON"),
        ('{"text":"a\tb"}', "control character"),
        (r'{"text":"a","b":"\q"}', "backslash"),
        (b'{"text":"caf\xe9"}', "--encoding"),
        ('{"text":{"a":"b"}}', "-f a.b"),
        ('{"text":[["a"]]}', "list"),
        ('{"text":"a","b":' + "[" * 1024 + "]" * 1024 + "}", "1024 deep"),
        ('"text"', "--from"),
    ],
    ids=range(14),
)
def test_a_malformed_record_is_named_or_skipped(record, saying):
    record = record if isinstance(record, bytes) else record.encode()
    write("in", b'{"text":"x"}\r\n\n' + record + b'\n{"text":"y"}\n' + record)
    fails("plaintext", "in", saying=["in: line 3: ", saying, "--skip-bad"])
    skipped = run("plaintext", "--skip-bad", "in")
    assert skipped.lines == ["x", "y"]
    assert "2 malformed records" in skipped.err and "line 3" in skipped.err


@pytest.mark.parametrize("flags", [[], ["--skip-bad"]])
@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (json.dumps([{"text": "a"}]), "jq -c '.[]'"),
        ('[\n{"text":"a"},\n{"text":"b"}\n]\n', "jq -c '.[]'"),
        (json.dumps({"text": "a"}, indent=1), "jq -c ."),
        ("id,text\n1,a\n", "--from"),
        ('{"text":"a"}\n'.encode("utf-16le"), "UTF-16"),
    ],
    ids=range(5),
)
def test_a_file_in_another_form_is_a_failure_with_the_cure(content, saying, flags):
    fails("plaintext", *flags, write("in", content), saying=["in: line 1: ", saying])


RECORDS = [{"text": "a"}, {"text": "b"}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "".join(json.dumps(record, indent=2) for record in RECORDS),
        json.dumps({"NAME": RECORDS}),
        json.dumps({"NAME": RECORDS}, indent=2),
    ],
    ids=range(5),
)
def test_the_cures_for_a_json_file_work(content):
    need("jq")
    write("in.json", content)
    for _ in range(2):
        if cure := re.search(r"jq -c (\.|'.*')", run("plaintext", "in.json", status=None).err):
            write("in.json", sh(f"{cure[0]} in.json").out)
    assert run("plaintext", "in.json").lines == ["a", "b"]


def test_an_array_is_known_below_a_block_of_blank_lines():
    fails("plaintext", "--skip-bad", stdin="\n" * 300_000 + '[\n{"text":"a"}\n]', saying="array")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_first_bad_line_is_named_across_blocks_and_threads(pack):
    good = jsonl({"text": "red fox"}) * 100_000
    write("in", pack(f"{good}oops\n{good}again\n".encode()))
    fails("plaintext", "-j3", "in", saying="line 100001: ")


@pytest.mark.parametrize("read_ahead", ["1K", "1M", "1G"])
def test_compressed_shards_keep_their_order(read_ahead):
    shards = [[f"shard {n} record {k}" for k in range(n % 3 * 60_000)] for n in range(7)]
    names = [
        write(f"{n}.gz", gzip.compress("".join(f'{{"text":"{t}"}}\n' for t in texts).encode(), 1))
        for n, texts in enumerate(shards)
    ]
    listed = write("list", "\n".join(names[1:]))
    found = run("plaintext", "-j3", "--read-ahead", read_ahead, names[0], "--files-from", listed)
    assert found.lines == [text for texts in shards for text in texts]


@pytest.mark.parametrize(
    "flags",
    [
        *("-f ''", "--from json5", "-f a " * 65),
        *(f"--where '{test}'" for test in ("a", "=a", "<1", " <1", "!=a", "a<", "a<>1", "a>1,a<3")),
        *(f'--where "{test}"' for test in ("date>='2020-01-01'", "year>=1900 and lang=en")),
    ],
)
def test_wrong_usage(flags):
    assert "--help" in sh(f"plaintext {flags}", status=2).err


# Tables

TABLE = 'id,text\n1,"a, ""b""\nc"\n2,é\n'


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE[:-1],
        *(TABLE.replace(",", sign).replace(f"a{sign} ", "a, ") for sign in ";\t|"),
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        MARK + TABLE.replace("id,text", '"id","Text"'),
        '\n,\n"id","text"\n\n"1","a, ""b""\nc"\n,\n \n"2","é"\n\n',
        'Our "reviews, 2024\n\nsep=,\n' + TABLE,
        'id , text\n1 , "a, ""b""\nc" \n2 , é\n',
        'text,id,\n"a, ""b""\nc",1,\né\n',
        f'id,text\n1,"a, ""b""\nc"\n{MARK}id,text\n2,é\n',
        'text\n"a, ""b""\nc"\né\n',
        TABLE.encode("utf-16"),
        gzip.compress(TABLE.encode()),
    ],
    ids=range(16),
)
def test_each_way_of_saving_a_table_gives_the_same_text(content):
    assert plain(content, name="in.CSV.gz") == ['a, "b" c', "é"]


def test_another_encoding_is_named_or_noticed():
    assert plain(TABLE.encode("cp1252"), "--encoding", "cp1252", name="in.csv")[1] == "é"
    assert "--encoding" in run("plaintext", "in.csv").err


def test_under_a_heading_of_one_cell_nothing_separates():
    assert plain("text\na, b; c\td\n", "--from", "csv") == ["a, b; c d"]


def test_headings_match_in_any_case_and_the_exact_one_wins():
    content = "ТЕКСТ,Lang,lang\nда,x,ru\nнет,ru,x\n"
    assert plain(content, "-f", "текст", "--where", "lang=ru", name="in.csv") == ["да"]
    fails("plaintext", "-f", "LANG", "in.csv", saying=["line 1", "two columns"])


def test_in_tsv_a_quote_that_wraps_no_cell_is_text():
    content = 'id\ttext\n1\t5" of rain\n2\t"hi" she said\n3\t"a\t""b""\nc"\n4\t"open\n5\tx\n'
    assert plain(content, name="in.tsv") == ['5" of rain', '"hi" she said', 'a "b" c', '"open', "x"]


@pytest.mark.parametrize(
    ("row", "saying"),
    [
        ('1,"never closed', "never closed"),
        ('1,"hi" she said', "double those"),
        ('1,a,"b\nc"', "3 cells"),
    ],
)
def test_a_malformed_row_is_named_or_skipped(row, saying):
    write("in.csv", f'id,text\n0,"x\ny"\n{row}\n2,b\n')
    fails("plaintext", "in.csv", saying=["in.csv: line 4: ", saying])
    assert run("plaintext", "--skip-bad", "in.csv").lines == ["x y", "b"]


def test_a_table_without_the_field_lists_its_columns():
    write("in.csv", "A title\nid;body\n1;a, b, c, d\n")
    fails("plaintext", "in.csv", saying=["'text'", "-f", "id, body"])
    fails("plaintext", "-f", "body", "--where", "lang=en", "in.csv", saying=["'lang'", "id, body"])


def test_a_short_row_lacks_its_field():
    result = run("plaintext", write("in.csv", "id,text\n1\n2,b\n"))
    assert result.lines == ["", "b"] and "missing" in result.err


# Treebanks


def token(number, form, lemma="_", upos="X"):
    return f"{number}\t{form}\t{lemma}\t{upos}\t_\t_\t0\troot\t_\t_\n"


CONLLU = "# text = du #\n" + token("1-2", "du") + token(1, "de", "DE", "ADP") + token(2, "le", "LE")
CONLLU += (
    token("2.1", "ghost") + token(3, "#") + "\n\n# alone\n\n" + token(1, "10 000", "dix", "NUM")
)


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ("", ["de le #", "10_000"]),
        ("-f LEMMA -f upos", ["DE_ADP LE_X __X", "dix_NUM"]),
        ("--where upos=ADP --where upos=X", ["de le #", ""]),
    ],
)
@pytest.mark.parametrize("save", [str, lambda text: MARK + text.replace("\n", "\r\n")[:-2]])
def test_a_sentence_of_conllu_is_a_record(flags, lines, save):
    assert plain(save(CONLLU), *flags.split(), name="in.conllu") == lines


def test_a_malformed_sentence_is_named_or_skipped():
    write(
        "in.conllu",
        token(1, "a") + "\n" + token(1, "b") + "2 c _ X\n" + token(3, "d") + "\n" + token(1, "e"),
    )
    fails("plaintext", "in.conllu", saying=["line 4: ", "tabs"])
    assert run("plaintext", "--skip-bad", "in.conllu").lines == ["a", "e"]
    fails("plaintext", "-f", "word", "in.conllu", saying=["'word'", "form, lemma"])


def test_vertical_files_skip_tags_but_not_tokens_that_resemble_them():
    content = (
        '<doc id="1">\n<s>\nI\tPP\ti\n<g/>\n<3\tSYM\t<unknown>\n</s>\n'
        "<s>\n<\tSYM\t<\n\n#\tX\t#\n</doc>\n"
    )
    assert plain(content, name="in.VRT") == ["I <3", "<", "#"]
    assert plain(content, "-f3", "-f2", "--where", "2=PP", name="in.vrt") == ["i_PP", "", ""]
    fails("plaintext", "-f4", "in.vrt", saying=["'4'", "1 to 3"])
    fails("plaintext", "-f", "lemma", "in.vrt", saying=["'lemma'", "numbers"])


@pytest.mark.parametrize("element", ["s", "sentence", "P", "text", "doc", "paragraph", "u"])
@pytest.mark.parametrize(
    "layout",
    [
        "<{0} id='1'>|a|<g/>|b|</{0}>|<{0}>|<name>|c|</name>|d|</{0}>",
        "<{0}>|a|b|<{0} title='x > y'>|c|d",
        "a|b|<{0}/>|c|d",
        '<?xml?>|<corpus><{0} title="x\ty">|a|<!-- <{0}> -->|b|</{0} > <{0}>|c|d|</{0}></corpus>',
    ],
    ids=["closed", "unclosed", "empty", "together"],
)
def test_the_tags_of_sentences_passages_and_texts_end_records(element, layout):
    assert plain(layout.format(element).replace("|", "\n"), name="in.vrt") == ["a b", "c d"]


def test_within_a_sentence_the_tag_of_a_passage_is_markup():
    assert plain("<p>\n<s>\na\n<u>\nb\n</u>\n</s>\nc\n</p>\nd\n", name="in.vrt") == [
        "a b",
        "c",
        "d",
    ]


def test_each_file_has_the_format_of_its_own_name():
    names = [write("a.conllu", token(1, "a")), write("b.csv", "text\nb")]
    names += [write(name, '{"text":"c"}') for name in ("c", "c.json", "c.NDJSON")]
    assert run("plaintext", *names).lines == ["a", "b", "c", "c", "c"]


# Limits


@native_only
@pytest.mark.parametrize(
    ("form", "start", "end"),
    [("jsonl", '{"text":"', '"}\n{"text":"b"}\n'), ("csv", "id,text\n1,", "\n2,b\n")],
)
def test_a_record_of_256_mib_is_the_longest(form, start, end):
    most = LIMIT - len(start.split("\n")[-1] + end.split("\n")[0])
    sources = "plaintext --from $F $S in", "cat in | plaintext --from $F $S"

    def lengthen_record(letters):
        with open("in", "r+b") as file:
            file.seek(-len(end), io.SEEK_END)
            file.writelines([b"a" * letters, end.encode()])

    write("in", start + end)
    lengthen_record(most)
    for source in sources:
        assert int(sh(f"{source} | wc -c", env={"F": form, "S": ""}).text) == most + 3
    lengthen_record(1)
    for source in sources:
        assert "over 256 MiB" in sh(source, env={"F": form, "S": ""}, status=1).err
    lengthen_record(3_000_000)
    for source in sources:
        assert sh(source, env={"F": form, "S": "--skip-bad"}).lines == ["b"]
    Path("in").unlink()


@native_only
def test_a_first_line_past_the_limit_is_a_failure():
    failure = sh("head -c 257M /dev/zero | tr '\\0' a | plaintext --from csv", status=1)
    assert "line 1: the line is over 256 MiB" in failure.err


@native_only
@pytest.mark.parametrize(
    "command",
    [
        "tr '\\0' a < /dev/zero | cat <(printf '{\"text\":\"') - | plaintext",
        "yes | cat <(printf 'id,text\\n1,\"') - | plaintext --from csv",
        "yes $(seq -s _ 200) | plaintext --from vertical",
        "yes a,b | plaintext --from csv",
    ],
    ids=["jsonl", "csv", "vertical", "heading"],
)
def test_endless_input_is_refused(command):
    with started("bash", "-c", command, stderr=subprocess.PIPE) as process:
        assert b"plaintext: standard input: " in process.communicate(timeout=100)[1]
    assert process.returncode == 1


@native_only
@pytest.mark.parametrize(
    ("name", "head", "record"),
    [
        ("in", "", '{"text":"red fox"}\n'),
        ("in.csv", "id,text\n", '1,"red\nfox"\n'),
        ("in.vrt", "", "red\n\n"),
    ],
)
def test_memory_does_not_follow_the_file(name, head, record):
    write(name, head + record * (100_000_000 // len(record)))
    assert peak_memory("plaintext", "-j2", name, "-o", "/dev/null") < 30 << 20
    Path(name).unlink()
