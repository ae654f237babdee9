#!/bin/sh
# emulate.sh EMULATOR BUILD FOLDER: makes FOLDER a build folder of scripts that run BUILD's programs
# under the emulator, so that the tests need no help from the kernel's binfmt_misc.
set -eu

emulator=$1 build=$(realpath "$2") folder=$3
rm -rf "$folder"
for program in "$build"/bin/* "$build"/glove/* "$build"/tests/*; do
    stand_in=$folder/${program#"$build"/}
    mkdir -p "${stand_in%/*}"
    if [ "$(head -c 2 "$program")" = '#!' ]; then
        cp "$program" "$stand_in"
    else
        printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$emulator" "$program" >"$stand_in"
        chmod +x "$stand_in"
    fi
done
