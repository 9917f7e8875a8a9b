#!/bin/sh
# Runs a command with loopback as its only network, and ends all its processes with it. The command
# runs as a user who is not root, as AnyAgent's users are, unless TEST_USER is root.
# Where the system does not allow that, it says so and runs the command as it is.
room="unshare --net --pid --fork --kill-child --mount-proc"
[ "$(id -u)" = 0 ] || room="$room --map-root-user"
# The caller's own files belong to this user, who has none of root's powers.
[ "$TEST_USER" = root ] || user="unshare --map-user=1000 --map-group=1000"
PATH="$PATH:/usr/sbin:/sbin"
if $room ip link set lo up 2>/dev/null; then
  # The shell stays as process 1, to reap orphans.
  exec $room sh -c 'ip link set lo up && "$@"; exit $?' private-network $user "$@"
fi
echo "No private network here (it needs unshare and ip): using this machine's loopback." >&2
exec "$@"
