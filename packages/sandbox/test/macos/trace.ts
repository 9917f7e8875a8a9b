// Turns the output of `strace -f -y -xx` into the operations that Seatbelt would be asked about.
import { lstatSync, readlinkSync } from "node:fs";
import { isAbsolute, join } from "node:path";

/** What Linux has and macOS does not. A Mac's build of a CLI asks the system in other ways. */
const linuxOnly = /^\/(proc|sys|\.dockerenv|var\/lib\/dbus)(\/|$)/;
const linuxOnlyProgram = /\/bwrap$/;

const decode = (hex) => Buffer.from(hex.replaceAll("\\x", ""), "hex").toString();

function typeOf(path) {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return "SYMLINK";
    if (stats.isCharacterDevice()) return "CHARACTER-DEVICE";
    return stats.isDirectory() ? "DIRECTORY" : "REGULAR-FILE";
  } catch {
    return undefined;
  }
}

/** Walks a path as the kernel does. Seatbelt is asked about each link, and about where they end. */
function walk(given, followsLast = true) {
  const links = [];
  const names = given.split("/").filter(Boolean);
  let path = "/";
  while (names.length > 0) {
    path = join(path, names.shift());
    // These lead somewhere else for each process.
    if (linuxOnly.test(path) || /^\/dev\/(fd|std\w+)$/.test(path)) break;
    if (typeOf(path) !== "SYMLINK" || (names.length === 0 && !followsLast)) continue;
    if (links.push(path) > 40) break;
    const text = readlinkSync(path);
    names.unshift(...text.split("/").filter(Boolean));
    path = isAbsolute(text) ? "/" : join(path, "..");
  }
  return { links, path };
}

/** Each finished call. Strace splits one in two lines if another thread speaks meanwhile. */
function* callsIn(trace) {
  const begun = new Map();
  for (const [, pid, rest] of trace.matchAll(/^(\d+) +(.*)$/gm)) {
    if (rest.endsWith(" <unfinished ...>")) {
      begun.set(pid, rest.slice(0, -" <unfinished ...>".length));
      continue;
    }
    const line = rest.replace(/^<\.\.\. \w+ resumed>/, () => begun.get(pid) ?? "");
    const [, name, args, result] = /^(\w+)\((.*)\) += (.*)$/.exec(line) ?? [];
    if (name && /^\d|^-1 EINPROGRESS/.test(result)) yield { pid, name, args, result };
  }
}

const [list, look] = ["file-read-data", "file-read-metadata"];
const [create, change, remove] = ["file-write-create", "file-write-data", "file-write-unlink"];

/** The operations on each of a call's paths, and whether a link at a path's end is followed. */
function meaningOf(name, args) {
  const follows = !/NOFOLLOW/.test(args);
  if (/^(open|creat)/.test(name)) {
    const reads = /O_RDONLY|O_RDWR/.test(args) ? [list] : [];
    const writes = name === "creat" || /O_WRONLY|O_RDWR|O_TRUNC/.test(args) ? [change] : [];
    return [[[...reads, ...writes, ...(/O_CREAT/.test(args) ? [create] : [])]], follows];
  }
  if (/^(mkdir|mknod)/.test(name)) return [[[create]], false];
  if (/^(unlink|rmdir)/.test(name)) return [[[remove]], false];
  if (/^rename/.test(name)) return [[[remove], [create]], false];
  if (/^symlink/.test(name)) return [[[], [create]], false];
  if (/^link/.test(name)) return [[[list, change], [create]], false];
  if (/^exec/.test(name)) return [[["process-exec", list]], true];
  if (/chmod|chown|utime|truncate|(set|remove)xattr/.test(name)) return [[[change]], follows];
  if (name === "inotify_add_watch") return [[[list]], true];
  return [[[look]], follows && !/^(lstat|readlink)/.test(name)];
}

function* onPath(operations, given, follows, known = {}) {
  const { links, path } = walk(given, follows);
  for (const link of links) yield { operation: look, path: link, type: "SYMLINK" };
  const target = { path, type: typeOf(known.path ?? path), ...known };
  if (!linuxOnly.test(path) && !linuxOnly.test(target.path))
    for (const operation of operations) yield { operation, ...target };
}

function* onSocket(name, args, cwd) {
  const operation = name === "bind" ? "network-bind" : "network-outbound";
  const [, abstract, socket] = /sun_path=(@?)"(.*?)"/.exec(args) ?? [];
  // macOS has neither abstract names nor netlink.
  if (socket && !abstract) {
    const given = decode(socket);
    const path = isAbsolute(given) ? given : `${cwd}/${given}`;
    yield* onPath([operation], path, true, { bytes: Buffer.byteLength(given) });
  }
  const [, port, host] = /_port=htons\((\d+)\).*?"(.*?)"/.exec(args) ?? [];
  if (host) yield { operation, host: decode(host), port: Number(port) };
}

/** What the traced processes did. Call it while the links that they went through are still there. */
export function* operationsIn(trace) {
  const calls = [...callsIn(trace)];
  const births = new Map(
    calls.filter(({ name }) => /^(clone|v?fork)/.test(name)).map((call) => [call.result, call]),
  );
  const places = new Map();
  /** Threads share a working folder, and a child starts in its parent's. */
  function placeOf(pid) {
    if (!places.has(pid)) {
      const birth = births.get(pid);
      const parents = birth ? placeOf(birth.pid) : { cwd: "/" };
      places.set(pid, birth?.args.includes("CLONE_FS") ? parents : { ...parents });
    }
    return places.get(pid);
  }
  for (const { pid, name, args, result } of calls) {
    const place = placeOf(pid);
    if (/^(clone|v?fork)/.test(name)) placeOf(result);
    else if (place.isLinuxOnly) continue;
    else if (name === "fchdir") place.cwd = decode(/<(.*?)>/.exec(args)[1]);
    else if (name === "bind" || name === "connect") yield* onSocket(name, args, place.cwd);
    else if (name !== "getcwd") {
      const paths = [...args.matchAll(/(?:<([^<>]*)>, )?"(.*?)"/g)].map(([, from, hex]) => {
        const path = decode(hex);
        return !path || isAbsolute(path) ? path : `${from ? decode(from) : place.cwd}/${path}`;
      });
      const [operations, follows] = meaningOf(name, args);
      // The kernel's own word on an opened file holds even if a link on the way has gone.
      const opened = decode(/^\d+<([\\x\da-f]+)>/.exec(result)?.[1] ?? "");
      const known = {
        ...(opened.startsWith("/") && !/^\/(dev|proc)\//.test(paths[0]) && { path: opened }),
        ...(/S_IFDIR/.test(args) && { type: "DIRECTORY" }),
      };
      // With an empty path, a call is about a file that is open already.
      for (const [index, each] of operations.entries())
        if (each.length > 0 && paths[index]) yield* onPath(each, paths[index], follows, known);
      if (name === "execve" && linuxOnlyProgram.test(paths[0]))
        places.set(pid, { isLinuxOnly: true });
      if (name === "chdir") place.cwd = walk(paths[0]).path;
    }
  }
}
