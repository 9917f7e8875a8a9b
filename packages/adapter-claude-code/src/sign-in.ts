import { dirname, join } from "node:path";
import type { Host } from "@anyagent/core/adapter";
import { signInFile } from "./private-sign-in.js";
import { serverFor } from "./probes.js";

// Longer than Claude waits for a refresh, so an older lock is one that a crash left.
const staleLockMs = 40_000;
// How long Claude gets to meet the provider's 401 in a request of its own, and start a refresh.
const noticeMs = 3000;

/** Has Claude refresh its sign-in. Its file is not ours to read, so only Claude knows if that is due. */
export async function renewSignIn(
  host: Host,
  { isRejected }: { isRejected: boolean },
): Promise<void> {
  const folder = dirname(signInFile(host));
  const changedAt = (name: string) => host.modifiedAt(join(folder, name))?.getTime() ?? 0;
  const savedAt = changedAt(".credentials.json");
  // On macOS the sign-in is in the keychain. A run uses a key even beside a subscription.
  if ((!savedAt && host.platform !== "darwin") || host.env.ANTHROPIC_API_KEY) return;

  // Only those requests can make it refresh a token that has not expired. Otherwise they are waste.
  const quiet = isRejected ? {} : { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  const server = serverFor(host);
  await host.query({ ...server, env: { ...server.env, ...quiet } }, async ({ request }) => {
    await request("initialize");
    const deadline = Date.now() + (isRejected ? noticeMs : 0);
    const mayStart = () => Date.now() < deadline && changedAt(".credentials.json") === savedAt;
    const isRefreshing = () => Date.now() - changedAt(".oauth_refresh.lock") < staleLockMs;
    // Claude answers while a slow refresh goes on. Ending it then would lose the new tokens.
    await request("get_usage", { skip_behaviors: true });
    while (mayStart() || isRefreshing()) await request("get_settings");
  });
}
