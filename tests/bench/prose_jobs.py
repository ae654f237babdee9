"""The jobs that tokenize real text in several scripts, on one core.

PROSE_TEXTS may be the absolute path of a folder that has LANGUAGE.txt for each language. Without
it, Debian's fortunes-de, fortunes-ru and fortunes-zh serve for three of them. Each text is
repeated, so that starting up does not count, except for Chinese: tokenize would remember the
answers of ICU's dictionary.
"""

import os
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from job import Job, by_other_build
from machine import cores

FORTUNES = Path("/usr/share/games/fortunes")
LANGUAGES = "german", "russian", "chinese", "greek", "arabic", "hindi", "korean"
IN_FORTUNES = {"german": "de", "russian": "ru", "chinese": "chinese"}


def source_of(language: str) -> Path:
    """A file or a folder, which may not exist."""
    if folder := os.environ.get("PROSE_TEXTS"):
        return Path(folder, f"{language}.txt").absolute()
    return FORTUNES / IN_FORTUNES.get(language, language)


def recipe(language: str) -> str:
    files = f"find -H {shlex.quote(str(source_of(language)))} -type f ! -name '*.dat' -print0"
    copies = 1 if language == "chinese" else 20
    return f"for _ in $(seq {copies}); do {files} | sort -z | xargs -0 cat; done > {language}.txt"


def recipes() -> dict[str, str]:
    return {f"{language}.txt": recipe(language) for language in LANGUAGES}


def tokenizing(name: str, flags: str, text: str, need: str) -> Iterator[Job]:
    """The flags give the same words in a build that does not fold by default."""
    command = f"tokenize -q --fold {flags}{text}"
    job = Job(
        name,
        command,
        f"{command} -j 3",
        needs=("tokenize", need),
        launcher=("taskset", "-c", str(cores()[0])),
        amount=(f"wc -c < {text}", "B"),
    )
    yield job
    other = by_other_build(job, "languages")
    yield replace(other, expect="") if "--sentences" in flags else other  # abbreviations differ


def languages() -> Iterator[Job]:
    yield from tokenizing("english", "", "records.txt", "gcide")
    yield from tokenizing("sentences", "--sentences --language en ", "records.txt", "gcide")
    for language in LANGUAGES:
        yield from tokenizing(language, "", f"{language}.txt", str(source_of(language)))


SECTIONS = (languages,)
