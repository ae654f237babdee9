"""The recipe for a language model's training data, with GPT-2's tokenizer from its hub."""

import array
import sys
from pathlib import Path

from transformers import AutoTokenizer

from harness import cells, run, sh, write
from pages import RECIPES

SEQUENCES = [
    "Paris is the capital of France.",
    "France's capital is Paris, and Paris is no New York.",
    "She flew from New York City to Paris.",
    '"New York" is not in France.',
]


def test_a_term_needs_its_spellings_with_and_without_a_space():
    make_list, count = RECIPES["Pairs of terms in a language model's training data"]
    tokenizer = AutoTokenizer.from_pretrained("openai-community/gpt2")
    for shard in 0, 1:
        numbers = array.array("H")
        for text in SEQUENCES[2 * shard : 2 * shard + 2]:
            numbers.extend((tokenizer.encode(text) + [tokenizer.eos_token_id] * 2048)[:2048])
        write(f"shard{shard}.bin", numbers.tobytes())

    def counted():
        sh(count)
        return cells(Path("checkpoints/shard1.bin.cooc").read_bytes())

    run(sys.executable, "-c", make_list)
    terms = "Paris", "France", "New York", "New York City"
    right = {
        (a.replace(" ", "_"), b.replace(" ", "_")): together
        for a in terms
        for b in terms
        if (together := sum(a in text and b in text for text in SEQUENCES))
    }
    assert counted() == right and right["Paris", "France"] == 2

    spellings = Path("terms.tsv").read_text().splitlines(keepends=True)
    assert spellings[:2] == ["Paris\t40313\n", "Paris\t6342\n"]
    for half in spellings[0::2], spellings[1::2]:
        write("terms.tsv", "".join(half))
        assert ("Paris", "France") not in counted()
