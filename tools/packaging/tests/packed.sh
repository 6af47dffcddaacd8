#!/usr/bin/env bash
# packed.sh SOURCE BUILD: copies the tarball and the NuGet packages into ./packages. The first test
# to ask after a change writes them for all.
set -euo pipefail
made=$2/test-packages kinds=(tarball)
exec 9>"$made.lock"
flock 9
if grep -q '^AWC_DOTNET_FOUND:INTERNAL=ON' "$2/CMakeCache.txt"; then
    kinds+=(nuget)
fi
if [ ! -e "$made/done" ] ||
    [ -n "$(find "$2"/{bin,libexec,share} "$1"/{tools/packaging,kit/include} -newer "$made/done")" ]; then
    rm -rf "$made"
    "$1/tools/packaging/write-packages.sh" "$2" "$made" "${kinds[@]}"
    touch "$made/done"
fi
cp -r "$made" packages
