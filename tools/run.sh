#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

usage="Usage: tools/run.sh [REGION.osm.pbf [LAT,LON LAT,LON ... [osm-route options]]]

Installs missing packages, builds the programs into build/bin, prepares the extract into build/ and prints a route.
With no arguments it uses the sample of Helsinki."
if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    echo "$usage"
    exit
fi

(($# > 0)) || set -- "$root/data/helsinki.osm.pbf" "${sample_points[@]}"
region=$1
shift
[[ -f $region ]] || fail "$region is not a file"$'\n'"$usage"
name=${region##*/}
map=$root/build/${name%%.*}.roads

install_packages build
say "Building"
configure "$root/build" -DCMAKE_BUILD_TYPE=Release
build "$root/build" --target programs examples

say "Preparing $name"
"$root/build/bin/osm-prep" --output "$map" -- "$region" >&2
if (($# > 0)); then
    say "Routing"
    "$root/build/bin/osm-route" --map "$map" "$@"
fi
