# What the scripts share. Source it. All of it writes to standard error, which leaves standard output for results.
# shellcheck shell=bash

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
# shellcheck disable=SC2034 # The scripts use it.
sample_points=("60.1665,24.9403" "60.1690,24.9515")

say() { printf '== %s\n' "$*" >&2; }

fail() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 2
}

# install_packages PURPOSE... installs what packages.txt lists for them and is missing.
install_packages() {
    local purpose names package wanted=() missing=() as_root=()
    while read -r purpose names; do
        [[ " $* " == *" $purpose "* ]] || continue
        # Any Node.js or Chromium will do. Other builds of Node.js bring their own npm, and conflict with Debian's.
        [[ $purpose == node ]] && command -v npm >/dev/null && continue
        [[ $purpose == browser ]] && command -v "${CHROMIUM:-chromium}" >/dev/null && continue
        for package in $names; do wanted+=("$package"); done
    done <"$root/tools/packages.txt"
    ((${#wanted[@]} > 0)) || return 0

    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This system has no apt, so nothing is installed. If a step fails, install your system's equivalents of" \
            "these Debian packages: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local by_hand="as root, run: apt-get update && apt-get install ${missing[*]}"
    say "Installing ${missing[*]}"
    if ((EUID != 0)); then
        as_root=(sudo)
        { command -v sudo >/dev/null && sudo true; } ||
            fail "packages are missing, and sudo cannot install them; $by_hand"
    fi
    "${as_root[@]}" apt-get update >&2 || say "The package lists could not be updated; trying those at hand"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}" >&2 ||
        fail "could not install the packages; $by_hand"
}

# install_node_packages FOLDER installs what the lock file in that folder of the project lists, unless it has done so.
install_node_packages() {
    install_packages node
    [[ $root/$1/node_modules/.package-lock.json -nt $root/$1/package-lock.json ]] && return
    say "Installing the npm packages of $1"
    (cd "$root/$1" && npm ci --loglevel=error >&2) || fail "could not install the npm packages; in $1, run: npm ci"
}

# configure_project SOURCE FOLDER OPTION... A folder that is configured already keeps its generator.
configure_project() {
    CMAKE_GENERATOR=Ninja cmake -S "$1" -B "$2" --log-level=WARNING "${@:3}" >&2
}

# configure FOLDER OPTION...
configure() { configure_project "$root" "$@"; }

# build FOLDER [--target TARGET...]
build() { cmake --build "$@" --parallel "$jobs" >&2; }
