"""cooc-slurm on a real Slurm. `make check-slurm` runs this file; `make check` does not."""

import gzip
import json
import os
import re
import shutil
import tempfile
import time
from pathlib import Path

import pytest

from harness import ROOT, cells, fails, run, sh, write

# Every bash reads this first. It stands in front of the programs that count a shard, to note what
# each task was given and to do mischief on request.
SPY = """
note() {{
    echo "${{SLURM_JOB_NAME-}} gpu=${{SLURM_JOB_GPUS-none}} ${{*:1:4}}" >> {folder}/reads
}}
sync() {{
    echo "$SLURM_JOB_NAME $SLURM_JOB_PARTITION gpu=${{SLURM_JOB_GPUS-none}}" >> {folder}/ends
    command sync "$@"
}}
vocab() {{
    [ "$1" = --merge ] || note "$@"
    command vocab "$@"
}}
pairs() {{
    note "$@"
    if [ "${{SLURM_JOB_NAME-}}" = cooc-count ] && rm {folder}/kill-one 2>/dev/null; then
        scancel "${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID"
        sleep 60
    fi
    command pairs "$@"
}}
"""


@pytest.fixture(scope="module", autouse=True)
def cluster():
    script = ROOT / "tests/slurm-local.sh"
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        os.chmod(folder, 0o755)  # munge insists that anyone can reach its socket
        run(script, "start", folder)
        patch.setenv("SLURM_CONF", f"{folder}/slurm.conf")
        yield
        run(script, "stop", folder)


@pytest.fixture(autouse=True)
def spy(own_folder, monkeypatch):
    write("spy", SPY.format(folder=Path.cwd()))
    monkeypatch.setenv("BASH_ENV", f"{Path.cwd()}/spy")


def reads():
    """What the spy has noted of Slurm's tasks since the last call."""
    lines = Path("reads").read_text().splitlines() if Path("reads").exists() else []
    write("reads", "")
    return [line.strip() for line in lines if line.startswith("cooc-")]


def ends():
    """The step, partition and GPU of each task that has come to its end since the last call."""
    lines = Path("ends").read_text().splitlines()
    write("ends", "")
    return [line.removeprefix("cooc-") for line in lines]


def steps_that_ended():
    return [line.split()[0] for line in ends()]


def steps_that_read():
    return [line.split()[0] for line in reads()]


@pytest.fixture(scope="module")
def gcide():
    """Nine gzipped shards."""
    lines = run(ROOT / "demo/gcide.sh").out.splitlines(keepends=True)
    return [gzip.compress(b"".join(lines[n::9]), 1) for n in range(9)]


def small_shards(count):
    texts = (f"red fox {n}\nblue jay red {n % 2}\n" for n in range(count))
    return [write(f"{n}.gz", gzip.compress(text.encode())) for n, text in enumerate(texts)]


def one_machine(shards, vocab=(), encode=(), pairs=(), given=None):
    words = given or write("expected.vocab", run("vocab", *vocab, *shards).out)
    ids = run("encode", "-V", words, *encode, *shards).out
    return run("kmerge", stdin=run("pairs", *pairs, stdin=ids).out).out


def slurm(*args, **options):
    return run("cooc-slurm", "--work", "work", "--wait", "-o", "counts", *args, **options)


def result():
    return Path("counts").read_bytes()


def test_gcide_gives_the_bytes_of_one_machine_and_a_ninth_shard_is_counted_alone(gcide):
    shards = [write(f"shard{n}.gz", content) for n, content in enumerate(gcide)]
    slurm("--vocab-args", "-m 5", "--pairs-args", "-w 10", "--fan-in", 3, *shards[:8])
    assert steps_that_read() == ["cooc-words"] * 8 + ["cooc-count"] * 8
    assert result() == one_machine(shards[:8], vocab=["-m", 5], pairs=["-w", 10])
    assert Path("work/vocab.txt").read_bytes() == Path("expected.vocab").read_bytes()

    slurm("-V", "work/vocab.txt", "--pairs-args", "-w 10", *shards)
    assert steps_that_read() == ["cooc-count"]
    assert result() == one_machine(shards, pairs=["-w", 10], given="expected.vocab")


