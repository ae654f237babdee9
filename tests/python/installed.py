"""What pip installed works by itself. check_wheel.sh makes the environments and runs this."""

import ast
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cooc
from harness import BUILD, ROOT, run, sh, started, write

WHEEL = Path(os.environ["ENVIRONMENTS"], "from wheel")
GIT = Path(os.environ["ENVIRONMENTS"], "from-git")
either_way = pytest.mark.parametrize("home", [WHEEL, GIT], ids=["wheel", "git"])

SENTENCES = ["the king rules", "the queen rules", "a dog barks"]
ON_EVERY_LINUX = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|z|gcc_s|stdc\+\+))\.so")


def activated(home):
    """Nothing of the checkout is within reach."""
    return {"PATH": f"{home}/bin:/usr/bin:/bin", "COOC_BIN": ""}


def test_the_package_under_test_is_the_installed_one():
    assert Path(cooc.__file__).is_relative_to(WHEEL)
    assert Path(cooc.__file__).with_name("py.typed").exists()


@either_way
def test_sentences_become_gensim_vectors(home):
    script = f"""import cooc
vectors = cooc.count({SENTENCES}).pmi(positive=True).svd(dimensions=6).to_gensim()
print(vectors.most_similar("king")[0][0])"""
    assert run("python", "-c", script, env=activated(home)).text == "queen\n"


@either_way
def test_every_program_is_on_the_path_with_its_manual(home):
    folders = [*ROOT.glob("*/main.c"), *ROOT.glob("tools/*/main.c")]
    for program in *(main.parent.name for main in folders), "cooc-slurm", "cooc-parquet":
        assert program in run(home / "bin" / program, "--version", env=activated(home)).text
        assert (home / f"share/man/man1/{program}.1").exists()


@either_way
def test_the_programs_make_a_pipeline(home):
    write("corpus.txt", "\n".join(SENTENCES))
    pipeline = "encode corpus.txt | pairs | kmerge | pmi -p | svd -k 6 | nearest --top 1 - king"
    script = f"vocab <(tokenize corpus.txt) > vocab.txt; {pipeline}"
    assert sh(script, env=activated(home)).text == "king\tqueen\t1.0000\n"


def test_a_command_ends_by_sigpipe_as_the_program_does():
    reading, writing = os.pipe()
    os.close(reading)
    with started(WHEEL / "bin/vocab", write("text", "a"), stdout=writing) as process:
        assert process.wait() == -signal.SIGPIPE
    os.close(writing)


def test_without_its_extra_cooc_parquet_names_it():
    shown = run(GIT / "bin/cooc-parquet", "a.parquet", stdout=subprocess.DEVNULL, status=1).err
    assert shown.startswith("cooc-parquet: ") and "parquet extra" in shown


def test_the_wheel_carries_the_libraries_that_its_programs_load():
    cooc.count(SENTENCES).save("counts.cooc")
    commands = [[program, "--version"] for program in (BUILD / "bin").glob("*")]
    for in_python in "cooc-slurm", "cooc-parquet":
        commands.remove([BUILD / "bin" / in_python, "--version"])
    commands.append([BUILD / "bin/svd", "--device=cpu", "-k2", "counts.cooc"])
    trace = "".join(run(*command, env={"LD_DEBUG": "libs"}).err for command in commands)
    loaded = set(map(Path, re.findall(r"calling init: (.*)", trace)))
    outside = [path for path in loaded if not path.is_relative_to(WHEEL)]
    assert [path for path in outside if not ON_EVERY_LINUX.match(path.name)] == []
    for library in "openblas", "icuuc", "simdjson", "zstd":
        assert any(library in path.name for path in loaded)


def test_the_wheel_carries_the_licence_notices_of_its_libraries():
    (folder,) = BUILD.parent.glob("cooc-*.dist-info/licenses")
    libraries = [path.name.split("-")[0] for path in BUILD.parent.glob("cooc.libs/*")]
    assert "libzstd" in libraries
    for library in *libraries, "xxhash":
        assert "copyright" in (folder / f"{library}.txt").read_text().lower()
    assert "GNU GENERAL PUBLIC LICENSE" in (folder / "libgfortran.txt").read_text()


def test_the_readmes_example_finds_neighbours_and_draws_a_map():
    (example,) = re.findall(r"^```python\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S)
    labels = """
from matplotlib import pyplot
print({text.get_text(): list(map(float, text.xy)) for text in pyplot.gca().texts})"""
    result = run(sys.executable, "-c", example + labels, env=activated(WHEEL))
    collocates, neighbours, drawn = result.lines
    assert "'raised'" in collocates
    assert "'integers'" in neighbours and "Warning" not in result.err
    assert Path("words.png").read_bytes().startswith(b"\x89PNG")

    places = {word: complex(*place) for word, place in ast.literal_eval(drawn).items()}
    assert abs(places["loop"] - places["break"]) < abs(places["loop"] - places["decimal"])
    assert abs(places["class"] - places["metaclass"]) < abs(places["class"] - places["break"])
