"""plaintext on tables whose quotes or heading could be read in more than one way."""

import pytest

from harness import fails, run, write


def tsv(rows):
    """Writes a file in which | stands for a tab and / for a line end."""
    return write("in.tsv", rows.replace("|", "\t").replace("/", "\n"))


def clean(*args):
    result = run("plaintext", *args)
    assert result.err == ""
    return result.lines


# Quotes


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ('id|text/1|"It was late./2|We left."/3|End', ['"It was late.', 'We left."', "End"]),
        ('id|text\r/1|"a\r/\r/2|b\r/3|c"\r/', ['"a', "b", 'c"']),
        ('text|id/"a|1/b"|2', ['"a', 'b"']),
        ('id|text|note/1|"a|x/2|b"|y', ['"a', 'b"']),
        ('id|text|note/1|"a/2|b"', ['"a', 'b"']),
        ('id|text|note/1|"a|b"', ['"a']),
        ('title|text/x|"a/y"|b', ['"a', "b"]),
        ('id|text/1|"a/b"/2|"c/3|d"', ["a b", '"c', 'd"']),
        ('text/"Go," he said./"a/b"', ['"Go," he said.', '"a', 'b"']),
    ],
    ids=range(9),
)
def test_in_tsv_a_quote_does_not_swallow_whole_rows(rows, lines):
    assert clean(tsv(rows)) == lines


@pytest.mark.parametrize(
    "rows",
    [
        'id|text/1|"a/b/c"',
        'id|text/1|"a|b|c"',
        'id|text|note/1|"a|b/c"|x',
        'text|id|note/"a/b/c"|1|"x/y"',
        '"id"|"text"/"1"|"a/b|c"',
    ],
)
def test_in_tsv_a_quoted_cell_may_hold_tabs_and_line_breaks(rows):
    assert clean(tsv(rows)) == ["a b c"]


@pytest.mark.parametrize(
    "rows", ['id|text/1|"a/b|c/d"', 'text/"a/b/c/d"', 'id|text|note/1|"a b/c|d"|x']
)
def test_unclear_quotes_in_tsv_need_the_flag(rows):
    fails("plaintext", tsv(rows), saying=["line 2: ", "--quotes double", "--quotes none"])
    assert clean("--quotes", "double", "in.tsv") == ["a b c d"]
    assert run("plaintext", "--quotes", "none", "in.tsv").lines[0].startswith('"a')


def test_a_doubled_quote_shows_that_a_tsv_file_quotes_its_cells():
    assert clean(tsv('text/"5"" wide"/"a/b"')) == ['5" wide', "a b"]
    fails("plaintext", tsv('id|text/1|"5"" wide"/2|"a/b|c"'), saying=["line 3: ", "--quotes"])


def test_stray_quotes_that_chain_every_row_take_linear_time():
    assert clean(tsv("id|text/" + 'a"|"b/' * 300_000)) == ['"b'] * 300_000


@pytest.mark.parametrize(("name", "sign"), [("in.csv", ","), ("in.tsv", "\t")])
def test_quotes_none_makes_every_quote_text(name, sign):
    write(name, 'id,text\n1,"a"\n2,"b\n3,c\\""\n'.replace(",", sign))
    assert clean("--quotes", "none", name) == ['"a"', '"b', 'c\\""']


@pytest.mark.parametrize(("name", "sign"), [("in.csv", ","), ("in.tsv", "\t")])
@pytest.mark.parametrize(
    ("cell", "line"),
    [
        (r'"she said \"no\" twice"', 'she said "no" twice'),
        (r'"\"no\""', '"no"'),
        (r'"5\""', '5"'),
        ('"a\\"\\\\\nb\\c\\\\"', 'a"\\ b\\c\\'),
    ],
    ids=range(4),
)
def test_backslashes_before_quotes_need_the_flag(cell, line, name, sign):
    write(name, f'id{sign}text\n1{sign}{cell}\n2{sign}"x"\n3{sign}\\\\host\n')
    fails("plaintext", name, saying=["line 2: ", "--quotes backslash"])
    assert clean("--quotes", "backslash", name) == [line, "x", "\\\\host"]


