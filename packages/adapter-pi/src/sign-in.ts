import { join } from "node:path";
import { type Host, readSettings, signInsToRenew } from "@anyagent/core/adapter";
import { agentDir } from "./settings.js";

/** No token lasts this long, so Pi refreshes, saves the result, and fails without printing it. */
const forced = ["print-bearer-token", "--min-expiry", "1000000h"];

/** Has Pi refresh each sign-in that is about to expire, or all if one was rejected. */
export async function renewSignIn(
  host: Host,
  { isRejected }: { isRejected: boolean },
): Promise<void> {
  const accounts = readSettings(host, join(agentDir(host), "auth.json"));
  for (const provider of signInsToRenew(accounts, isRejected)) {
    await host.probe(["auth", ...(isRejected ? forced : ["check"]), "--provider", provider]);
  }
}
