"""plaintext equals Python's json and csv modules on random records, wherever the blocks end."""

import csv
import gzip
import io
import json
import random
import re

import pytest

from harness import run, write

BLOCK = 256 << 10
PIECES = [*'ab  ,;|""\\/{}[]:\t\n\r\0é狐😀\u2028\ufeff', "\r\n", "\\u0041", "text"]


def random_text(draw, pieces=PIECES):
    size = draw.choice([0, 1, 3, 10, 40, 300]) if draw.random() > 0.0003 else 2 * BLOCK
    return "".join(draw.choices(pieces, k=size))


def line_of(texts, split_lines=False):
    """What is written for a record's fields."""
    texts = [re.sub("\r\n|\r|\n", "\n" if split_lines else " ", text) for text in texts]
    return re.sub("[\ud800-\udfff]", "\ufffd", re.sub("[\t\0]", " ", " ".join(texts))) + "\n"


def each_way(content, *flags):
    """The results from a file, a compressed file and a pipe, on several numbers of threads."""
    data = content.encode()
    yield run("plaintext", "-q", "-j1", *flags, write("in", data)).text
    yield run("plaintext", "-q", "-j4", *flags, "in").text
    yield run("plaintext", "-q", "-j2", *flags, write("in.gz", gzip.compress(data, 1))).text
    yield run("plaintext", "-q", "-j3", *flags, stdin=data).text


def random_value(draw, depth=0):
    kind = draw.randrange(7 if depth < 3 else 5)
    if kind == 5:
        return [random_value(draw, depth + 1) for _ in range(draw.randrange(4))]
    if kind == 6:
        return {
            draw.choice(PIECES): random_value(draw, depth + 1) for _ in range(draw.randrange(4))
        }
    scalars = [None, True, draw.getrandbits(90) - 5, draw.gauss(0, 1e20), float("nan")]
    return draw.choice(scalars) if kind < 2 else "".join(draw.choices(PIECES, k=8))


def random_record(draw):
    escapes = draw.random() < 0.5
    pieces = PIECES + ["\ud83d", "\ude00"] * escapes
    text = random_text(draw, pieces)
    members = [
        ("text", draw.choice([text, text, text, text.split(","), None])),
        ("meta", {"title": random_text(draw, pieces), "text": random_value(draw)}),
        ("lang", draw.choice(["en", "fr", "de"])),
        *((f"other{n}", random_value(draw)) for n in range(3)),
    ]
    members = dict(draw.sample(members, draw.randint(4, len(members))))
    spaces = draw.choice([(",", ":"), (", ", ": "), ("\t, ", " : ")])
    return json.dumps(members, ensure_ascii=escapes, separators=spaces)


def fields_of(record):
    values = record.get("text"), record.get("meta", {}).get("title")
    joined = (" ".join(value) if isinstance(value, list) else value for value in values)
    return [value for value in joined if value is not None]


@pytest.mark.parametrize("seed", range(4))
def test_json_lines_equal_the_json_module(seed):
    draw = random.Random(seed)
    lines = [random_record(draw) for _ in range(2000)]
    content = "".join(line + draw.choice(["\n", "\n", "\r\n", "\n\n"]) for line in lines)
    kept = [record for record in map(json.loads, lines) if record.get("lang") in ("en", "fr")]
    wanted = "".join(line_of(fields_of(record), seed % 2) for record in kept)
    flags = "-f text -f meta.title --where lang=en --where lang=fr" + " --split-lines" * (seed % 2)
    assert all(found == wanted for found in each_way(content, *flags.split()))


def is_sound(line):
    try:
        return isinstance(json.loads(line), dict)
    except ValueError:
        return False


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_record_is_skipped_just_if_the_json_module_refuses_it(seed):
    draw = random.Random(seed)
    lines = ['{"text":"first"}']
    for number in range(5000):
        line = json.dumps({"other": random_value(draw, 1), "more": [1.5, None, {"a": False}]})
        at = draw.randrange(1, len(line))
        line = line[1:at] + draw.choice(["", *'{}[]",:\\0e-.x']) + line[at + draw.randrange(3) :]
        lines.append(f'{{"text":"{number}",{line}')
    wanted = [json.loads(line)["text"] for line in lines if is_sound(line)]
    assert 500 < len(wanted) < 4500
    assert run("plaintext", "--skip-bad", stdin="\n".join(lines)).lines == wanted