def test_a_killed_task_fails_the_run_and_the_next_run_finishes_it(gcide):
    shards = [write(f"shard{n}.gz", content) for n, content in enumerate(gcide[:8])]
    write("kill-one", "")
    failure = slurm("--vocab-args", "-m 5", *shards, status=1)
    lost = re.findall(r"shard\d\.gz: count failed; see (.*)", failure.err)
    assert 1 <= len(lost) <= 2  # an element of the array has one shard or two
    assert "CANCELLED" in Path(lost[0]).read_text()
    assert not Path("counts").exists()
    assert run("squeue", "--noheader").text == ""

    reads()
    slurm("--vocab-args", "-m 5", *shards)
    assert steps_that_read() == ["cooc-count"] * len(lost)
    assert result() == one_machine(shards, vocab=["-m", 5])


def test_a_damaged_shard_is_named_and_the_old_result_stays():
    shards = small_shards(3)
    write("1.gz", Path("1.gz").read_bytes()[:-9])
    write("counts", "old")
    failure = slurm(*shards, status=1)
    assert re.search(r"/1\.gz: words failed; see .*words-1\.log", failure.err)
    assert "1 of 3 words tasks failed" in failure.err
    assert result() == b"old"


def test_only_what_changed_is_done_again():
    shards = small_shards(2)
    write("words.txt", "red\nfox\njay\n")
    slurm("-V", "words.txt", *shards)
    reads()
    assert "is up to date" in slurm("-V", "words.txt", *shards).err

    write("counts", "spoilt")
    slurm("-V", "words.txt", *shards)
    assert (reads(), result()) == ([], one_machine(shards, given="words.txt"))

    write("0.gz", gzip.compress(b"jay jay fox\n"))
    slurm("-V", "words.txt", *shards)
    assert (len(reads()), result()) == (1, one_machine(shards, given="words.txt"))

    slurm("-V", "words.txt", "--pairs-args", "--positional", *shards)
    expected = one_machine(shards, pairs=["--positional"], given="words.txt")
    assert (len(reads()), result()) == (2, expected)

    write("words.txt", "fox\nred\njay\n")
    slurm("-V", "words.txt", *shards)
    assert (len(reads()), result()) == (2, one_machine(shards, given="words.txt"))


def test_odd_names_stay_names_and_a_changed_stop_list_counts():
    names = ["a b", "it's", '"q"', "$(touch hit)", "-x", "new\nline", "%a*", "caf\udce9"]
    for number, name in enumerate(names):
        write(name, f"red fox {number} jay\n")
    work = "w o'r%ak"
    for stop in "fox\n", "red\n":
        write("stop list", stop)
        flags = "--vocab-args", "-x 'stop list'", "--encode-args", "--oov drop"
        run("cooc-slurm", "--work", work, "--wait", *flags, "--", *names)
        expected = one_machine(["--", *names], ["-x", "stop list"], ["--oov", "drop"])
        assert Path(work, "counts.cooc").read_bytes() == expected
    assert list(Path(work).glob("run-*/count-0.log"))
    assert not Path("hit").exists()


def test_a_word_that_is_left_out_keeps_its_place_unless_it_is_dropped():
    shards = write("a", "the x of\n" * 99), write("b", "the y of\nof the\n")
    flags = "--vocab-args", "-m 100", "--pairs-args", "--left 0 --right 1", "-T", Path.cwd()
    slurm(*flags, *shards)
    assert cells(result()) == {("of", "the"): 1}
    assert result() == run("cooc", "count", "-m", 100, "--left", 0, "--right", 1, *shards).out
    assert run("decode", "--to", "vocab", "counts").text == "of 101\nthe 101\n"
    assert "unknown" in run("encode", "-V", "work/vocab.txt", "a").err
    assert "unknown" not in sh("cat work/run-*/count-*.log").text

    slurm(*flags, "--encode-args", "--oov drop", *shards)
    assert cells(result()) == {("of", "the"): 1, ("the", "of"): 100}


