"""The jobs that count terms among a language model's token numbers."""

from collections.abc import Iterator
from dataclasses import replace

from job import PEER, Job, threaded

NUMBERS = "--from u16 --document-length 2048"


def recipes(tokens: int) -> dict[str, str]:
    def run_of(size: int) -> str:
        return f"head -c {2 * size} /dev/zero"

    def list_of_runs(longest: int) -> str:
        """The terms 0, 0 0 and so on; and the same with a 1 at either end, which never match."""
        lines = 'run = run " 0"; print "run\\t" run; print "no\\t1" run; print "no\\t" run " 1"'
        return f"seq {longest} | awk '{{ {lines} }}'"

    written = {
        "main.u16": "encode -n 50255 main.txt | raw-ids --narrow",
        "medium.u16": "encode -n 50255 medium.txt | raw-ids --narrow",
        "some.terms": "$PYTHON $HERE/draw_terms.py main.u16 10000",
        "many.terms": f"$PYTHON $HERE/draw_terms.py main.u16 {max(tokens // 800, 1)}",
        "run.u16": run_of(tokens),
        "short-runs.terms": list_of_runs(10),
        "long-runs.terms": list_of_runs(1000),
    }
    return {name: f"{command} > {name}" for name, command in written.items()}


def terms() -> Iterator[Job]:
    count = f"cooc count -q {NUMBERS} --terms some.terms --nested --boolean document main.u16"
    on_cpu = f"{count} --device cpu"
    yield Job("count", count, on_cpu, target=3)
    yield Job("cpu", on_cpu, count, baseline="terms/count")
    yield Job(
        "aho-corasick",
        f"{PEER}/term_pairs.py some.terms main.u16 2048",
        f"{count} | decode --info | grep -E '^(cells|total)'",
        baseline="terms/count",
        needs=("ahocorasick_rs", "scipy"),
    )

    yield threaded("encode", f"encode -q {NUMBERS} --nested --terms some.terms main.u16")
    for name, arguments, scale in (
        ("an-eighth", f"{NUMBERS} --nested --terms some.terms medium.u16", 1 / 8),
        ("million", f"{NUMBERS} --nested --terms many.terms main.u16", 1),
        ("short-runs", "--from u16 --terms short-runs.terms run.u16", 1),
        ("long-runs", "--from u16 --terms long-runs.terms run.u16", 1),
    ):
        job = threaded(name, f"encode -q {arguments}")
        yield replace(job, baseline="terms/encode", scale=scale)


SECTIONS = (terms,)