def test_a_backslashed_quote_before_a_comma_names_the_flag_too():
    fails("plaintext", write("in.csv", 'id,text\n1,"5\\", wide"\n'), saying="--quotes backslash")


def test_a_backslash_may_end_a_cell_with_doubled_quotes():
    assert clean(write("in.csv", 'text,id\n"C:\\",1\n"\\""a",2\n')) == ["C:\\", '\\"a']


def test_the_row_names_of_r_are_named_as_the_cause():
    fails("plaintext", tsv('"id"|"text"/"1"|7|"a"'), saying="row.names = FALSE")


# Headings


@pytest.mark.parametrize(
    "content",
    [
        "2,good film\n1,bad film\n",
        "1,good film\n2,bad film\n",
        "pos,good film\nneg,bad film\n",
        '\ufeff"2";"good film"\r\n\r\n"1";"bad film"',
        "\n" * 2000 + "2|good film\n1|bad film\n",
        "2, good film\n1, bad film\n",
        "2\tgood film\ta,b\n1\tbad film\tc,d\n",
        "2;good film;a, b\n1;bad film;c, d\n",
    ],
    ids=range(8),
)
def test_a_table_without_a_heading_needs_the_flag(content):
    fails("plaintext", "-f2", write("in.csv", content), saying="--no-heading")
    fails("plaintext", "in.csv", saying="--no-heading")
    assert clean("-f2", "--no-heading", "in.csv") == ["good film", "bad film"]


def test_without_a_heading_where_takes_numbers_and_each_file_has_its_own_separator():
    names = write("a.csv", "5,a\n1,b\n"), tsv('4|"c/2|d"')
    assert clean("--no-heading", "-f2", "--where", "1>3", *names) == ["a", '"c']


def test_without_a_heading_commas_in_a_single_column_are_text():
    write("in.csv", 'Well, yes\n"No"\nSo, so\n')
    assert clean("--no-heading", "in.csv") == ["Well, yes", "No", "So, so"]


@pytest.mark.parametrize(
    ("content", "flags", "saying"),
    [
        ("1,a\n", "", "there are 2 columns; give -f"),
        ("1,a\n", "-f3", "no column 3"),
        ("1,a\n", "-f text", "give its number"),
        ("4,5;a\n3,5;b\n", "-f2", "both ',' and ';'"),
        ("1,a, b\n2,c\n3,d\n", "-f2", "line 1: the row has 3 cells, but most have 2"),
    ],
)
def test_without_a_heading_nothing_is_guessed(content, flags, saying):
    fails("plaintext", "--no-heading", *flags.split(), write("in.csv", content), saying=saying)


@pytest.mark.parametrize(
    ("heading", "flags"), [("0,1", "-f1"), (",0", "-f0"), ("id,2020", "-f2020"), ("1,x", "-fx")]
)
def test_a_number_may_head_a_column(heading, flags):
    assert clean(flags, write("in.csv", f"{heading}\n7,a\n")) == ["a"]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ('"id" "text"\n"1" "hello"\n', ["line 1: ", "commas or tabs"]),
        ('"id":"body"\n', ["line 1: ", "commas or tabs"]),
        ('A title\n"id,text\n1,a\n', ["line 2: ", "never closed"]),
        ('"text\n', ["line 1: ", "never closed"]),
    ],
)
def test_a_heading_that_cannot_be_split_is_a_failure(content, saying):
    fails("plaintext", write("in.csv", content), saying=saying)
    fails("plaintext", "--skip-bad", "in.csv", saying=saying)


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("body\nfirst\ntext\nmore\n", 3),
        ("body\nfirst\n\nText\nmore\n", 4),
        ('id,body\n1,"a\ntext\nb"\n', 3),
        ("id,kind,body\n1,text,a\n2,image,b\n", 2),
        ("id,kind,body\r\r\n1,text,a\r\r\n2,image,b\r\r\n", 3),
        (",kind,body\n0,text,a\n1,image,b\n", 2),
    ],
)
def test_a_row_of_data_that_passes_for_the_heading_gets_a_warning(content, line):
    assert f"line {line} is taken as the heading" in run("plaintext", write("in.csv", content)).err