def test_boolean_counts_and_their_windows_add_up():
    shards = small_shards(3)
    slurm("--pairs-args", "--boolean 3", "--fan-in", 2, *shards)
    assert result() == one_machine(shards, pairs=["--boolean", 3])


def test_terms_and_token_numbers_need_no_vocabulary():
    shards = small_shards(3)
    for terms in "red fox\nfox 1\nzero\t0\n", "blue jay\nred\n":
        slurm("--terms", write("terms", terms), *shards)
        assert steps_that_ended() == ["count"] * 3 + ["result"]
        assert result() == run("cooc", "count", "--tokenized", "--terms", "terms", *shards).out
        assert cells(result())
    said = slurm("--terms", write("terms", "red\nRed Fox\n"), *shards).err
    assert "1 of its terms had no match, such as 'Red_Fox'" in said

    shards = [write(f"{n}.bin", bytes([1, 0, 2, 0, 3, 0, n, 0] * 2)) for n in range(2)]
    nested = "--terms", write("terms", "1 2\n2\n0\n"), "--nested"
    for labels in nested, ("--size", "4"):
        flags = "--from", "u16", "--document-length", "4", *labels
        slurm("--encode-args", " ".join(flags), "--pairs-args", "--boolean document", *shards)
        assert result() == run("cooc", "count", *flags, "--boolean", "document", *shards).out


def record_shards():
    texts = [[f"L’été {n}, rouge!", "Rouge\nfox"] for n in range(3)]
    lines = ["".join(json.dumps({"body": text}) + "\n" for text in shard) for shard in texts]
    return [write(f"it's {n}.gz", gzip.compress(text.encode())) for n, text in enumerate(lines)]


def test_a_filter_turns_each_shard_into_text_and_another_filter_counts_again():
    shards = record_shards()
    for flags in "--no-fold", "--keep-case":
        slurm("--filter", f"plaintext -f 'body' | tokenize {flags} | head -c -1", *shards)
        assert steps_that_read() == ["cooc-words"] * 3 + ["cooc-count"] * 3
        text = run("tokenize", flags, stdin=run("plaintext", "-f", "body", *shards).out).out
        assert result() == one_machine([write("text", text)])


def test_a_failure_in_any_part_of_a_filter_fails_its_step():
    shards = record_shards()
    write(shards[1], '{"body":"a"}\n{"body":"cut')
    failure = slurm("--filter", "plaintext -f body | tokenize", *shards, status=1)
    assert "1 of 3 words tasks failed" in failure.err and "line 2" in failure.err
    assert len(os.listdir("work/parts")) == 2


def test_small_files_share_tasks():
    names = [write(f"{n}.txt", f"red {n % 7} fox\n") for n in range(2000)]
    write("list", "\n".join(names))
    write("words.txt", run("vocab", *names).out)
    listed = slurm("-V", "words.txt", "--files-from", "list").err
    assert re.search(r"count: job \d+, 100 tasks", listed)
    assert result() == one_machine(names, given="words.txt")


def test_each_step_gets_its_own_partition_and_its_programs_follow_the_allocation():
    shards = small_shards(1)
    steps = "--step-args", "count -p second --mem=600M", "--step-args", "merge -p main"
    slurm("--gpus", "--sbatch-args", "-p first -c 2 --mem=900M", *steps, *shards)
    assert reads() == ["cooc-words gpu=none -j 2 -S 300M", "cooc-count gpu=0 -j 2 -S 200M"]
    assert ends() == [
        "words first gpu=none",
        "vocabulary first gpu=none",
        "copy first gpu=none",
        "count second gpu=0",
        "result main gpu=none",
    ]
    assert result() == one_machine(shards)


def test_a_second_run_waits_its_turn():
    arguments = "--work", "work", "--sbatch-args", "--hold", *small_shards(1)
    run("cooc-slurm", *arguments)
    refusal = fails("cooc-slurm", *arguments, saying="still queued")
    sh(refusal.err.partition("run: ")[2])
    assert run("squeue", "--noheader").text == ""


