#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

usage="Usage: tools/test.sh [--sanitize[=thread]] [-DNAME=VALUE ...] [ctest options]

Installs missing packages, builds the tests in build/ and runs them.
--sanitize builds them in build-sanitize/ instead, with ASan, UBSan and assertions.
--sanitize=thread builds the server in build-thread/ with ThreadSanitizer, and runs tests/threads."

folder=$root/build
cmake_options=(-DCMAKE_BUILD_TYPE=Release -DOSMROUTE_TESTS=ON)
ctest_options=(--output-on-failure --no-tests=error --parallel "$jobs")
targets=(all)
for argument in "$@"; do
    case $argument in
        -h | --help)
            echo "$usage"
            exit
            ;;
        --sanitize)
            folder=$root/build-sanitize
            cmake_options+=(-DCMAKE_BUILD_TYPE=Debug "-DCMAKE_CXX_FLAGS_DEBUG=-O1 -g1"
                "-DOSMROUTE_SANITIZE=address,undefined")
            ;;
        --sanitize=thread)
            folder=$root/build-thread
            cmake_options+=(-DCMAKE_BUILD_TYPE=Debug "-DCMAKE_CXX_FLAGS_DEBUG=-O1 -g1" -DOSMROUTE_SANITIZE=thread)
            targets=(osm-prep osm-serve)
            ctest_options+=(--tests-regex '^Threads$')
            ;;
        -D*=*) cmake_options+=("$argument") ;;
        *) ctest_options+=("$argument") ;;
    esac
done

install_packages build test bench node browser
install_node_packages tests
configure "$folder" "${cmake_options[@]}"
build "$folder" --target "${targets[@]}"
ctest --test-dir "$folder" "${ctest_options[@]}"
