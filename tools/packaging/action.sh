#!/usr/bin/env bash
# The GitHub Action: installs awaitcheck once a job, and checks the targets.
set -euo pipefail

prefix=$RUNNER_TEMP/awaitcheck

install_package() {
    local folder=$RUNNER_TEMP/awaitcheck-package version=${1##*/awaitcheck.}
    mkdir -p "$prefix" "$folder"
    case $1 in
    *.tar.gz) tar -xzf "$1" -C "$prefix" --strip-components 1 ;;
    */awaitcheck.[0-9]*.nupkg)
        cp "$1" "$folder"
        # Away from the repository, whose NuGet settings may allow no other source.
        (cd "$folder" && dotnet tool install awaitcheck --version "${version%.nupkg}" --source . \
            --tool-path "$prefix/bin")
        ;;
    *)
        echo "::error title=awaitcheck::The package has to be the tarball or the .NET tool."
        return 2
        ;;
    esac
}

if [ "${RUNNER_OS:-Linux}" != Linux ]; then
    echo "::error title=awaitcheck::awaitcheck did not run: it needs Linux, and this is $RUNNER_OS."
    exit 3
fi
if [ ! -x "$prefix/bin/awaitcheck" ]; then
    echo "::group::Install awaitcheck"
    if [ -n "${AWAITCHECK_PACKAGE:-}" ]; then
        package=$(realpath -e -- "$AWAITCHECK_PACKAGE")
        install_package "$package"
    else
        "$GITHUB_ACTION_PATH/tools/install" "$prefix"
    fi
    echo "::endgroup::"
fi
echo "$prefix/bin" >>"$GITHUB_PATH"

mapfile -t targets < <(sed -E 's/^\s+|\s+$//g; /^$/d' <<<"$AWAITCHECK_TARGETS")
read -r -a arguments <<<"${AWAITCHECK_ARGUMENTS//$'\n'/ }"
if [ ${#targets[@]} -gt 0 ]; then
    exec "$prefix/bin/awaitcheck" run "${targets[@]}" "${arguments[@]}"
fi
