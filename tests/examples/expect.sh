#!/bin/sh
# expect.sh CODE PATTERN COMMAND...: passes if the command ends with the code, and all that it prints, joined into
# one line, matches the extended regular expression. CTest alone can test either, but not both.
code=$1 pattern=$2
shift 2
# Line by line, so that the two streams stay in order.
printed=$(stdbuf -oL "$@" 2>&1)
ended=$?
printf '%s\n' "$printed"
[ "$ended" = "$code" ] || { echo "It ended with $ended, not $code."; exit 1; }
printf '%s\n' "$printed" | tr '\n' ' ' | grep -Eq "$pattern" || { echo "That does not match: $pattern"; exit 1; }
