"""Turns the corpus and the keywords of a call into the command of one of cooc's jobs.

Each public function spells out its job's keywords, so that help() and completion show them, and
passes them all here as locals(). A test holds them equal to the flags of the job's --help.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, Literal

from ._commands import Command
from ._documents import (
    STRING,
    TOKENS,
    Documents,
    check_documents,
    is_array_of_numbers,
    write_documents,
)
from ._errors import Error
from ._files import File, OpenFile, Path, Paths, TemporaryFile, each_path, input_file
from ._mixed import SPELLING_FLAGS, add_spellings, with_strings_tokenized
from ._word_lists import terms_file, vocabulary, word_list

Format = Literal["text", "jsonl", "csv", "tsv", "conllu", "vertical", "parquet", "u16", "u32"]
Quotes = Literal["double", "backslash", "none"]

ONLY_FOR_FILES = (
    *("encoding", "paragraphs", "by_file", "against_where"),
    *("field", "where", "split_lines", "quotes", "no_heading", "skip_bad", "read_ahead"),
)


def file_list(inputs: Sequence[File], temp_dir: Path | None) -> OpenFile:
    """For --files-from, which takes any number of names. It starts with an empty one, so that no
    first name can pass for the signature of a format."""
    names = (file.path if isinstance(file, OpenFile) else str(file) for file in inputs)
    listing = TemporaryFile("the list of files", temp_dir)
    listing.extend(b"\0" + os.fsencode(name) for name in names)
    listing.listed = [file for file in inputs if isinstance(file, OpenFile)]
    return listing


def named_files(files: Paths, keyword: str, temp_dir: Path | None) -> OpenFile:
    inputs = list(map(input_file, each_path(files)))
    if not inputs:
        raise Error(f"{keyword}= is empty; check the pattern or the folder that it came from")
    return file_list(inputs, temp_dir)


def without_exponent(number: float) -> str:
    """Python writes 0.00001 as 1e-05, which --weight does not take."""
    return format(Decimal(str(number)), "f") if isinstance(number, float) else str(number)


def flags_of(keywords: dict[str, Any]) -> dict[str, Any]:
    """Gives each keyword the form that its flag takes."""
    flags = dict(keywords)
    flags["no_fold"] = not flags.pop("fold") or flags["no_fold"]
    flags["lines"] = not flags.pop("unwrap") or flags["lines"]
    flags["exclude"] = word_list(flags.get("exclude"), "exclude")
    flags["vocab"] = vocabulary(flags.get("vocab"))
    flags["terms"] = terms_file(flags.get("terms"))
    weight = flags.get("weight")
    if isinstance(weight, Iterable) and not isinstance(weight, str):
        flags["weight"] = ",".join(map(without_exponent, weight))
    return flags


def check_corpus(documents: object, flags: dict[str, Any]) -> None:
    check_documents(documents)
    for keyword in ONLY_FOR_FILES:
        if flags.get(keyword):
            raise TypeError(f"{keyword}= is for files=; in a list, each string is one document")


def texts_of(corpora: dict[str, Documents], flags: dict[str, Any]) -> list[OpenFile]:
    """Writes each named corpus, and sets the flags with which a job must read them all."""
    if flags["format"] not in (None, "text"):
        raise TypeError("format= is for files=; in a list, each string is one document")
    written = [
        write_documents(documents, name, flags["temp_dir"], flags["quiet"])
        for name, documents in corpora.items()
    ]
    kinds = {kind for kind in (STRING, TOKENS) for lines in written if kind in lines.kinds}
    is_mixed = len(kinds) > 1 and not flags["tokenized"]
    flags.update(lines=True, tokenized=flags["tokenized"] or TOKENS in kinds)
    if not is_mixed:
        return [lines.file for lines in written]
    texts = [with_strings_tokenized(lines, flags) for lines in written]
    add_spellings(flags, texts)
    flags.update(dict.fromkeys([*SPELLING_FLAGS, "sentences"]))
    return texts


def take_documents(flags: dict[str, Any]) -> Any:
    """Removes the corpus from the flags. Files stay there, as a list for --files-from."""
    documents, files, files_from = flags.pop("documents"), flags.pop("files"), flags["files_from"]
    if sum(source is not None for source in (documents, files, files_from)) != 1:
        raise TypeError("give either the documents, or files=[...], or files_from=")
    if documents is not None:
        check_corpus(documents, flags)
    elif files is not None:
        flags["files_from"] = named_files(files, "files", flags["temp_dir"])
    else:
        flags["files_from"] = input_file(files_from)
    return documents


def corpus_of(keywords: dict[str, Any]) -> tuple[list[OpenFile], dict[str, Any]]:
    """A job's operands and flags, from all the arguments of a public function."""
    flags = flags_of(keywords)
    documents = take_documents(flags)
    if documents is None:
        return [], flags
    if "eos" in flags and (flags["format"] in ("u16", "u32") or is_array_of_numbers(documents)):
        from ._token_numbers import numbers_file

        return [numbers_file(documents, flags)], flags
    return texts_of({"the documents": documents}, flags), flags


def job(name: str, keywords: dict[str, Any]) -> Command:
    operands, flags = corpus_of(keywords)
    return Command(f"cooc {name}", *operands, **flags)


def comparison(keywords: dict[str, Any]) -> Command:
    """Each side's files are in a list, since no operand may stand before --against."""
    flags = flags_of(keywords)
    documents, temp_dir = take_documents(flags), flags["temp_dir"]
    against, against_where = flags.pop("against"), flags.pop("against_where")
    if against is None and not against_where:
        raise TypeError("give a second corpus as against=, or choose records with against_where=")
    if documents is not None:
        check_documents(against)
        texts = texts_of({"the first corpus": documents, "the second corpus": against}, flags)
        flags["files_from"], against = (file_list([text], temp_dir) for text in texts)
    elif against is not None:
        against = named_files(against, "against", temp_dir)
    command = Command("cooc compare", **flags)
    command.add_flags(against=True, files_from=against, where=against_where)
    return command
