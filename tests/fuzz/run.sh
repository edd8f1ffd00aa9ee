#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../tools/common.sh"

usage="Usage: tests/fuzz/run.sh [TARGET ...] [-LIBFUZZER_OPTION=VALUE ...]

Fuzzes each target, or all, for a minute under ASan and UBSan; -max_total_time=SECONDS changes that.
The targets are the folders of tests/fuzz/seeds. Logs, corpora and failing inputs go to build-fuzz/TARGET/.
To run one input again: build-fuzz/osmroute-fuzz --target=TARGET FILE"

seeds=$root/tests/fuzz/seeds
folder=$root/build-fuzz
targets=()
options=(-max_total_time=60 -max_len=2048 -timeout=10 -malloc_limit_mb=256 -print_final_stats=1)
for argument in "$@"; do
    case $argument in
        -h | --help)
            echo "$usage"
            exit
            ;;
        -*=*) options+=("$argument") ;;
        *)
            [[ $argument =~ ^[a-z_]+$ && -d $seeds/$argument ]] || fail "there is no target '$argument'; see $seeds"
            targets+=("$argument")
            ;;
    esac
done
((${#targets[@]} > 0)) || mapfile -t targets < <(ls "$seeds")

install_packages build fuzz
configure "$root/build"
build "$root/build" --target osmroute_server
configure_project "$root/tests/fuzz" "$folder" -DCMAKE_CXX_COMPILER=clang++ "-DOSMROUTE_BUILD=$root/build"
build "$folder"

export UBSAN_OPTIONS=print_stacktrace=1
# The usual quarantine makes the readers of CSV spend most of their time on page faults.
export ASAN_OPTIONS=quarantine_size_mb=8
failed=()
for target in "${targets[@]}"; do
    work=$folder/$target
    mkdir -p "$work/corpus"
    if "$folder/osmroute-fuzz" "--target=$target" "-artifact_prefix=$work/" \
        "-dict=$root/tests/fuzz/words.dict" "${options[@]}" "$work/corpus" "$seeds/$target" 2>"$work/log"; then
        echo "$target: $(grep '^Done' "$work/log")"
    else
        echo "$target: FAILED; see $work/log"
        failed+=("$target")
    fi
done
((${#failed[@]} == 0)) || fail "these targets failed: ${failed[*]}; fix each, and add its input to the seeds"
