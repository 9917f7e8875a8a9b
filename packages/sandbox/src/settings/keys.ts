import { createHmac, randomBytes } from "node:crypto";
import { holdsStandIn } from "@anyagent/core/adapter";
import type { Key } from "../policy.js";

// So that a key has the same stand-in on every turn of a session.
const salt = randomBytes(16);

/** Longer than any run, and short enough for a CLI to set a timer by. */
export const standInLifeMs = 20 * 24 * 3600 * 1000;
const jwtExpiry = Math.floor(Date.now() / 1000) + 10 * 365 * 24 * 3600;

/** Anthropic's terms let no other program pass these on, so they never reach the proxy. */
export const isClaudeSubscription = (secret: string) => /^sk-ant-o[ar]t/.test(secret);

function standInFor(secret: string): string {
  const mark = `sandbox-${createHmac("sha256", salt).update(secret).digest("hex").slice(0, 40)}`;
  const [, head, body] = /^(eyJ[\w-]+)\.([\w-]+)\.[\w-]*$/.exec(secret) ?? [];
  // CLIs read the account and the expiry from a JWT, and tell any other key's kind by its start.
  if (head && body) {
    const claims = Buffer.from(body, "base64url").toString();
    const lasting = Buffer.from(claims.replace(/("exp": ?)\d+/, `$1${jwtExpiry}`));
    return `${head}.${lasting.toString("base64url")}.${mark}`;
  }
  const kind = /^(sk-([a-z]{2,4}-)?([a-z]{1,3}\d{1,2}-)?|gh[a-z]_|github_pat_)/.exec(secret);
  return `${kind?.[0] ?? ""}${mark}`;
}

/** Where a secret may go. */
export type KeyUse = Pick<Key, "hosts" | "header" | "inUrl">;

/** The secrets that stay outside the sandbox. Its proxy puts them into requests on the way out. */
export class Keys {
  readonly #secrets = new Map<string, { secret: string; source: Key["source"] }>();
  readonly #uses: (KeyUse & { standIn: string })[] = [];

  /** The stand-in for a secret. `source` tells where its current value is, if that may change. */
  hide(secret: string, use: KeyUse, source: Key["source"] = { value: secret }): string {
    if (holdsStandIn(secret)) return secret;
    // A helper's command can be guessed, and the same text in another place must not get its key.
    const standIn = standInFor("command" in source ? salt.toString("hex") + secret : secret);
    if (!this.#secrets.has(standIn)) this.#secrets.set(standIn, { secret, source });
    this.allow(standIn, use);
    return standIn;
  }

  /** Lets the secrets whose stand-ins are in this text go somewhere more. */
  allow(text: string, use: KeyUse): void {
    if (use.hosts.length === 0) return;
    const found = this.#secrets.has(text) ? [text] : [...this.#secrets.keys()];
    for (const standIn of found) if (text.includes(standIn)) this.#uses.push({ ...use, standIn });
  }

  /** For the proxy. */
  get all(): Key[] {
    return this.#uses.flatMap((use) => {
      const { secret = "", source } = this.#secrets.get(use.standIn) ?? {};
      return source && !isClaudeSubscription(secret) ? { ...use, source } : [];
    });
  }
}
