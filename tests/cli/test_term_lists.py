"""encode --terms: its lists, its options and its messages."""

import struct

import pytest

from harness import cells, fails, info, run, sh, write

TEXT = "Miss Woodhouse met Mr Knightley in New York City\nEmma left New York\n"
PEOPLE = "Emma\nEmma\tMiss Woodhouse\nMr K\tMr Knightley\n"


def found(terms, *flags, text=TEXT, name="terms"):
    """The decoded ids, with - for a gap, and the warnings."""
    result = run("encode", "--terms", write(name, terms), *flags, stdin=text)
    return run("decode", stdin=result.out).text.replace("<gap>", "-"), result.err


def u16(*numbers):
    return struct.pack(f"<{len(numbers)}H", *numbers)


def test_a_match_takes_one_place_and_every_other_token_is_a_gap():
    assert found(PEOPLE + "New York\nNew York City\n") == (
        "Emma - Mr_K - New_York_City\nEmma - New_York\n",
        "",
    )


def test_labels_are_in_the_order_of_their_first_lines():
    stream = run("encode", "--terms", write("terms", "left\n" + PEOPLE + "Emma\tmet\n"), stdin=TEXT)
    assert run("decode", "--to", "rows", stdin=stream.out).lines == ["left", "Emma", "Mr_K"]


def test_nested_terms_are_counted_only_by_document():
    write("terms", "New York\nNew York City\nYork\n")
    ids = run("encode", "--terms", "terms", "--nested", stdin=TEXT).out
    for flags in ([], ["--boolean", 5]):
        fails("pairs", *flags, stdin=ids, saying="--boolean document")
    counts = run("kmerge", stdin=run("pairs", "--boolean", "document", stdin=ids).out).out
    assert cells(counts)["New_York", "York"] == 2
    assert cells(counts)["New_York", "New_York_City"] == 1
    assert info(counts)["terms"] == "nested"


def test_counts_of_nested_and_of_longest_matches_do_not_merge():
    write("terms", "New York\nYork\nleft\n")
    write("text", TEXT)
    sh("""encode --terms terms text | pairs --boolean document > longest
          encode --terms terms --nested text | pairs --boolean document > nested""")
    fails("kmerge", "longest", "nested", saying="terms")


def test_no_term_crosses_the_end_of_a_document():
    assert found("a b\nb\n", text="a\nb a b\n")[0] == "-\nb a_b\n"
    flags = ["--from", "u16", "--document-length", 3, "--eos", 9]
    assert found("1 2\n", *flags, text=u16(0, 0, 1, 2, 1, 2, 1, 9, 2))[0] == "- - -\n- 1_2\n-\n-\n"


def test_the_length_of_documents_also_cuts_plain_numbers_and_starts_anew_in_each_file():
    write("a", u16(0, 1, 2))
    ids = run("encode", "--from", "u16", "--size", 3, "--document-length", 2, "a", "a").out
    assert run("decode", stdin=ids).text == "0 1\n2\n0 1\n2\n"


def test_terms_never_seen_are_counted_in_one_warning():
    said = found(PEOPLE + "Harriet\nMr Elton\n")[1]
    assert said.count("\n") == 1
    assert "2 of its 4 terms were never seen, such as 'Harriet'" in said
    assert "only within other terms" in found("a b\nb\n", text="a b\n")[1]
    assert found("a b\nc\n", "--nested", text="a b\n")[1].endswith("after any label\n")


@pytest.mark.parametrize(
    "name, terms",
    [
        ("t.tsv", "label\tspelling\nEmma\tEmma\nEmma\tMiss Woodhouse\n"),
        ("t.txt", "\ufeffEmma\tEmma\r\n\r\nEmma \t Miss  Woodhouse\r\nEmma\r\n"),
        ("t.txt", "character,alias\nEmma,Emma\nEmma,Miss Woodhouse\n"),
        ("t.csv", "Emma,Emma\nEmma,Miss Woodhouse\n"),
        ("t.csv", "Emma;Emma\r\nEmma;Miss Woodhouse\r\n"),
        ("t.csv", "term,label\nEmma,Emma\nMiss Woodhouse,Emma\n"),
        ("t.csv", "alias,note,name\nEmma,,Emma\nMiss Woodhouse,formal,Emma\n"),
        ("t.csv", ",label,spelling\n0,Emma,Emma\n1,Emma,Miss Woodhouse\n"),
        ("t.csv", '"","label","spelling"\n"1","Emma","Emma"\n"2","Emma","Miss Woodhouse"\n'),
        ("t.txt", '"label" "spelling"\n"1" "Emma" "Emma"\n"2" "Emma" "Miss Woodhouse"\n'),
    ],
)
def test_a_list_as_people_save_it_gives_the_clean_result(name, terms):
    assert found(terms, name=name) == ("Emma - - - - - - -\nEmma - - -\n", "")


