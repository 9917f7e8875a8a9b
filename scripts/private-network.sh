#!/bin/sh
# Runs a command with loopback as its only network, and ends all its processes with it.
# Where the system does not allow that, it says so and runs the command as it is.
room="unshare --net --pid --fork --kill-child --mount-proc"
[ "$(id -u)" = 0 ] || room="$room --map-root-user"
PATH="$PATH:/usr/sbin:/sbin"
if $room ip link set lo up 2>/dev/null; then
  # The shell stays as process 1, to reap orphans.
  exec $room sh -c 'ip link set lo up && "$@"; exit $?' private-network "$@"
fi
echo "No private network here (it needs unshare and ip): using this machine's loopback." >&2
exec "$@"
