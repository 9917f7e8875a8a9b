import type { ErrorDetails } from "@anyagent/core";
import { runOptionRows } from "@anyagent/core/protocol";

/** The flag that stands for each of the library's options. */
const flags = new Map<string, string>([
  ...runOptionRows.flatMap(([name, { flag }]) => {
    const long = flag?.[0].match(/--[\w-]+/)?.[0];
    return long ? [[name, long] as const] : [];
  }),
  ...["onPermission", "onQuestion"].map((name) => [name, "--ask"] as const),
  ...["bin", "check", "concurrency", "limit", "protect", "setup"].map(
    (name) => [name, `--${name}`] as const,
  ),
  ...["write", "read", "network", "env"].map(
    (rule) => [`sandbox.${rule}`, `--sandbox-${rule}`] as const,
  ),
  ["timeoutMs", "--timeout"],
  ["until", "--check"],
  ...["attempts", "check", "protect"].map((name) => [`until.${name}`, `--${name}`] as const),
  ["sandbox.providers", "--sandbox-provider"],
  ['sandbox: { git: "write" }', "--sandbox-git-write"],
]);

const isPlainWord = (name: string) => /^[a-z]+$/.test(name);

/** The name on its own, with or without quotes, and not as a part of a path. */
const occurrences = (name: string) =>
  new RegExp(
    String.raw`(?<![\w/\\."-])("?)${name.replace(/[.{}]/g, "\\$&")}\1(?![\w/\\"-]|\.\w)`,
    "g",
  );

/**
 * An error's or a warning's message, for a person who types flags. A name such as `model` is also a
 * plain word, so it is an option only where `option` or `conflicts` says so.
 */
export function withFlagNames({
  message,
  option,
  conflicts = [],
  reason,
  advice = "",
}: Pick<ErrorDetails, "option" | "conflicts" | "reason" | "advice"> & { message: string }): string {
  // All but the advice is the user's own command and its output.
  if (reason === "check-failed" && message.endsWith(advice))
    return message.slice(0, message.length - advice.length) + withFlagNames({ message: advice });
  let text = message.replace(/ \(capability \w+\)/, "");
  for (const [name, flag] of flags) {
    const isDeclared = name === option || conflicts.includes(name);
    if (!isPlainWord(name))
      text = text.replace(occurrences(name), (found, quote) =>
        quote && option && !isDeclared && !name.includes(".") ? found : flag,
      );
    else if (isDeclared)
      text = text.replace(new RegExp(`"${name}"|(?<=does not \\w+ )${name}\\b`, "g"), flag);
  }
  return text;
}
