#!/bin/bash
# demo.sh FOLDER [CORPUS]: takes a corpus to a collocation table and to word vectors, and shows each
# command. The files that it makes go in FOLDER. The programs must be on the PATH.
set -euo pipefail

# show TITLE COMMAND...: prints the command as one would type it, and runs it.
show() {
    printf '\n# %s\n$' "$1"
    shift
    printf ' %q' "$@"
    echo
    "$@"
}

# Prints up to three words of the counts that are frequent, but less so than "the" and "of".
common_words() {
    decode --to vocab "$1" |
        awk '$2 >= 5 && $1 !~ /^[[:punct:][:digit:]]/ && ++found <= 300 { print $1 }' | tail -n 3
}

folder=$1 corpus=${2-}
counts=$folder/counts.cooc vectors=$folder/vectors.cooc
words=()
mkdir -p "$folder"

if [ -z "$corpus" ]; then
    corpus=$folder/gcide.txt words=(wine king violin)
    "$(dirname "$0")/gcide.sh" --prose >"$corpus"
    echo 'The corpus is GCIDE, a dictionary of 4 million words. "make demo CORPUS=books/" takes your own.'
elif [ ! -f "$corpus" ] && [ ! -d "$corpus" ]; then
    echo "$0: $corpus: there is no such file or folder; check CORPUS" >&2
    exit 1
fi

show 'Count which words occur near which.' cooc count "$corpus" -o "$counts"

[ ${#words[@]} -gt 0 ] || mapfile -t words < <(common_words "$counts")
if [ ${#words[@]} = 0 ]; then
    echo "$0: $corpus: no word occurs 5 times; give a longer text" >&2
    exit 1
fi
word=${words[0]}

show "List the words that go with \"$word\"." collocates --top 8 "$counts" "$word"
show 'See some of its uses.' cooc concord --sample 5 --width 30 "$word" "$corpus"
show 'Make word vectors.' cooc vectors "$corpus" -o "$vectors"
show 'List the words that are used alike.' nearest --top 5 "$vectors" "${words[@]}"
[ "${2-}" ] || show 'Man is to king as woman is to what?' \
    nearest --top 3 "$vectors" king --minus man --plus woman

printf '\n# To run these commands yourself, first put the programs on your PATH:\n'
# shellcheck disable=SC2016 # the user's shell expands it
printf '$ export PATH=%q:"$PATH"\n' "$(dirname "$(command -v cooc)")"
