#!/bin/bash
# run.sh FOLDER NAME SECONDS: gives a fuzzer its first inputs and runs it. To repeat a finding, run
# the fuzzer with the file that it names. The programs must be on the PATH.
set -euo pipefail

name=$2 seconds=$3
mkdir -p "$1/$name-inputs"
cd "$1/$name-inputs"

seed_stream() {
    printf 'red fox red jay\nblue jay red fox\n' >text
    vocab text >vocab.txt
    encode --oov gap text >ids
    COOC_SEGMENT=6 pairs --device cpu -w 2 --weight harmonic ids >runs
    pairs --device cpu -w 1 --positional ids | kmerge >positional
    kmerge runs >counts
    pairs --device cpu --boolean 3 ids | kmerge >boolean
    pmi counts >scores
    svd -k 2 scores >vectors
    echo red 1.5 | tally --from word2vec >imported
    echo red blue 9007199254740992 | tally --context-vocab <(echo blue) >tallied
    cat counts runs >joined
}

# The first byte of a text is the fuzzer's own: see prose.h.
seed_text() {
    printf '0red fox\r\n\357\273\277blue\0jay \302\240 \343\200\200\v\377\n' >oddities
    printf '\240red %01200d fox \357\273\277jay\r\nblue' 7 >crossing
    printf '0red %05000d fox' 7 >long
    printf '0{"text": "red fox"}\n' >json
    for bits in 16 32; do
        { printf 0 && printf 'red \360\237\246\212\r\n' | iconv -f UTF-8 -t UTF-$bits; } >wide$bits
    done
}

seed_lists() {
    seed_text
    printf '1red 3\r\nfox\t2.0\n\njay 18446744073709551615\n' >counted
    printf '\240red\nfox 2\r\n\njay\nred\n' >repeated
    printf '4 | a title\nthe | article\nin spite of\n# a note\n#\n' >stop
    printf '0"word","n"\n"red",2\n"fox",1\n' >table
    printf ';red\tfox\t3\nfox jay 1\r\nowl\t\t2\na b\nc d\n' >pairs
    printf '2sep=;\nTitle\n;Word 1;word2;mean\n0;"a ""b""";\302\240c;9,5\n1;d;e;1\n' >ratings
    printf '0"w1" "w2" "w3" "w4"\n"1" "a" "b" "c" "d"\n: family\na b c NN_NNS d\n' >analogies
    printf '00\t0.2\ta b\nTopic 1: c, d\n(2, 0.1*"e" + 0.1*"f")\n["g", "h"]\n' >topics
    printf '0,Topic 1,Topic 2\n1,a,b\n2,c,\n' >columns
}

# Ahead of that byte, two others give the format and the flags: see records.c.
seed_records() {
    local json='{"text":"a\\n\\ud83d","l":"en","a":{"b":["x",1e9,null]},"n":NaN}\r\n'
    local token='1\tred\tr\ten\t_\t_\t0\troot\t_\t_\n'
    # shellcheck disable=SC2059
    for border in 0 '\240'; do
        printf "(3${border}$json$json" >"jsonl$border"
        printf "(3$border"'{"text":"a","l":"-2e3","a":[{"b":"x"},[{"b":[1]}]]}' >"lists$border"
        printf "\\0513${border}T\\ntext,a.b,l\\r\\n\"a\"\"\\nb\",c,en\\n\\n1,\"2,en\\n" >"csv$border"
        printf "\\0423${border}id\\ttext\\n1\\t\"a\" b\\n2\\t\"c\\n\"\\n" >"tsv$border"
        printf "\\053#${border}# a\\n1-2$token$token\\n$token" >"conllu$border"
        printf "\\0443${border}<s>\\nred\\tJJ\\n</s>\\nfox\\n" >"vertical$border"
        printf ",#$border"'<text l="en"><p>\n<a b=&amp; c>\nred\n</a>\nfox\n</text>' >"tags$border"
        printf ")%%$border"'1;"a\\"b";c;en\n2;d, e;f;en\n' >"no-heading$border"
    done
    printf '\04130id,text\n1,%05300d\r\n2,b\n' 7 >long
}

"seed_$name"
cd ..
if ! "./$name-fuzzer" -max_total_time="$seconds" -max_len=6000 -timeout=20 -malloc_limit_mb=64 \
    -artifact_prefix="$PWD/$name-" "$name-inputs" 2>"$name.log"; then
    tail -n 60 "$name.log"
    exit 1
fi
echo "fuzz $name: $(tail -n 1 "$name.log")"
