#!/bin/bash
# demo.sh FOLDER [CORPUS]: takes text to PPMI in FOLDER, showing each command, and looks at the
# result. The programs must be on the PATH.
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

folder=$1 corpus=${2-}
mkdir -p "$folder"
if [ -n "$corpus" ]; then
    ln -sfn "$(realpath -e -- "$corpus")" "$folder/corpus.txt"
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

if [ -n "$corpus" ]; then
    # Three words that are frequent, but past the ones that go with everything.
    mapfile -t words < <(head -n 300 vocab.txt | tail -n 3 | cut -d ' ' -f 1)
    words=(-- "${words[@]}")
else
    words=(king horse violin)
fi
quoted=$(printf ' %q' "${words[@]}")

printf '\nThe contexts that each word prefers most:\n$ %s\n' "nearest --contexts ppmi.cooc$quoted"
nearest --contexts ppmi.cooc "${words[@]}" | in_columns
printf '\nThe words that are used most like it:\n$ %s\n' "nearest ppmi.cooc$quoted"
nearest ppmi.cooc "${words[@]}" | in_columns
