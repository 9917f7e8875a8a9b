/**
 * The watcher's program. It reads `+ ID PID FOLDER` and `- ID` lines until the host's end closes
 * the pipe, then ends the trees and removes the folders that are still listed. It finds a tree's
 * members as `ProcessTree` does.
 *
 * It is a shell script in a string because that starts in a millisecond, survives bundling, and
 * needs no Node: in Electron or a single-file app, `process.execPath` is the app itself.
 */
export const watcherScript = String.raw`
trap '' HUP INT TERM
left=$(awk '$1 == "+" { row[$2] = $0 } $1 == "-" { delete row[$2] } END { for (id in row) print row[id] }')
[ -n "$left" ] || exit 0
marks=$(printf '%s\n' "$left" | awk -v prefix="$1" '{ print prefix $2 }')
roots=$(printf '%s\n' "$left" | awk '$3 > 0 { print "root", $3 }')

facts() {
  if [ -r /proc/self/stat ]; then
    cat /proc/[0-9]*/stat | awk '{ pid = $1; sub(/.*\) /, ""); if ($1 != "Z") print "process", pid, $2, $4, $20 }'
    grep -lF "$marks" /proc/[0-9]*/environ | awk -F/ '{ print "root", $3 }'
  else
    ps -ax -o pid= -o ppid= -o pgid= -o state= -o lstart= | awk '$4 !~ /^Z/ { print "process", $1, $2, $3, $8 }'
    ps -axwwE -o pid= -o command= | grep -F "$marks" | awk '{ print "root", $1 }'
  fi
}

scan() {
  known=$({ printf '%s\n' "$roots" "$known"; facts; } | awk -v self=$$ '
    $1 == "root" { ours[$2] = 1 }
    $1 == "known" { seen[$2] = $3 }
    $1 == "process" && $4 != self { parent[$2] = $3; group[$2] = $4; started[$2] = $5 }
    END {
      for (grew = 1; grew; ) {
        grew = 0
        for (pid in parent)
          if (!(pid in ours) && (parent[pid] in ours || group[pid] in ours || (pid in seen && seen[pid] == started[pid])))
            ours[pid] = grew = 1
      }
      for (pid in parent) if (pid in ours) print "known", pid, started[pid]
    }')
  roots=
  pids=$(printf '%s\n' "$known" | awk '{ print $2 }')
  [ -n "$pids" ]
}

scan && kill -TERM $pids
for wait in 1 2 3 4 5 6; do scan || break; sleep 0.25; done
for try in 1 2 3; do scan || break; kill -KILL $pids; done
printf '%s\n' "$left" | while read -r _ _ _ folder; do [ -z "$folder" ] || rm -rf -- "$folder"; done
`;
