# shellcheck shell=bash
# For the benchmarks that time an installed awaitcheck. Source it from the top of the checkout.
source tools/setup.sh

# Builds, installs in a scratch folder with a cache of its own, and goes there.
enter_installation() {
    source_tree=$PWD
    {
        [ -x /usr/bin/time ] || apt_install time
        has jq || apt_install jq
        build -DAWAITCHECK_TESTS=ON
    } >&2
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cmake --install build --prefix "$work/prefix" >/dev/null
    export PATH=$work/prefix/bin:$PATH AWAITCHECK_CACHE=$work/cache
    cd "$work" || exit
}

# Puts the SDK that the kit was built with on PATH, and has the framework rewritten, which happens
# once on a machine.
prepare_dotnet() {
    (cd "$source_tree" && built_with_dotnet) ||
        { echo "This benchmark needs a .NET SDK 10 or later, on PATH or in DOTNET_ROOT." >&2 && exit 2; }
    DOTNET_ROOT=$(dirname "$(readlink -f "$(sed -n 's/^AWC_DOTNET:INTERNAL=//p' "$source_tree/build/CMakeCache.txt")")")
    export DOTNET_ROOT PATH=$PATH:$DOTNET_ROOT DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
    explore_nothing First
}

explore_nothing() {
    echo "public static class $1Scenarios { public static void Run() { } }" >"$1.cs"
    awaitcheck explore "$1.cs" >/dev/null
}

# measure CASE SUBJECTS COMMAND...: findings and gaps are expected, and any other failure is not.
# The command's output is left in ./log.
measure() {
    local start status=0
    start=$(date +%s%N)
    /usr/bin/time -q -f '%M %U %S' -o memory "${@:3}" >log 2>&1 || status=$?
    [[ $status == [013] ]] || { cat log >&2 && exit 1; }
    printf '%s\t%s\t%s\t%s\n' "$1" "$2" $(($(date +%s%N) - start)) "$(tr ' ' '\t' <memory)" |
        tee >(cat >&2)
}

# Turns the lines of `measure` into JSON. The peer of a case with many subjects is that many times
# the case with one, so a ratio under 1 is worse than linear.
compare_with_linear() {
    jq -Rn '
        [inputs | split("\t") | .[1:] |= map(tonumber)
         | {name: .[0], count: .[1], ns: .[2], kb: .[3], cpu: (.[4] + .[5])}]
        | (map(select(.count == 1) | {(.name): .ns}) | add) as $single
        | map((if .count > 1 then $single[.name] * .count else null end) as $linear
              | {case: (.name + if .count > 0 then ", \(.count)" else "" end),
                 peer: (if $linear then "linear" else null end), ours_ns: .ns, peer_ns: $linear,
                 ratio: (if $linear then $linear / .ns else null end), megabytes: (.kb / 1024),
                 cpu_seconds: .cpu})
    ' "$@"
}
