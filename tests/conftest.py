"""Gives each test its own folder and the programs on its PATH, and prints the closing line."""

import os
import signal

import pytest

pytest.register_assert_rewrite("harness")

import harness  # noqa: E402

# A sanitizer's finding must not pass for a program's own exit 1.
SANITIZER_OPTIONS = "exitcode=99:halt_on_error=1:allocator_may_return_null=1"


def pytest_configure():
    # A script's background job starts with SIGINT ignored, and one under nohup with SIGHUP. The
    # programs would inherit that, but they do not inherit a handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    os.environ["PATH"] = f"{harness.BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
        os.environ.setdefault(name, SANITIZER_OPTIONS)
    # A failure exits at once, without joining its threads: neither report them nor wait for them.
    threads = "report_thread_leaks=0:atexit_sleep_ms=0"
    os.environ.setdefault("TSAN_OPTIONS", f"{SANITIZER_OPTIONS}:{threads}")


def pytest_sessionstart(session):
    """Without a GPU, says so once, and not in hundreds of failures."""
    if harness.DEVICE != "gpu" or hasattr(session.config, "workerinput"):
        return
    probe = harness.sh("echo a b | encode -V <(echo a) -q | pairs --device gpu", status=None)
    if probe.status:
        pytest.exit(f"the GPU cannot be tested: {probe.err.strip()}", returncode=1)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or not reporter.stats or hasattr(config, "workerinput"):
        return

    def count(*outcomes):
        return sum(len(reporter.stats.get(outcome, ())) for outcome in outcomes)

    skipped = f", {count('skipped')} skipped" if count("skipped") else ""
    reporter.write_line(f"{count('passed')} passed, {count('failed', 'error')} failed{skipped}")
