import { createHmac, randomBytes } from "node:crypto";

// An AWS session token is signed along with the request, so no other text can stand in for it.
const keyName = /^(?!AWS_SESSION)(\w*_)?(API_?KEY|TOKEN)$/;

const keyField =
  /(?:api[_-]?key(?:_env)?|env_?key|(?:auth|bearer|oauth)_token|"key")["']?\s*[:=]\s*["']?(?:\$\{?|\{env:)?([\w.~+/=-]+)/gi;

const shortestKey = 12;
// So that a key has the same stand-in on every turn of a session.
const salt = randomBytes(16);

/** A settings file's keys: those that it holds, and the variables that it names for them. */
export function keysIn(text: string) {
  const values = [...text.matchAll(keyField)].map(([, value = ""]) => value);
  const isVariable = (value: string) => /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(value);
  return { variables: values.filter(isVariable), keys: values.filter((each) => !isVariable(each)) };
}

export const isKeyName = (name: string) => keyName.test(name);

/** CLIs tell a key's kind by its start, such as `sk-ant-oat01-`. */
function standInFor(key: string): string {
  const kind =
    /^(sk-([a-z]{2,4}-)?([a-z]{1,3}\d{1,2}-)?|gh[a-z]_|github_pat_)/.exec(key)?.[0] ?? "";
  return `${kind}sandbox-${createHmac("sha256", salt).update(key).digest("hex").slice(0, 40)}`;
}

/** The keys that stay outside the sandbox. Its proxy swaps each for its stand-in's on the way out. */
export class Keys {
  readonly pairs: { key: string; standIn: string }[];

  constructor(keys: string[]) {
    this.pairs = [...new Set(keys)]
      .filter(({ length }) => length >= shortestKey)
      .sort((a, b) => b.length - a.length)
      .map((key) => ({ key, standIn: standInFor(key) }));
  }

  readonly hide = (text: string) =>
    this.pairs.reduce((hidden, { key, standIn }) => hidden.replaceAll(key, standIn), text);
}
