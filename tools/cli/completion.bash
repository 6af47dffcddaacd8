# shellcheck shell=bash
# Bash completion for awaitcheck. Commands, options, rules and pitfalls come from the program itself.

_awaitcheck_words() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]}
    if [ "$COMP_CWORD" = 1 ]; then
        "$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
        echo --help --version
    elif [[ $current == -* ]]; then
        "$program" "$command" --help | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p'
    elif [[ $previous == --rule || $command == explain ]]; then
        "$program" rules | cut -d ' ' -f 1
    elif [[ $previous == --format && $command == pitfall ]]; then
        echo text json
    elif [[ $previous == --format ]]; then
        echo text json junit sarif html tsv msbuild
    elif [[ $previous == --checkers ]]; then
        echo rules explore tsan valgrind
    elif [[ $previous == --language ]]; then
        echo c cpp
        [[ $command == init ]] || echo csharp
    elif [[ $command == pitfall && $previous != --write ]]; then
        "$program" pitfall | sed -n 's/^ *\([a-z][a-z0-9-]*\)  .*/\1/p'
    else
        return 1
    fi
}

_awaitcheck() {
    local words current=$2 previous=$3
    # Bash splits --format=json at the equals sign.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if words=$(_awaitcheck_words "${1/#\~/$HOME}" "$current" "$previous" 2>/dev/null); then
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
        return
    fi
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(
        compgen -d -- "$current"
        if [[ $previous == @(--config|--output|-o|--depfile) ]]; then
            compgen -f -- "$current"
        elif [[ ${COMP_WORDS[1]} != @(init|pitfall) ]]; then
            compgen -f -- "$current" | grep -E '\.(c|cc|cpp|cxx|so|cs|(cs|fs|vb)proj|slnx?|dll|nupkg)$'
            compgen -W 'reference bcl' -- "$current"
        fi
    )
}

complete -F _awaitcheck awaitcheck