def test_a_refusal_by_sbatch_is_shown():
    flags = "--work", "work", "--sbatch-args", "-p nowhere"
    fails("cooc-slurm", *flags, *small_shards(1), saying=["sbatch failed", "partition"])


def given_words():
    return "-V", write("words.txt", "red\nfox\njay\n")


def test_jobs_on_another_cluster_are_found_whatever_the_environment_says():
    env = {
        "SLURM_CONF": Path(os.environ["SLURM_CONF"]).with_name("other.conf"),
        "SQUEUE_STATES": "SUSPENDED",
        "SQUEUE_PARTITION": "second",
        "SLURM_MEM_PER_NODE": 90_000,
        "SLURM_CPUS_PER_TASK": 64,
    }
    arguments = *given_words(), *small_shards(1), "--sbatch-args", "-M local --mem-per-cpu=300M"
    run("cooc-slurm", "--work", "work", *arguments, "--sbatch-args", "--hold", env=env)
    refusal = slurm(*arguments, env=env, status=1)
    assert "still queued" in refusal.err
    sh(refusal.err.partition("run: ")[2], env=env)

    slurm(*arguments, env=env)
    assert reads() == ["cooc-count gpu=none -j 1 -S 100M"]
    assert result() == one_machine(["0.gz"], given="words.txt")


@pytest.fixture
def four_jobs_at_most():
    change = "sacctmgr -i modify user root set MaxSubmitJobs="
    is_in_force = "[[ $(scontrol show assoc_mgr flags=assoc) == *MaxSubmitJobs=4* ]]"
    sh(f"{change}4; until {is_in_force}; do sleep 0.1; done")
    yield
    sh(f"{change}-1; while {is_in_force}; do sleep 0.1; done")


def test_a_limit_on_queued_jobs_narrows_the_arrays_or_is_named(four_jobs_at_most):
    shards = small_shards(7)
    assert "needs 5 jobs in the queue at once" in slurm(*shards, status=1).err
    assert run("squeue", "--noheader").text == ""

    assert re.search("7 tasks, [23] at a time", slurm(*given_words(), *shards).err)
    assert result() == one_machine(shards, given="words.txt")


def set_time(name, seconds):
    os.utime(name, (seconds, seconds))


def test_times_in_whole_seconds_hide_no_change():
    arguments = *given_words(), write("shard", "red fox\n")
    second = int(time.time())
    set_time("shard", second)
    run("cooc-slurm", "--work", "work", *arguments, "--sbatch-args", "--hold")
    assert int(time.time()) > second  # so a change from now on gives the shard another time
    run("scancel", "--user=root")

    slurm(*arguments)
    set_time("counts", second)
    assert "is up to date" in slurm(*arguments).err
    write("counts", bytes(len(result())))
    set_time("counts", second)
    slurm(*arguments)
    assert result() == one_machine(["shard"], given="words.txt")


def test_outputs_that_a_dying_node_spoilt_are_made_again():
    shards = small_shards(2)
    slurm(*shards)
    ends()
    words, counts = (min(Path("work/parts").glob(f"{kind}-*")) for kind in ("words", "count"))
    for part in words, *Path("work/parts").glob("vocabulary-*"):
        write(part, part.read_bytes().splitlines(keepends=True)[0])
    write(counts, bytes(counts.stat().st_size))
    write("counts", "")
    slurm(*shards)
    assert steps_that_ended() == ["words", "vocabulary", "count", "result"]
    assert result() == one_machine(shards)


def test_counts_that_have_no_checksum_file_are_kept_if_they_are_sound():
    arguments = *given_words(), *small_shards(3)
    slurm(*arguments)
    ends()
    shutil.rmtree("work/checksums")
    cut = min(Path("work/parts").glob("count-*"))
    write(cut, cut.read_bytes()[:-1])
    slurm(*arguments)
    assert steps_that_ended() == ["count", "result"]
    assert result() == one_machine(arguments[2:], given="words.txt")
