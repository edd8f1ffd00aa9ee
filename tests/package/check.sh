#!/usr/bin/env bash
# Makes the .deb, runs its programs away from the checkout, and builds an outside project twice: against the unpacked
# package, and through FetchContent from the last commit. It installs nothing of osmroute on the system.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/common.sh"

install_packages build package
configure "$root/build" -DCMAKE_BUILD_TYPE=Release
build "$root/build"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root/tests/package" outside
cp "$root/data/helsinki.osm.pbf" .

build_and_run_outside() {
    configure_project outside "$@" -DCMAKE_BUILD_TYPE=Release
    build "$1"
    "$1/uses-headers"
    "$1/uses-library"
}

say "The package"
cpack --config "$root/build/CPackConfig.cmake" -B deb
dpkg-deb --extract deb/osmroute_*.deb unpacked
dpkg-deb --field deb/osmroute_*.deb Depends | grep 'libstdc++6' || fail "the package names no shared libraries"
prefix=$work/unpacked/usr
[[ -f $prefix/share/osmroute/profiles/car.toml ]] || fail "the package has no profiles"
for program in "$prefix"/bin/*; do
    "$program" --version
    [[ -f $prefix/share/man/man1/${program##*/}.1 ]] || fail "${program##*/} has no man page"
done

say "The installed programs"
"$prefix/bin/osm-prep" helsinki.osm.pbf --quiet --profile "car,$prefix/share/osmroute/profiles/truck.toml"
"$prefix/bin/osm-route" --map helsinki.roads "${sample_points[@]}" | grep '(car, fastest)'

say "find_package"
build_and_run_outside found -DCMAKE_PREFIX_PATH="$prefix"
grep -q "^osmroute_DIR:PATH=$prefix/" found/CMakeCache.txt || fail "find_package found another osmroute"

say "FetchContent"
fetch=(-DOSMROUTE_URL="file://$root" -DOSMROUTE_TAG="$(git -C "$root" rev-parse HEAD)" -DOSMROUTE_CLONE="$work/clone")
configure_project outside fetched "${fetch[@]}"
# Built inside the clone, with the same options, the sources have the paths and flags that ccache has seen already.
CCACHE_BASEDIR=$work build_and_run_outside clone/build "${fetch[@]}" -DFETCHCONTENT_SOURCE_DIR_OSMROUTE="$work/clone" \
    "-D$(grep '^OSMROUTE_WERROR:' "$root/build/CMakeCache.txt")"

say "The package works"
