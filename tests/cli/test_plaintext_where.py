"""plaintext --where: the comparisons in every format, and the attributes of vertical files."""

import json
import operator
import random
from decimal import Decimal

import pytest

from harness import fails, run, write

FORMATS = ["jsonl", "csv", "tsv", "vertical"]


def records(form, values):
    """Writes the records 0, 1 and so on with these values, and returns the name of their field."""
    rows = list(enumerate(values))
    if form == "jsonl":
        lines = [json.dumps({"v": value, "text": str(n)}) for n, value in rows]
    elif form == "vertical":
        tags = ["<text>" if value is None else f'<text v="{value}">' for value in values]
        lines = [f"{tag}\n{n}\n</text>" for n, tag in enumerate(tags)]
    else:
        join = {"csv": ",", "tsv": "\t"}[form].join
        lines = [join(["text", "v"])]
        lines += [str(n) if value is None else join([str(n), str(value)]) for n, value in rows]
    write("in", "\n".join(lines))
    return "text.v" if form == "vertical" else "v"


def chosen(form, values, *tests):
    """The values of the records that are kept, and the warnings."""
    field = records(form, values)
    result = run("plaintext", "--from", form, "in", *(f"--where={field}{test}" for test in tests))
    return [values[int(line)] for line in result.lines], result.err


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("tests", "kept"),
    [
        (["<1900"], [999]),
        (["<=1900"], [999, 1900, "1900.0"]),
        ([">1900"], [10000]),
        ([" >= 1.9e3"], [1900, "1900.0", 10000]),
        (["=1900"], [1900]),
        ([" = 1900"], [1900]),
        (["!=1900", "!=999"], ["1900.0", 10000]),
        ([">999", "<10000"], [1900, "1900.0"]),
        (["=999", "=10000", ">1000"], [10000]),
    ],
    ids=str,
)
def test_numbers_are_ordered_as_numbers_and_equal_as_text(form, tests, kept):
    assert chosen(form, [999, 1900, "1900.0", 10000], *tests) == (kept, "")


@pytest.mark.parametrize("form", FORMATS)
def test_other_values_are_ordered_as_text(form):
    dates = ["1999-12-31", "2000-01", "2000-01-01", "2000-01-01T09:00", "é"]
    assert chosen(form, dates, "<2000-01-01") == (dates[:2], "")
    assert chosen(form, dates, ">2000-01-01") == (dates[3:], "")


@pytest.mark.parametrize("form", FORMATS)
def test_a_field_that_cannot_be_ordered_is_left_out_and_counted_once(form):
    values = [None, "", "NA", "12 th", " 12 ", 13]
    kept, warning = chosen(form, values, ">0", "<99")
    assert kept == [" 12 ", 13] and "is missing, empty or not a number 4 times" in warning
    kept, warning = chosen(form, values, "<z")
    assert kept == values[2:] and "is missing or empty 2 times" in warning
    assert chosen(form, values, "!=NA") == ([None, "", "12 th", " 12 ", 13], "")


def test_numbers_are_compared_exactly():
    draw = random.Random(1)
    digits = ["0", "00", "1", "10", "012", "1234567890123456789", "1234567890123456788"]
    parts = ["", "-", "+"], digits, ["", ".0", ".1", ".012", ".10"], ["", "", "e1", "E-1", "e400"]
    values = ["".join(map(draw.choice, parts)) for _ in range(500)]
    signs = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
    for limit in ["0", ".1", digits[-1], *values[:20]]:
        sign = draw.choice(list(signs))
        kept = [value for value in values if signs[sign](Decimal(value), Decimal(limit))]
        assert chosen("jsonl", values, sign + limit)[0] == kept


def test_the_first_equals_sign_ends_the_name():
    write("in", '{"text":"a","age>18":"<b>=","k ":"x"}\n{"text":"b","age>18":"no","k ":"x"}\n')
    assert run("plaintext", "--where", "age>18=<b>=", "--where", "k =x", "in").lines == ["a"]


def test_a_column_of_a_treebank_chooses_tokens():
    write("in.conllu", "".join(f"{n}\tw{n}" + "\t_" * 8 + "\n" for n in range(1, 12)))
    assert (
        run("plaintext", "--where", "id>8", "--where", "form!=w10", "in.conllu").text == "w9 w11\n"
    )


VERTICAL = """\
<text id="a year='1'" YEAR = '1850' author="Mills &amp; Boon">
<s>|We|met|<name type="person">|Ann|Lee|</name>|there|</s>
<div n=1>|<div n=2>|inner|</div>|outer|</div>
</text>
<text year="1950">|<s>|Later|</s>|</text>
outside
""".replace("|", "\n")


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        (["--where=text.year<1900"], ["We met Ann Lee there", "inner", "outer"]),
        (["--where=text.year!=1850"], ["Later", "outside"]),
        (["--where=text.author=Mills & Boon", "--where=div.n=1"], ["outer"]),
        (
            ["--where=name.type!=person", "--where=div.n!=2"],
            ["We met", "there", "outer", "Later", "outside"],
        ),
        (["--where=name.type=person", "--where=1!=Lee"], ["Ann"]),
        (["--where=text.year>1900", "-f1", "-f", "text.year"], ["Later_1950"]),
    ],
    ids=range(6),
)
def test_an_attribute_chooses_whole_records(flags, lines):
    assert run("plaintext", *flags, write("in.vrt", VERTICAL)).lines == lines


def test_an_attribute_that_no_element_has_is_a_failure_that_lists_the_others():
    there = ": 1, text.id, text.YEAR, text.author, name.type, div.n, text.year\n"
    fails("plaintext", "--where=text.date<1900", write("in.vrt", VERTICAL), saying=there)
    fails("plaintext", "--where=year<1900", "in.vrt", saying="such as text.year")


@pytest.mark.parametrize(
    ("test", "kept", "value"),
    [
        ("p!='Whig'", "ab", "'Whig'"),
        ('p!=""', "ab", '""'),
        ("p!=Whig and p!=x", "ab", "Whig and p!=x"),
        ("p==Whig", "", "=Whig"),
        ("p=>4", "", ">4"),
        ("p=<b>", "b", ""),
        ("p!=x?y=1", "ab", ""),
    ],
)
def test_a_value_that_is_typed_as_in_sql_or_python_is_pointed_out(test, kept, value):
    content = '{"text": "a", "p": "Whig"}\n{"text": "b", "p": "<b>"}\n'
    result = run("plaintext", "--where", test, write("in", content))
    assert result.text.split() == list(kept)
    assert f"with the text {value}, signs" in result.err if value else not result.err