@pytest.mark.parametrize("seed", range(8))
def test_tables_equal_the_csv_module(seed):
    draw = random.Random(seed)
    form = {
        "delimiter": ",;\t|"[seed % 4],
        "quoting": draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
    pieces = [piece for piece in PIECES if piece != "\0"]  # which older Pythons refuse
    table = io.StringIO(newline="")
    writer = csv.writer(table, **form)
    writer.writerow(["id", "title", "text"])
    writer.writerows([n, random_text(draw, pieces), random_text(draw, pieces)] for n in range(4000))

    csv.field_size_limit(1 << 30)
    rows = csv.DictReader(io.StringIO(table.getvalue(), newline=""), **form)
    wanted = "".join(line_of([row["text"], row["title"]]) for row in rows)
    flags = "--from tsv --quotes double" if seed == 2 else "--from csv"
    flags += " -f text -f title"
    assert all(found == wanted for found in each_way(table.getvalue(), *flags.split()))

    rows = table.getvalue().partition("\n")[2]
    flags = flags.replace("text", "3").replace("title", "2") + " --no-heading"
    assert run("plaintext", *flags.split(), stdin=rows).text == wanted


def prose(draw, pieces):
    return "".join(draw.choices(["a", "é", " ", ",", *pieces], k=draw.randint(1, 8))) + "."


@pytest.mark.parametrize("column", range(3))
@pytest.mark.parametrize("style", ["quoted", "bare", "backslashed"])
def test_tsv_is_read_as_it_was_written(style, column):
    draw = random.Random(column)
    rows = [["id", "id"]] + [[str(n), "x"] for n in range(30_000)]
    if style == "bare":  # a text may start or end with a quote, but not both
        texts = [draw.choice(['"{}', '{}"', "{}", '"{}" b']).format(prose(draw, "")) for _ in rows]
        cells = texts
    else:
        texts = [prose(draw, ['"', "\n", "\n\n", "\\" * (style == "backslashed")]) for _ in rows]
        escaped = '""' if style == "quoted" else r"\\\g<0>"
        cells = ['"' + re.sub(r'["\\]', escaped, text) + '"' for text in texts]
    for row, cell in zip(rows, ["text", *cells[1:]]):
        row.insert(column, cell)
    flags = "--from tsv" + " --quotes backslash" * (style == "backslashed")
    wanted = "".join(line_of([text]) for text in texts[1:])
    content = "".join("\t".join(row) + "\n" for row in rows)
    assert all(found == wanted for found in each_way(content, *flags.split()))


@pytest.mark.parametrize(
    ("form", "head", "records", "lines"),
    [
        ("jsonl", "", '{"text":"é\\n😀"}\r\n{"text":"b"}\r{"text":"c"}\n', "é 😀\nb\nc\n"),
        ("csv", "id,text\n", '1,"é\r\n""\n"\r\n2,b\r3,c\n', 'é " \nb\nc\n'),
        ("tsv", "id\ttext\n", '1\t"é\n"\r\n2\t"b" c\n', 'é \n"b" c\n'),
        ("vertical", "", "é\tX\r\nb\tY\r\n\r\nc\n</s>\n", "é b\nc\n"),
    ],
)
def test_a_block_may_end_at_every_byte_of_a_record(form, head, records, lines):
    def filled(shift):
        return (head + "\n").ljust(BLOCK - shift - 1) + "\n" + records

    names = [write(f"{shift}", filled(shift)) for shift in range(len(records.encode()) + 2)]
    packed = [
        write(f"{shift}.gz", gzip.compress(filled(shift).encode(), 1)) for shift in map(int, names)
    ]
    for threads in 1, 3:
        found = run("plaintext", "--from", form, "-j", threads, *names, *packed).text
        assert found == lines * 2 * len(names)
