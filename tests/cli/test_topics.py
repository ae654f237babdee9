"""coherence reads topics as topic models write them."""

import pytest

from harness import counts, run, write


def coherence(topics, *flags, status=0):
    stream = counts("a b\nc d\n0 1 5 7 &amp; 1,000\n", "--boolean", "document")
    return run("coherence", *flags, "-", write("topics", topics), stdin=stream, status=status)


def words(result):
    return [line.split("\t")[2] for line in result.lines[1:-1]]


@pytest.mark.parametrize(
    "topics",
    [
        "0\t0.25\ta b \n1\t0.25\tc d \n",
        "7\t0,25\ta b\n3\t1e-3\tc d\n",
        "0 0.25 a b\n1 0.5 c d\n",
        "1 a b\n2 c d\n",
        "0\ta,b\n1\tc,d\n",
        "Topic 0: a b\nTopic 1: c d\n",
        "Topic #0:\na b\n\nTopic #1:\nc d\n",
        "Topic 1 - a, b\nTopic 2 - c, d\n",
        "topic_0,a,b\ntopic_1,c,d\n",
        "Topic 0\ta b\nTopic 1\tc d\n",
        "4. a b\n9) c d\n",
        "sport: a b\nfood: c d\n",
        '(0, \'0.02*"a" + 0.01*"b"\')\n(1, \'0.02*"c" + 0.01*"d"\')\n',
        "['a', 'b']\n['c', 'd']\n",
        'topic,words\n3,"a, b"\n1,c d\n',
        "Topic,Count,Name,Representation\n-1,9,x,\"['a', 'b']\"\n0,4,y,\"['c', 'd']\"\n",
        ",0,1\n0,a,b\n1,c,d\n",
        '"","Topic 1","Topic 2"\n"1","a","c"\n"2","b","d"\n',
        "a\u00a0 b\n\u3000c d\n",
    ],
)
def test_labels_and_weights_are_no_words(topics):
    result = coherence(topics, "--top", 2)
    assert (words(result), result.err) == (["a b", "c d"], "")


@pytest.mark.parametrize("topics", [["1 a b", "0 c d"], ["1 a b"], ["a &amp; b"], ["a 1,000 b"]])
def test_numbers_and_marks_may_be_words(topics):
    result = coherence("\n".join(topics))
    assert (words(result), result.err) == (topics, "")


def test_numbers_before_numbers_are_words_with_a_warning():
    result = coherence("0 5 7\n1 7 5\n")
    assert words(result) == ["0 5 7", "1 7 5"] and "its number" in result.err


@pytest.mark.parametrize("topic", ["a b,c", "c, a b", "a b\tc", 'c;"a b"'])
def test_an_entry_of_several_words_is_unknown(topic):
    result = coherence(topic)
    assert words(result) == ["c"] and "no window: 'a b';" in result.err


def test_a_table_with_a_line_for_each_word_is_refused():
    assert "a line for each word" in coherence("topic,term,beta\n1,a,0.2\n1,b,0.1\n", status=1).err
