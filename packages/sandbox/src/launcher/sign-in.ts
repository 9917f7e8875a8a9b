import {
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { isRecord, orUndefined } from "@anyagent/core/internal";
import { real } from "../paths.js";
import type { SignIn } from "../policy.js";

const pollMs = 200;
const largestFile = 1024 * 1024;

const isRefreshed = (field: string) => /token$|^(access|refresh)$|refresh$|expir/i.test(field);
/** Nothing that a CLI could take for a command or a file to read. */
const isPlain = (value: unknown) =>
  typeof value === "number" || (typeof value === "string" && /^\w[\w.~+/=:;,@ -]*$/.test(value));

/** `base`, with the tokens and expiry times of `fresh`. It gains and loses no field. */
function withTokens(base: unknown, fresh: unknown): unknown {
  if (!isRecord(base) || !isRecord(fresh)) return base;
  return Object.fromEntries(
    Object.entries(base).map(([field, value]) => {
      const isTaken =
        isRefreshed(field) && typeof fresh[field] === typeof value && isPlain(fresh[field]);
      return [field, isTaken ? fresh[field] : withTokens(value, fresh[field])];
    }),
  );
}

const parse = (text: string): unknown => JSON.parse(text.replace(/^\uFEFF/, ""));
const format = (value: unknown) => JSON.stringify(value, null, 2);

/** Opens the copy, unless a command has put a link or a pipe in its place. */
function withCopy(path: string, use: (file: number) => void): void {
  const file = openSync(path, constants.O_RDWR | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(file);
    const opened = process.platform === "linux" ? real(`/proc/self/fd/${file}`) : real(path);
    const isItself = opened === path && lstatSync(path).ino === stats.ino;
    if (isItself && stats.isFile() && stats.size <= largestFile) use(file);
  } finally {
    closeSync(file);
  }
}

/**
 * A refresh makes the old token worthless, so one on either side must reach the other. Gives the
 * function that does so at once.
 */
export function keepInStep({ original, copy, text }: SignIn): () => void {
  let agreed = orUndefined(() => parse(text));
  function exchange(file: number): void {
    const outside = parse(readFileSync(original, "utf8"));
    const inside = parse(readFileSync(file, "utf8"));
    if (format(withTokens(agreed, outside)) !== format(agreed)) {
      ftruncateSync(file);
      writeSync(file, format(withTokens(inside, outside)), 0);
      agreed = outside;
      return;
    }
    const refreshed = withTokens(outside, inside);
    if (format(refreshed) === format(outside)) return;
    const draft = `${original}.${process.pid}`;
    writeFileSync(draft, format(refreshed), { mode: statSync(original).mode });
    renameSync(draft, original);
    agreed = refreshed;
  }
  // A file that is half written now is whole at the next look.
  const look = () => void orUndefined(() => withCopy(copy, exchange));
  setInterval(look, pollMs).unref();
  return look;
}
