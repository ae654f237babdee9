#!/bin/sh
# Writes 4.1 million words of English: the GNU Collaborative International Dictionary of English,
# as Debian's dict-gcide ships it, with one paragraph a line. It keeps only the letters, in lower
# case; `gcide.sh --prose` keeps capitals, numbers and punctuation too.
set -eu

dictionary=/usr/share/dictd/gcide.dict.dz
if [ ! -r "$dictionary" ]; then
    echo "$0: $dictionary is missing; run \`make deps demo\`, or give your own CORPUS=FILE" >&2
    exit 1
fi

# The dictionary puts pronunciations between backslashes, sources in brackets, which nest, and
# references to other entries in braces.
gzip -dc "$dictionary" | LC_ALL=C awk -v RS= -v option="${1-}" '{
    text = $0
    gsub(/\\[^\\]*\\/, "", text)
    while (gsub(/\[[^][]*\]/, "", text)) continue
    if (option == "--prose") {
        gsub(/[{}]|[^\n -~]/, "", text)
        gsub(/[ \n]+/, " ", text)
        gsub(/ ,/, ",", text)
    } else {
        text = tolower(text)
        gsub(/[^a-z]+/, " ", text)
    }
    gsub(/^ | $/, "", text)
    if (text != "") print text
}'
