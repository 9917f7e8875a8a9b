import { runOptionRows } from "@anyagent/core/internal";

/** The flag that stands for each of the library's options. */
const flagOf = new Map<string, string>([
  ...runOptionRows.flatMap(([name, { flag }]) => {
    const long = flag?.[0].match(/--[\w-]+/)?.[0];
    return long ? [[name, long] as const] : [];
  }),
  ["onPermission", "--ask"],
  ["onQuestion", "--ask"],
  ...["bin", "check", "concurrency", "limit", "setup"].map((name) => [name, `--${name}`] as const),
]);

const names = [...flagOf.keys()];
const compound = names.filter((name) => /[A-Z]/.test(name)).join("|");
const simple = names.filter((name) => !/[A-Z]/.test(name)).join("|");

const mention = new RegExp(
  [
    // Not a part of a path, and not a name from the user's own file.
    `(?<!(?:field|server) )"(?:${compound})"`,
    String.raw`(?<![\w/\\."-])(?:${compound})(?![\w/\\"-]|\.\w)`,
    // A name such as `model` is also a plain word, so only the library's own phrases count.
    `(?<=^|\\b(?:with|without|needs|in|Set|Check the) )"(?:${simple})"`,
    String.raw`(?<=\b(?:does not support|does not accept|cannot honour) )(?:${simple})\b(?!\()`,
  ].join("|"),
  "g",
);

/** A message of the library's, for a person who types flags and has never seen its options. */
export const inFlagWords = (message: string) =>
  message
    .replace(/ \(capability \w+\)/g, "")
    .replace(/"?\bsandbox\.(write|read|network|env)\b"?/g, "--sandbox-$1")
    .replace(/"?\bsandbox\.providers\b"?/g, "--sandbox-provider")
    .replaceAll('sandbox: { git: "write" }', "--sandbox-git-write")
    .replace(mention, (found) => flagOf.get(found.replaceAll('"', "")) ?? found);
