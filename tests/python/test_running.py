"""How the package runs the programs: failures, warnings, progress and interrupts."""

import contextlib
import ctypes
import gc
import io
import os
import resource
import signal
import sys
import threading
import time
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cooc
from harness import BUILD, ROOT, TIMEOUT, run, write


def descendants():
    """The names of the processes that this one started, and that those did, by their ids."""
    parents, names = {}, {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        try:
            start, _, rest = file.read_text().rpartition(") ")
        except OSError:
            continue  # it has ended
        number = int(file.parent.name)
        parents[number], names[number] = int(rest.split()[1]), start.partition("(")[2]

    def is_ours(number):
        return number in parents and (parents[number] == os.getpid() or is_ours(parents[number]))

    return {number: name for number, name in names.items() if is_ours(number)}


def reap_all(*_):
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


@pytest.fixture(params=[signal.SIG_DFL, signal.SIG_IGN, reap_all], ids=["", "ignored", "reaped"])
def any_sigchld(request):
    before = signal.signal(signal.SIGCHLD, request.param)
    yield
    signal.signal(signal.SIGCHLD, before)


def wait_for(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def count_a_pipe_while(action, **keywords):
    """The count lasts as long as the action, which is given the pipe."""

    def hold_open():
        with open("pipe", "wb", buffering=0) as pipe:
            wait_for(lambda: "kmerge" in descendants().values())
            action(pipe)

    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        holder = pool.submit(hold_open)
        try:
            return cooc.count(files="pipe", tokenized=True, device="cpu", **keywords)
        finally:
            holder.result()


def descriptors():
    return set(os.listdir("/proc/self/fd"))


def notebook_screen(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", types.ModuleType("ipykernel"))
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    return sys.stderr


def test_the_stage_that_failed_first_gives_the_message(any_sigchld):
    assert cooc.count(["a b"])["a", "b"] == 1
    with pytest.raises(cooc.Error, match="^pairs: .*--window.*255"):
        cooc.count(["a b"] * 200_000, window=256)
    with pytest.raises(
        cooc.Error, match="^cooc count: missing.txt: cannot open.*; check the name$"
    ):
        cooc.count(files="missing.txt", vocab=["a"])


def test_a_message_names_the_object_and_not_its_descriptor():
    vectors = cooc.count(["a b"]).svd(1)
    with pytest.raises(cooc.Error, match="^nearest: the vectors: .*'zebra'"):
        vectors.nearest("zebra")
    with pytest.raises(cooc.Error, match="holds NUL"):
        vectors.nearest("a\0b")


def test_a_full_disk_names_the_folder():
    script = "import cooc; cooc.count(files='text')"
    write("text", " ".join(map(str, range(99))))
    limited = "prlimit", "--fsize=1000", sys.executable, "-Bc", script
    shown = run(*limited, env={"PYTHONPATH": ROOT / "python"}, status=1).err
    assert f"cooc.Error: kmerge: the counts, in {Path.cwd()}: cannot write" in shown


def test_a_missing_folder_or_program_is_named(monkeypatch):
    with pytest.raises(cooc.Error, match="^nowhere: cannot create a temporary file"):
        cooc.count(["a"], temp_dir="nowhere")
    monkeypatch.setenv("COOC_BIN", "elsewhere")
    with pytest.raises(cooc.Error, match="^elsewhere/cooc: cannot run: .*COOC_BIN"):
        cooc.count(["a"])


@pytest.mark.parametrize(
    ("program", "saying"),
    [("pairs", "pairs was ended by signal 9"), ("cooc", "^cooc count: ended by SIGKILL")],
)
def test_a_program_that_is_killed_is_named(any_sigchld, program, saying):
    def kill(_):
        (number,) = (number for number, name in descendants().items() if name == program)
        os.kill(number, signal.SIGKILL)

    with pytest.raises(cooc.Error, match=f"{saying}.*if memory ran out"):
        count_a_pipe_while(kill)


def test_a_status_that_is_lost_unseen_by_python_is_a_failure():
    set_handler = ctypes.CDLL(None).signal
    set_handler(int(signal.SIGCHLD), ctypes.c_void_p(signal.SIG_IGN))
    try:
        with pytest.raises(cooc.Error, match="its exit status was lost"):
            cooc.count(["a b"])
    finally:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)


@pytest.mark.parametrize("spare", range(7))
def test_too_many_open_files_get_the_cure_that_applies(spare):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(map(int, descriptors())) + 20, limits[1]))
    held = []
    with contextlib.suppress(OSError):
        while True:
            held.append(os.dup(0))
    try:
        for _ in range(spare):
            os.close(held.pop())
        with pytest.raises(cooc.Error, match="Too many open files; every Counts.* ulimit -n$"):
            cooc.count(["a b"])
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        for descriptor in held:
            os.close(descriptor)


