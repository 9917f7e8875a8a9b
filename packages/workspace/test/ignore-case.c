// A stand-in for a disk that ignores case but keeps it, as those of macOS and Windows do. Preloaded
// into Node, git and the shell, it gives each path the spelling of the file that is already there.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef long (*Call)(long, long, long, long, long, long, long);
#define NEXT(name) ({ static Call next; next ? next : (next = (Call)dlsym(RTLD_NEXT, #name)); })
#define KERNEL(number, a, b, c, d) NEXT(syscall)(number, a, (long)(b), c, d, 0, 0)

static int exists(int at, const char *path) {
  char target;
  return KERNEL(SYS_readlinkat, at, path, (long)&target, 1) >= 0 || errno != ENOENT;
}

static void respell_last(int at, char *path) {
  char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path, parent[PATH_MAX] = ".";
  if (name > path) *(char *)mempcpy(parent, path, name - path) = 0;
  DIR *folder = fdopendir(KERNEL(SYS_openat, at, parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0));
  if (!folder) return;
  for (struct dirent *each; (each = readdir(folder));)
    if (strcasecmp(each->d_name, name) == 0) strcpy(name, each->d_name);
  closedir(folder);
}

static long respell(int at, long given, char *path) {
  int error = errno;
  if (given && strlen((char *)given) < PATH_MAX && *(char *)given && !exists(at, (char *)given)) {
    given = (long)strcpy(path, (char *)given);
    for (char *end = path + 1, was = 1; was; end++) {
      if ((was = *end) && was != '/') continue;
      *end = 0;
      if (!exists(at, path)) respell_last(at, path);
      *end = was;
    }
  }
  errno = error;
  return given;
}

// A rename to another spelling of the same name keeps the new spelling.
static long respell_target(int at, long from, long to, char *path) {
  if (respell(at, to, path) == to) return to;
  const char *name = strrchr((char *)to, '/');
  size_t start = name ? name + 1 - (char *)to : 0;
  if (strcmp(path, (char *)from) == 0) strcpy(path + start, (char *)to + start);
  return (long)path;
}

#define WRAP(name, change)                                                        \
  long wrap_##name(long, long, long, long, long, long, long) __asm__(#name);      \
  long wrap_##name(long a, long b, long c, long d, long e, long f, long g) {      \
    char one[PATH_MAX], two[PATH_MAX];                                            \
    change;                                                                       \
    return NEXT(name)(a, b, c, d, e, f, g);                                       \
  }
#define FIRST(name) WRAP(name, a = respell(AT_FDCWD, a, one))
#define SECOND(name) WRAP(name, b = respell(AT_FDCWD, b, one))
#define AT(name) WRAP(name, b = respell(a, b, one))
#define RENAME_AT(name) WRAP(name, b = respell(a, b, one); d = respell_target(c, b, d, two))

FIRST(open) FIRST(open64) FIRST(__open_2) FIRST(__open64_2) FIRST(fopen) FIRST(fopen64)
FIRST(stat) FIRST(stat64) FIRST(lstat) FIRST(lstat64) FIRST(access) FIRST(readlink)
FIRST(opendir) FIRST(scandir) FIRST(scandir64) FIRST(mkdir) FIRST(rmdir) FIRST(chdir)
FIRST(unlink) FIRST(remove) FIRST(chmod) FIRST(lchown)
SECOND(symlink) SECOND(__xstat) SECOND(__xstat64) SECOND(__lxstat) SECOND(__lxstat64)
AT(openat) AT(openat64) AT(__openat_2) AT(fstatat) AT(fstatat64) AT(statx) AT(faccessat)
AT(unlinkat) AT(mkdirat) AT(fchmodat) AT(utimensat)
RENAME_AT(renameat) RENAME_AT(renameat2)
WRAP(rename, a = respell(AT_FDCWD, a, one); b = respell_target(AT_FDCWD, a, b, two))
// Node makes this call itself.
WRAP(syscall, if (a == SYS_statx) c = respell(b, c, one))
