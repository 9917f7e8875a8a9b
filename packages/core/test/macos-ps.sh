#!/bin/sh
# Linux's ps, with the -E of macOS: it adds the environment, except that of the system's programs.
for word; do
  shift
  if [ "$word" = -E ]; then withEnvironment=1; else set -- "$@" "$word"; fi
done
ps "$@" | while read -r pid rest; do
  printf '%5s %s ' "$pid" "$rest"
  isSystem=
  for name in sh bash sleep tail; do [ "/proc/$pid/exe" -ef "/bin/$name" ] && isSystem=1; done
  [ -z "$withEnvironment" ] || [ -n "$isSystem" ] || tr '\0\n' '  ' 2>/dev/null <"/proc/$pid/environ"
  echo
done