def test_too_many_arguments_get_the_cure_that_applies():
    with pytest.raises(cooc.Error, match="give fewer words"):
        cooc.count(["a b"]).collocates(["w" * 999] * 10_000)


def test_it_works_without_standard_streams():
    script = "import cooc, os; os.closerange(0, 3); cooc.count(['a b']).save('counts')"
    run(sys.executable, "-Bc", script, env={"PYTHONPATH": ROOT / "python"})
    assert cooc.load("counts")["a", "b"] == 1


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(cooc.ProgramWarning, match="^tokenize: the documents: .*UTF-8") as seen:
        cooc.count(["caf\udce9 noir"])
    assert {warning.filename for warning in seen} == {__file__}


def test_quiet_work_has_no_warnings(recwarn):
    cooc.count(["caf\udce9 noir"], quiet=True)
    assert not recwarn


def test_verbose_work_prints_its_notes(capsys):
    counts = cooc.count(["a b"])
    counts.train(2, epochs=2)
    assert not capsys.readouterr().err
    counts.train(2, epochs=2, verbose=True)
    assert "train: epoch 2 of 2" in capsys.readouterr().err


def test_an_interrupt_leaves_no_process_and_no_file(any_sigchld):
    before = descendants(), descriptors()

    def interrupt(_):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        wait_for(lambda: descendants() == before[0])

    with pytest.raises(KeyboardInterrupt) as raised:
        count_a_pipe_while(interrupt)
    assert any(entry.name == "finish" for entry in raised.traceback)
    del raised
    gc.collect()
    assert descriptors() <= before[1]
    assert os.listdir() == ["pipe"]


def test_a_generator_that_fails_gives_its_own_error_and_leaves_nothing():
    def documents():
        yield "a b"
        raise LookupError("from the generator")

    before = descriptors()
    with pytest.raises(LookupError, match="from the generator"):
        cooc.count(documents())
    assert descriptors() <= before and not os.listdir()


def test_an_object_has_no_named_file_and_frees_its_own():
    before = descriptors()
    scores = cooc.count(["a b"]).pmi()
    assert len(descriptors() - before) == 1 and not os.listdir()
    del scores
    assert descriptors() <= before


def test_threads_can_share_an_object():
    counts = cooc.count(["a b", "c d"])
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda base: counts.pmi(base=base)["a", "b"], [2] * 8)
        assert list(found) == [2] * 8


def test_a_notebook_shows_the_programs_progress_and_then_clears_it(monkeypatch):
    screen = notebook_screen(monkeypatch)

    def feed(pipe):
        wait_for(lambda: pipe.write(b"a b\n" * 50_000) and screen.getvalue())

    assert count_a_pipe_while(feed)["a", "b"] % 50_000 == 0
    _, first, *_, blank, end = screen.getvalue().split("\r")
    assert first.startswith(("encode: ", "pairs: ", "kmerge: ")) and first.isprintable()
    assert blank.isspace() and not end


def test_a_notebook_shows_the_progress_of_a_slow_generator(monkeypatch):
    screen = notebook_screen(monkeypatch)

    def documents():
        for _ in range(100 * TIMEOUT):
            if screen.getvalue():
                return
            time.sleep(0.01)
            yield "a b"

    cooc.count(documents())
    assert screen.getvalue().startswith("\rcooc: reading ")


def test_a_notebook_gets_the_same_warnings_and_errors(monkeypatch):
    notebook_screen(monkeypatch)
    with pytest.warns(cooc.ProgramWarning, match="^tokenize: the documents: .*UTF-8"):
        cooc.count(["caf\udce9 noir"])
    with pytest.raises(
        cooc.Error, match="^cooc count: missing.txt: cannot open.*; check the name$"
    ):
        cooc.count(files="missing.txt")


def test_the_wheel_lists_every_program():
    settings = (ROOT / "pyproject.toml").read_text()
    for program in os.listdir(BUILD / "bin"):
        assert f'\n{program} = "cooc_programs:launch"\n' in settings
