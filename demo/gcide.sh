#!/bin/sh
# Writes 4.1 million words of English: the GNU Collaborative International Dictionary of English,
# as Debian's dict-gcide ships it, in lower case with one paragraph a line.
set -eu

dictionary=/usr/share/dictd/gcide.dict.dz
if [ ! -r "$dictionary" ]; then
    echo "$0: $dictionary is missing; run \`make deps demo\`, or give your own CORPUS=FILE" >&2
    exit 1
fi

# The dictionary puts pronunciations between backslashes, and sources in brackets, which nest.
gzip -dc "$dictionary" | LC_ALL=C awk -v RS= '{
    text = tolower($0)
    gsub(/\\[^\\]*\\/, "", text)
    while (gsub(/\[[^][]*\]/, "", text)) continue
    gsub(/[^a-z]+/, " ", text)
    gsub(/^ | $/, "", text)
    if (text != "") print text
}'
