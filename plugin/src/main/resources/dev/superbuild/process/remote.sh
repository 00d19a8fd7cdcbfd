# Runs "$@", a compile that holds a local job. If it may go to another machine, it trades that job for a remote one,
# and trades back before it ends. The build tool can so start further commands, and links keep the local jobs.
[ -n "$SUPERBUILD_REMOTE_POOL" ] || exec "$@"
kill -0 "$SUPERBUILD_PID" || exit 1
read -r superbuild_line <"$SUPERBUILD_REMOTE_POOL/remote" || exit 1
echo 1<>"$SUPERBUILD_REMOTE_POOL/tokens"
"$@"
superbuild_status=$?
echo 1<>"$SUPERBUILD_REMOTE_POOL/remote"
dd bs=1 count=1 <"$SUPERBUILD_REMOTE_POOL/tokens" >/dev/null 2>&1
exit "$superbuild_status"
