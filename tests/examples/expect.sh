#!/usr/bin/env bash
# expect.sh STATUS PATTERN COMMAND...
# Passes if the command exits with STATUS, and its output and errors match the extended regular expression.
status=$1 pattern=$2
shift 2
output=$("$@" 2>&1)
found=$?
if [[ $found != "$status" || ! $output =~ $pattern ]]; then
    printf 'Expected status %s and:\n%s\nGot status %s and:\n%s\n' "$status" "$pattern" "$found" "$output"
    exit 1
fi
