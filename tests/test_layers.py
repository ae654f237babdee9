"""The sources keep their layers: common/ is built from the bottom up, and programs stand apart."""

import os
import re
from pathlib import Path

import pytest

from harness import ROOT, write

# The folders of common/. Each may include itself and those before it.
LAYERS = [
    "base",
    "os",
    "threads",
    "format",
    "matrix",
    "linalg",
    "lexicon",
    "checks",
    "text",
    "lists",
    "wordcount",
    "compare",
    "prose",
    "gpu",
    "cli",
]

# Only a program's main.c and options.c may include common/cli/, apart from this header.
TABLE_WRITER = Path("common/cli/table.h")

SUFFIXES = {".c", ".cpp", ".h", ".cu", ".cuh"}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)


def included_by(source, root):
    """The project's files that a source includes, found as the compiler finds them."""
    for name in INCLUDE.findall(source.read_text()):
        found = [folder / name for folder in (source.parent, root) if (folder / name).exists()]
        if found:
            yield Path(os.path.relpath(found[0], root))


def breaches_in(source, root, allowed):
    """`allowed` lists the folders from which the source may include."""
    name = source.relative_to(root)
    may_use_cli = name.is_relative_to("common/cli") or (
        name.name in ("main.c", "options.c", "options.h") and not name.is_relative_to("common")
    )
    for header in included_by(source, root):
        is_allowed = any(header.is_relative_to(folder) for folder in allowed)
        is_for_main = header.is_relative_to("common/cli") and header != TABLE_WRITER
        if not is_allowed or (is_for_main and not may_use_cli):
            yield f"{name} includes {header}"
    if not may_use_cli and re.search(r"\bstruct\s+cli\b", source.read_text()):
        yield f"{name} mentions struct cli"


def has_files(path):
    return any(found.is_file() for found in [path, *path.rglob("*")])


def breaches(root):
    layers = [f"common/{layer}" for layer in LAYERS]
    mains = [
        *root.glob("*/main.c"),
        *root.glob("tools/*/main.c"),
        *root.glob("tools/glove/*/main.c"),
    ]
    programs = [main.parent.relative_to(root) for main in mains if main.parent.name != "common"]
    assert programs
    allowed_in = {layer: layers[: at + 1] for at, layer in enumerate(layers)}
    allowed_in.update({program: [*layers, program] for program in programs})

    entries = (entry for entry in (root / "common").iterdir() if has_files(entry))
    found = [f"common/{entry.name} is no layer" for entry in entries if entry.name not in LAYERS]
    for folder, allowed in allowed_in.items():
        for source in (root / folder).rglob("*"):
            if source.suffix in SUFFIXES:
                found += breaches_in(source, root, allowed)
    return found


def test_the_sources_keep_their_layers():
    assert breaches(ROOT) == []


SOUND_TREE = {
    "common/base/fail.h": "#include <stdio.h>",
    "common/os/file.h": '#include "common/base/fail.h"',
    "common/cli/cli.h": '#include "common/os/file.h"\nstruct cli;',
    "common/cli/table.h": "",
    "pairs/count.h": '#include "common/cli/table.h"\nstruct client;',
    "pairs/main.c": '#include "common/cli/cli.h"\n#include "pairs/count.h"\nstruct cli cli;',
    "tools/decode/formats.h": "",
    "tools/decode/main.c": '#include "tools/decode/formats.h"',
    "tools/tally/main.c": "",
}


@pytest.mark.parametrize(
    ("name", "content", "breach"),
    [
        ("common/util.h", "", "common/util.h is no layer"),
        ("common/extra/a.h", "", "common/extra is no layer"),
        ("common/base/a.c", '#include "common/os/file.h"', "includes common/os/file.h"),
        ("common/base/a.c", '#include "../os/file.h"', "includes common/os/file.h"),
        ("common/base/a.c", "#  include <common/os/file.h>", "includes common/os/file.h"),
        ("common/gpu/a.cu", '#include "pairs/count.h"', "includes pairs/count.h"),
        ("common/text/a.h", '#include "common/cli/table.h"', "includes common/cli/table.h"),
        ("common/text/a.h", "void f(struct cli *);", "mentions struct cli"),
        ("pairs/count.c", '#include "common/cli/cli.h"', "includes common/cli/cli.h"),
        ("pairs/gpu/a.cuh", "void f(struct cli *);", "mentions struct cli"),
        ("tools/tally/main.c", '#include "pairs/count.h"', "includes pairs/count.h"),
        ("tools/tally/a.c", '#include "tools/decode/formats.h"', "includes tools/decode/formats.h"),
    ],
)
def test_a_planted_breach_is_found_and_nothing_else(name, content, breach):
    for path, text in {**SOUND_TREE, name: content}.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        write(path, text)
    assert breaches(Path.cwd()) in ([breach], [f"{name} {breach}"])
