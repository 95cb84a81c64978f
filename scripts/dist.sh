#!/usr/bin/env bash
# Makes the Debian package and the self-contained tarball from a finished build, in its folder dist/.
#
# Usage: scripts/dist.sh BUILD_DIR
set -euo pipefail
umask 022

build=$(realpath "$1")
dist=$build/dist
name=sortie-$("$build/bin/sortie" --version | cut -d ' ' -f 2)-linux-$(uname -m)
root=$dist/$name

# Copies a shared library, and its licence if dpkg knows where that is.
bundle() {
  local package
  cp --dereference "$1" "$root/lib"
  package=$(dpkg-query --search "*/${1##*/}" 2>/dev/null | sed -n '1s/:.*//p') || return 0
  [[ ! -f /usr/share/doc/$package/copyright ]] ||
    install -D -m 644 "/usr/share/doc/$package/copyright" "$root/share/doc/sortie/licences/$package"
}

rm -rf "$dist"
cpack --config "$build/CPackConfig.cmake" -B "$dist" >/dev/null
cmake --install "$build" --component programs --prefix "$root" --strip >/dev/null
mapfile -t libraries < <(ldd "$root"/bin/* | sed -n 's|^\t.*[[:space:]]\(/.*\) (0x.*|\1|p; s|^\t\(/.*\) (0x.*|\1|p' | sort -u)
mkdir -p "$root/lib"
for library in "${libraries[@]}"; do bundle "$library"; done
mv "$root/bin" "$root/libexec"
for program in sortied sortie; do install -D "$(dirname "$0")/../packaging/launcher.sh" "$root/bin/$program"; done
tar -C "$dist" --owner=0 --group=0 -czf "$root.tar.gz" "$name"
rm -rf "$root" "$dist/_CPack_Packages"
ls "$dist"/*
