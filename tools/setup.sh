# shellcheck shell=bash
# What the scripts in tools/ and .ci/run share. Paths are from the top of the checkout.

heading() {
    printf '\n== %s\n' "$*"
}

has() {
    command -v "$1" >/dev/null
}

# folder_argument USAGE ARGUMENT...: prints the one argument as an absolute path.
folder_argument() {
    if [ $# != 2 ] || [[ -z $2 || $2 == -* ]]; then
        echo "usage: $1" >&2
        return 2
    fi
    realpath -m -- "$2"
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        echo "There is no sudo here. As root, run: $*" >&2
        return 1
    fi
}

apt_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]
}

apt_offers() {
    LC_ALL=C apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null
}

apt_install() {
    heading "Installing $*"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "$@"
}

# Installs what is missing from the given groups of tools/packages.txt.
install_packages() {
    local group name note missing=() optional=()
    if ! has apt-get; then
        echo "This is not Debian or Ubuntu: install the equivalents of tools/packages.txt yourself."
        return
    fi
    while read -r group name note; do
        if [[ -z $group || " $* " != *" $group "* ]] || apt_installed "$name"; then
            continue
        elif [[ $note == optional* ]]; then
            optional+=("$name")
        else
            missing+=("$name")
        fi
    done <tools/packages.txt

    if [ ${#missing[@]} -gt 0 ]; then
        heading "Missing packages: ${missing[*]}"
        as_root apt-get update -q
    fi
    for name in "${optional[@]}"; do
        if apt_offers "$name"; then
            missing+=("$name")
        fi
    done
    if [ ${#missing[@]} -gt 0 ]; then
        apt_install "${missing[@]}"
    fi
}

# conda_install FOLDER PACKAGE...: fails if no conda client is there.
conda_install() {
    local client
    for client in micromamba mamba conda; do
        if has "$client"; then
            heading "Installing ${*:2} from conda-forge into $1"
            "$client" create -y -q -p "$1" --override-channels -c conda-forge "${@:2}"
            return
        fi
    done
    return 1
}

# Configures and builds in build/. The arguments go to CMake.
build() {
    heading "Building"
    cmake --preset "${AWAITCHECK_PRESET:-default}" "$@"
    cmake --build build
}

built_with_dotnet() {
    grep -q '^AWC_DOTNET_FOUND:INTERNAL=ON' build/CMakeCache.txt
}

# The argument says what was skipped.
explain_missing_dotnet() {
    heading "Skipped, because there is no .NET SDK 10 or later: $1"
    echo "To add it, install dotnet-sdk-10.0 (Ubuntu), dotnet-sdk (conda-forge) or Microsoft's build,"
    echo "put dotnet on PATH or set DOTNET_ROOT, and run this script again."
}
