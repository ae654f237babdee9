#!/bin/bash
# scores.sh [SET...] < VECTORS: prints the score on each test set, the mean over the sets of ratings,
# and the accuracy over all the analogies among the first 30,000 words. Fails if the vectors are not
# whole.
set -euo pipefail

if ((!$#)); then
    decode --check
    echo "not scored, for want of TEST_SETS"
    exit
fi
evaluate -n 30000 - "$@" | awk -F '\t' '
    NR == 1 || $3 == "NA" { next }
    { name = $1; sub(/.*\//, "", name); sub(/\.[^.]*$/, "", name) }
    { each = each sprintf(" %s %.3f", name, $3) }
    $2 == "spearman" { correlations += $3; sets++ }
    $2 == "accuracy" { right += $3 * $4; asked += $4 }
    END {
        if (sets) printf "similarity %.3f, ", correlations / sets
        if (asked) printf "analogies %.3f, ", right / asked
        print "by set:" each
    }'
