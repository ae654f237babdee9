#!/bin/bash
# demo.sh FOLDER [CORPUS]: takes text to word vectors in FOLDER, showing each command, and looks at
# the result. The programs must be on the PATH.
set -euo pipefail

show() {
    printf '\n$ %s\n' "$1"
    eval "$1"
}

# Sets each word's list side by side with the others. Its lines are word, entry, value.
in_columns() {
    awk -F '\t' '
        !($1 in rows) { order[++words] = $1 }
        { cell[$1, ++rows[$1]] = sprintf("%-15s %6.2f", $2, $3) }
        rows[$1] > most { most = rows[$1] }
        END {
            for (row = 0; row <= most; row++)
                for (i = 1; i <= words; i++)
                    printf(i < words ? "  %-24s" : "  %s\n", row ? cell[order[i], row] : order[i] ":")
        }'
}

# ask TITLE ARGUMENT...
ask() {
    printf '\n%s:\n$ nearest%s\n' "$1" "$(printf ' %q' "${@:2}")"
    nearest "${@:2}" | in_columns
}

folder=$1 corpus=${2-}
mkdir -p "$folder"
if [ -n "$corpus" ]; then
    [ -e "$corpus" ] || { echo "$0: $corpus: there is no such file; check CORPUS" >&2 && exit 1; }
    ln -sfn "$(readlink -f -- "$corpus")" "$folder/corpus.txt"
else
    rm -f "$folder/corpus.txt"
    "$(dirname "$0")/gcide.sh" >"$folder/corpus.txt"
fi
cd "$folder"
echo "Working in $folder, on ${corpus:-the GCIDE dictionary}."

show 'vocab -v -m 5 corpus.txt > vocab.txt'
if [ ! -s vocab.txt ]; then
    echo "$0: $corpus: no word occurs 5 times; give a longer text" >&2
    exit 1
fi
show 'encode < corpus.txt | pairs -v -w 5 | kmerge -v > counts.cooc'
show 'pmi -v -p --cds 0.75 counts.cooc > ppmi.cooc'
show 'svd -v ppmi.cooc > vectors.cooc'

if [ -n "$corpus" ]; then
    # Three words that are frequent, but past the ones that go with everything.
    mapfile -t words < <(head -n 300 vocab.txt | tail -n 3 | cut -d ' ' -f 1)
    analogy=("--minus=${words[1]}" "--plus=${words[2]}" -- "${words[0]}")
    words=(-- "${words[@]}")
else
    words=(king horse violin) analogy=(king --minus man --plus woman)
fi

ask 'The contexts that each word prefers most' --contexts ppmi.cooc "${words[@]}"
ask 'The words whose vectors are most like its own' vectors.cooc "${words[@]}"
ask 'An analogy' --top 5 vectors.cooc "${analogy[@]}"
