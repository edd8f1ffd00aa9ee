#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

usage="Usage: tools/lint.sh [FILE ...]

Checks C++ with clang-format and clang-tidy, shell with shellcheck, Python with flake8 and mypy, and JavaScript with
ESLint and, for the map page's types, tsc. With no files it checks them all."
if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    echo "$usage"
    exit
fi

files=()
for file in "$@"; do
    [[ -f $file ]] || fail "$file is not a file"
    files+=("$(realpath -- "$file")")
done
cd "$root"
(($# > 0)) || mapfile -t files < <(find "$root"/{.ci,bench,docs,include,src,tests,tools} \
    -name node_modules -prune -o -type f -print | sort)

cpp=() units=() shell=() python=() javascript=()
for file in "${files[@]}"; do
    case $file in
        *.cpp) cpp+=("$file") units+=("$file") ;;
        *.hpp)
            cpp+=("$file")
            # In a full run, clang-tidy sees each header through the sources that include it.
            (($# == 0)) || units+=("$file")
            ;;
        *.sh | */.ci/run) shell+=("$file") ;;
        *.py) python+=("$file") ;;
        *.js) javascript+=("$file") ;;
    esac
done

failed=()
check() {
    say "$1"
    "$@" || failed+=("$1")
}

tidy() {
    configure build-lint -DOSMROUTE_TESTS=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON || return
    # Without carets, clang does not print a count of the warnings that it hid in system headers.
    printf '%s\0' "$@" | xargs -0 -n 1 -P "$jobs" clang-tidy -p build-lint --quiet \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}

eslint() {
    install_node_packages tests
    tests/node_modules/.bin/eslint --config tests/eslint.config.js --max-warnings 0 "$@"
}

tsc() {
    install_node_packages tests
    tests/node_modules/.bin/tsc --project tests
}

# A layer includes only itself and those in the rows before its own.
layers() {
    local row layer allowed="" broken=0
    for row in base geo store profile "import graph" "search index guidance" services format server cli; do
        for layer in $row; do
            if grep -rn '^#include "[a-z]*/' "src/$layer" | grep -Ev "\"($allowed$layer)/"; then broken=1; fi
        done
        allowed+="${row// /|}|"
    done
    return "$broken"
}

install_packages build test lint
((${#cpp[@]} == 0)) || check layers
((${#cpp[@]} == 0)) || check clang-format --dry-run --Werror "${cpp[@]}"
((${#shell[@]} == 0)) || check shellcheck --external-sources "${shell[@]}"
((${#python[@]} == 0)) || check flake8 "${python[@]}"
((${#python[@]} == 0)) || check mypy --strict "${python[@]}"
((${#javascript[@]} == 0)) || check eslint "${javascript[@]}"
((${#javascript[@]} == 0)) || check tsc
((${#units[@]} == 0)) || check tidy "${units[@]}"
((${#failed[@]} == 0)) || fail "these checks failed: ${failed[*]}"