def test_a_comma_before_a_space_belongs_to_the_spelling():
    terms = "Smith, John\r\nJones, Ann\r\n"
    assert found(terms, text="Smith, John Jones, Ann\n") == ("Smith,_John Jones,_Ann\n", "")


@pytest.mark.parametrize(
    "name, terms, saying",
    [
        ("terms", "Emma,Emma\nEmma,Miss Woodhouse\n", "CSV"),
        ("terms", "Emma\t12\nmet\t3\n", "if those are counts"),
        ("t.csv", "word1,word2\nMiss,Woodhouse\nNew,York\n", "only its column 'word1' is read"),
    ],
)
def test_a_list_that_may_mean_something_else_gets_a_warning(name, terms, saying):
    assert saying in found(terms, name=name)[1]


@pytest.mark.parametrize(
    "terms, flags, saying",
    [
        ("a\tx y\n\nb\tx  y\n", [], ["line 3", "'b'", "'a', on line 1"]),
        ("a\t7\nb\t007\n", ["--from", "u16"], ["line 2", "on line 1"]),
        ("a\tx\nb\ty\tz\n", [], ["line 2", "third field"]),
        ("1 2\n3 65536\n", ["--from", "u16"], ["line 2", "'65536'", "0 to 65535"]),
        ("1 2\n3 4294967296\n", ["--from", "u32"], ["line 2", "0 to 4294967295"]),
        ("1 2\n50\n", ["--from", "u16", "--size", 50], ["line 2", "0 to 49"]),
        ("Paris\n", ["--from", "u16"], ["line 1", "not a token number"]),
        ("Paris\t[1, 2]\n", ["--from", "u16"], ["line 1", "spaces between"]),
        ("1\n2 0\n", ["--from", "u16", "--eos", 0], ["line 2", "--eos"]),
        ("a\n" + "x " * 600 + "\n", [], ["line 2", "label"]),
        ("a\tb\na\t" + "x" * 1001 + "\n", [], ["line 2", "999 bytes"]),
        ("\n", [], ["no terms"]),
    ],
)
def test_a_mistake_in_the_list_is_named_with_its_line(terms, flags, saying):
    fails("encode", "--terms", write("list.txt", terms), *flags, saying=["list.txt", *saying])


@pytest.mark.parametrize(
    "flags",
    [
        ["--terms", "t", "-V", "t"],
        ["--terms", "t", "-m", 2],
        ["--terms", "t", "--oov", "drop"],
        ["--terms", "t", "--subsample", 0.1],
        ["--nested", "-m", 1],
        ["--document-length", 8, "-m", 1],
    ],
)
def test_options_that_do_not_go_together(flags):
    write("t", "a\n")
    fails("encode", *flags, status=2, saying=flags[0])


def test_cooc_count_spells_the_terms_as_it_does_the_text():
    write("terms", "Emma\nEmma\tMiss Woodhouse\nMr. Knightley\n")
    write("text", "“MISS WOODHOUSE,” said Mr Knightley.\nEmma? Mr. Knightley!\n")
    counts = run("cooc", "count", "--terms", "terms", "text").out
    assert cells(counts) == {("Emma", "Mr._Knightley"): 2, ("Mr._Knightley", "Emma"): 2}


def test_cooc_count_names_the_users_list_and_line():
    write("terms", "label,spelling\n\nfruit,apple\nfirm,Apple\n")
    said = run("cooc", "count", "--terms", "terms", write("text", "apple\n"), status=1).err
    assert "terms: line 4" in said and "line 3" in said
