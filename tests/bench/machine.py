"""Names the hardware, and says what a job needs that this machine lacks."""

import functools
import importlib.util
import os
import platform
import re
import shutil
from pathlib import Path

from measure import BenchError, shell

DICTIONARY = Path("/usr/share/dictd/gcide.dict.dz")


def cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))


@functools.cache
def gpu() -> str:
    """The first GPU's name and size; empty if there is none."""
    try:
        return shell("nvidia-smi -i 0 --query-gpu=name,memory.total --format=csv,noheader")
    except BenchError:
        return ""


@functools.cache
def hardware() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {len(cores())} cores, {memory:.0f} GiB;"
        f" {gpu() or 'no GPU'}; Linux {platform.release()}"
    )


def lack(need: str) -> str:
    """Why a need is not met; empty if it is."""
    if need == "gpu":
        return "" if gpu() else "there is no GPU"
    if need == "glove":
        return "" if os.environ.get("GLOVE_BIN") else "GLOVE_BIN does not name GloVe's build folder"
    if need == "other":
        return "" if os.environ.get("OTHER_BIN") else "OTHER_BIN does not name another build's bin"
    if need == "gcide":
        return "" if DICTIONARY.exists() else "Debian's dict-gcide is not installed"
    if need.startswith("$"):
        return f"{need[1:]} is not set"
    if need.startswith("/"):
        return "" if Path(need).exists() else f"there is no {need}"
    if need in (
        "numpy",
        "scipy",
        "sklearn",
        "torch",
        "duckdb",
        "pyarrow",
        "gensim",
        "tomotopy",
        "nltk",
        "ahocorasick_rs",
    ):
        return "" if importlib.util.find_spec(need) else f"Python has no {need}"
    return "" if shutil.which(need) else f"{need} is not built or installed"
