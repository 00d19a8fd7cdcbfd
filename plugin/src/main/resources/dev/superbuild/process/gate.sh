# Makes one shell command wait for its turn. $superbuild_count tokens are read from the pool, a named pipe that
# holds one byte for each free job, and are written back when the shell ends.
kill -0 "$SUPERBUILD_PID" || exit 1
superbuild_held=
trap 'printf "$superbuild_held" 1<>"$SUPERBUILD_POOL/tokens"' EXIT
trap 'exit 1' HUP INT TERM
# Two commands that each gather several tokens could starve each other, so they take turns.
[ "$superbuild_count" = 1 ] || read -r superbuild_line <"$SUPERBUILD_POOL/turn" || exit 1
while [ "${#superbuild_held}" -lt $((2 * superbuild_count)) ]; do
  # Not "read": make gives back "+" for whatever byte it took.
  dd bs=1 count=1 <"$SUPERBUILD_POOL/tokens" >/dev/null 2>&1 || exit 1
  superbuild_held="$superbuild_held\\n"
done
[ "$superbuild_count" = 1 ] || echo 1<>"$SUPERBUILD_POOL/turn"
export CMAKE_BUILD_PARALLEL_LEVEL="$superbuild_count" MAKEFLAGS="-j$superbuild_count"
unset SUPERBUILD_GATE SUPERBUILD_GATE_WIDE
