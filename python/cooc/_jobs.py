"""Turns the corpus and the keywords of a call into the command of one of cooc's jobs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal

from ._commands import Command
from ._documents import STRING, TOKENS, Documents, check_documents, write_documents
from ._errors import Error
from ._files import OpenFile, Paths, TemporaryFile, each_path, input_file
from ._mixed import SPELLING_FLAGS, add_spellings, with_strings_tokenized
from ._word_lists import vocabulary, word_list

Format = Literal["text", "jsonl", "csv", "tsv", "conllu", "vertical", "parquet", "u16", "u32"]
Quotes = Literal["double", "backslash", "none"]

ONLY_FOR_FILES = (
    *("encoding", "paragraphs"),
    *("field", "where", "split_lines", "quotes", "no_heading", "skip_bad", "read_ahead"),
)


class FileList(TemporaryFile):
    """For --files-from, which takes any number of names. It starts with an empty one, so that no
    first name can pass for the signature of a format."""

    def __init__(self, files: Paths, temp_dir: Any) -> None:
        inputs = list(map(input_file, each_path(files)))
        if not inputs:
            raise Error("files= is empty; check the pattern or the folder that it came from")
        super().__init__("files=", temp_dir)
        self.listed = [file for file in inputs if isinstance(file, OpenFile)]
        names = (file.path if isinstance(file, OpenFile) else str(file) for file in inputs)
        self.extend(b"\0" + os.fsencode(name) for name in names)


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
    weight = flags.get("weight")
    if isinstance(weight, Iterable) and not isinstance(weight, str):
        flags["weight"] = ",".join(map(without_exponent, weight))
    return flags


def text_of(documents: Documents, flags: dict[str, Any]) -> OpenFile:
    """Writes the documents, and sets the flags with which a job must read them."""
    check_documents(documents)
    unfit = [keyword for keyword in ONLY_FOR_FILES if flags.get(keyword)]
    if unfit or flags["format"] not in (None, "text"):
        keyword = unfit[0] if unfit else "format"
        raise TypeError(f"{keyword}= is for files=; in a list, each string is one document")
    lines = write_documents(documents, "the documents", flags["temp_dir"], flags["quiet"])
    flags["lines"] = True
    if flags["tokenized"] or TOKENS not in lines.kinds:
        return lines.file
    flags["tokenized"] = True
    if STRING not in lines.kinds:
        return lines.file
    text = with_strings_tokenized(lines, flags)
    add_spellings(flags, [text])
    flags.update(dict.fromkeys([*SPELLING_FLAGS, "sentences"]))
    return text


def corpus_of(keywords: dict[str, Any]) -> tuple[list[OpenFile], dict[str, Any]]:
    """A job's operands and flags, from all the arguments of a public function."""
    flags = flags_of(keywords)
    documents, files, files_from = map(flags.pop, ("documents", "files", "files_from"))
    if sum(source is not None for source in (documents, files, files_from)) != 1:
        raise TypeError("give either the documents, or files=[...], or files_from=")
    if documents is not None:
        return [text_of(documents, flags)], flags
    listed = input_file(files_from) if files is None else FileList(files, flags["temp_dir"])
    return [], {**flags, "files_from": listed}


def job(name: str, keywords: dict[str, Any]) -> Command:
    operands, flags = corpus_of(keywords)
    return Command(f"cooc {name}", *operands, **flags)
