#!/usr/bin/env bash
# write-packages.sh BUILD FOLDER [deb] [tarball] [nuget]: packs a build tree.
set -euo pipefail
build=$(realpath -- "$1") folder=$(realpath -m -- "$2") kinds=" ${*:3} "
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$folder"
umask 022

setting() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

if [[ $kinds == *" deb "* ]]; then
    cpack --config "$build/CPackConfig.cmake" -G DEB -B "$stage/deb" >&2
    cp "$stage"/deb/*.deb "$folder"
fi

cmake --install "$build" --prefix "$stage/tree" >/dev/null
"$(dirname "$0")/bundle.sh" "$stage/tree"

if [[ $kinds == *" tarball "* ]]; then
    name=awaitcheck-$(setting CMAKE_PROJECT_VERSION)-linux-$(uname -m)
    tar -C "$stage" --owner=0 --group=0 --transform "s|^tree|$name|" -czf "$folder/$name.tar.gz" tree
fi

if [[ $kinds == *" nuget "* ]]; then
    cp "$build"/tools/packaging/nuget/* "$stage"
    cat "$stage"/tree/share/doc/awaitcheck/{copyright,NOTICE} >"$stage/NOTICE.txt"
    for nuspec in "$stage"/*.nuspec; do
        # It warns of assemblies outside lib, which is where a tool has them.
        log=$("$(setting AWC_DOTNET)" pack "$nuspec" --output "$folder" 2>&1) || {
            echo "$log" >&2
            exit 1
        }
    done
fi
