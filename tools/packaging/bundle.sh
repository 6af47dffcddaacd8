#!/usr/bin/env bash
# bundle.sh PREFIX: copies the libraries that the program needs into its installation, with their
# licences. Only glibc is left to the system. The workers need no more than it and the SDK do.
set -euo pipefail
libraries=$1/lib/awaitcheck licences=$1/share/doc/awaitcheck/licences
mapfile -t needed < <(ldd "$1/bin/awaitcheck" | awk '$2 == "=>" { print $3 }')
mkdir -p "$libraries" "$licences"

for library in "${needed[@]}"; do
    # dpkg knows the file under /lib or /usr/lib.
    file=$(realpath "$library")
    owner=$(dpkg-query --search "*${file#/usr}" | sed -n '1s/: .*//p')
    package=${owner%%:*}
    [ "$package" != libc6 ] || continue
    install -m 644 "$file" "$libraries/${library##*/}"
    install -m 644 "/usr/share/doc/$package/copyright" "$licences/$package.txt"
    dpkg-query --show --showformat "${library##*/}: $package.txt; its source is the Debian package \${source:Package} \${source:Version}\n" \
        "$owner" >>"$licences/README.txt"
done
# The copyright files refer to these for the whole text.
grep -ohP '/usr/share/common-licenses/\K[\w.-]*\w' "$licences"/*.txt | sort -u | while read -r name; do
    [ ! -f "/usr/share/common-licenses/$name" ] ||
        install -m 644 "/usr/share/common-licenses/$name" "$licences/$name.txt"
done
