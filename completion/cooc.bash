# Bash completion for cooc's programs. An installed copy serves the program that it is named after;
# sourced in a checkout, it serves all that have a man page.
# Flags and their choices are read from the program's --help, so they are always its own.

_cooc() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash splits --flag=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    # After cooc comes a job or a program, and then the flags of that.
    local command=("$1")
    if [[ ${1##*/} == cooc ]]; then
        if ((COMP_CWORD == 1)); then
            compopt +o default 2>/dev/null
            local names
            names=$("$1" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')
            mapfile -t COMPREPLY < <(compgen -W "$names --help --version" -- "$current")
            return
        fi
        command+=("${COMP_WORDS[1]}")
    fi

    local line flags=()
    local flag_line='^ {2,6}((-[[:alnum:]])[ A-Z]*, )?(--[[:alnum:]-]+)( ([^ ]+))? *(.*)'
    COMPREPLY=()
    while IFS= read -r line; do
        [[ $line =~ $flag_line ]] || continue
        local short=${BASH_REMATCH[2]} long=${BASH_REMATCH[3]} value=${BASH_REMATCH[5]}
        flags+=("$long")
        if [[ -n $value && -n $previous && ($previous == "$long" || $previous == "$short") ]]; then
            _cooc_value "$current" "$value" "${BASH_REMATCH[6]}"
            return
        fi
    done < <("${command[@]}" --help 2>/dev/null | sed -e :more -e '/,$/N' -e 's/,\n  */, /' -e 't more') # lists wrap

    if [[ $current == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "${flags[*]}" -- "$current")
    fi
}

# _cooc_value TYPED NAME HELP. Choices stand in the name, as "drop|gap", or start the help, as
# "auto (default), gpu or cpu". With no reply, bash offers file names.
_cooc_value() {
    local choices='' help=${3/ (default)/}
    help=${help%% (*}
    local list='^([a-z][a-z0-9-]*,+ )+'
    if [[ $2 == *'|'* ]]; then
        choices=${2//|/ }
    elif [[ "${help/ or /, }, " =~ $list ]]; then
        choices=${BASH_REMATCH[0]//,/}
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$1")

    case $2 in
    FILE | OLD) ;;
    DIR) compopt +o default -o dirnames 2>/dev/null ;;
    *) compopt +o default 2>/dev/null ;;
    esac
    return 0
}

if [[ ${BASH_SOURCE[0]##*/} != cooc.bash ]]; then
    complete -o default -F _cooc "${BASH_SOURCE[0]##*/}"
else
    for _cooc_page in "$(dirname "${BASH_SOURCE[0]}")"/../man/*.1; do
        _cooc_page=${_cooc_page##*/}
        [[ $_cooc_page == cooc-glove.1 ]] || complete -o default -F _cooc "${_cooc_page%.1}"
    done
    unset _cooc_page
fi
