#!/bin/sh
# install.sh install|uninstall BUILD PROGRAM...: the work of mk/install.mk, which sets the folders.
# Both actions walk one list, so uninstall removes just what install made.
set -eu
umask 022

action=$1 build=$2
shift 2
home=$LIBEXECDIR/cooc

# place TARGET COMMAND...: runs the command with TARGET as its last argument, or removes TARGET.
place() {
    target=$1
    shift
    rm -f "$target"
    [ "$action" = install ] || return 0
    mkdir -p "${target%/*}"
    "$@" "$target"
}

# copy MODE FROM TO: as `install -m`, which some builds of BusyBox lack.
copy() { cp "$2" "$3" && chmod "$1" "$3"; }

# link_relative FILE LINK: as `ln -sr`, which only GNU's has. The installed tree can then be moved.
link_relative() {
    file=$(cd -P -- "${1%/*}" && pwd)/${1##*/}
    folder=$(cd -P -- "${2%/*}" && pwd)
    folder=${folder%/} up=
    while [ "${file#"$folder"/}" = "$file" ]; do
        folder=${folder%/*} up=../$up
    done
    ln -s "$up${file#"$folder"/}" "$2"
}

# Renames the programs where a page names itself, refers to another, or starts a command.
prefixed_page() {
    upper=$(printf %s "$PROGRAM_PREFIX" | tr '[:lower:]' '[:upper:]')
    sed -E -e "s/^\.Dt ($names) /.Dt $upper\1 /I" \
        -e "s/(^\.| )(Nm|Xr) ($names)( |$)/\1\2 $PROGRAM_PREFIX\3\4/g" \
        -e "/^\.Bd -literal/,/^\.Ed/s/(^ *|\\$ |\| *|<\()($names)( |$)/\1$PROGRAM_PREFIX\2\3/g" \
        -e "/^\.Dl /s/(^\.Dl |\\$ |\| *)($names)( |$)/\1$PROGRAM_PREFIX\2\3/g" "$1" >"$2"
}

names=$(printf '%s\n' "$@" | grep -vx cooc | paste -s -d '|' -)

# A name that is already the project's own takes no prefix.
for program in "$@" cooc-slurm; do
    [ "$action" = uninstall ] || [ -e "$build/bin/$program" ] || continue
    name=$PROGRAM_PREFIX$program
    case $program in cooc*) name=$program ;; esac
    place "$home/bin/$program" copy 755 "$build/bin/$program"
    place "$BINDIR/$name" link_relative "$home/bin/$program"
    place "$MANDIR/man1/$name.1" prefixed_page "man/$program.1"
    place "$COMPLETIONDIR/$name" copy 644 completion/cooc.bash
done

for program in vocab_count cooccur shuffle glove shuffle-records train-counts; do
    place "$home/glove/$program" copy 755 "$build/glove/$program"
done

for page in man/*.[1-9]; do
    name=${page#man/}
    case "|$names|cooc|cooc-slurm|" in *"|${name%.1}|"*) continue ;; esac
    place "$MANDIR/man${name##*.}/$name" prefixed_page "$page"
done

# pip installs this program, and no completion.
place "$COMPLETIONDIR/cooc-parquet" copy 644 completion/cooc.bash

for name in recipes.md network.svg python.md; do
    place "$DOCDIR/$name" copy 644 "docs/$name"
done

if [ "$action" = install ]; then
    echo "Installed in $BINDIR"
else
    rmdir "$home/bin" "$home/glove" "$home" "$DOCDIR" 2>/dev/null || true
fi
