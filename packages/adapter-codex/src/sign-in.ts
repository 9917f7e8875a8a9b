import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  expiresSoon,
  type Host,
  orUndefined,
  parseJson,
  readSettings,
  stringOf,
  valueAt,
} from "@anyagent/core/adapter";
import { withServer } from "./probes.js";
import { codexHome } from "./settings.js";

/** The file has no expiry of its own: Codex goes by the JWT's. */
function expiryOf(token: string): number | undefined {
  const claims = parseJson(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  const seconds = valueAt(claims, "exp");
  return typeof seconds === "number" ? seconds * 1000 : undefined;
}

function accessToken(host: Host): string | undefined {
  const saved = readSettings(host, join(codexHome(host), "auth.json"));
  if (saved?.auth_mode === "apikey") return undefined;
  return stringOf(valueAt(saved, "tokens", "access_token"));
}

const quietMs = 1000;

/** If the new token is due as well, each of Codex's own tasks refreshes again. Ending it then would lose the sign-in. */
async function untilSettled(host: Host): Promise<void> {
  // Codex may be writing the file just now.
  const current = () => orUndefined(() => accessToken(host));
  let token: string | undefined;
  while (token !== current()) {
    token = current();
    if (expiresSoon(expiryOf(token ?? ""))) await sleep(quietMs);
  }
}

const withoutPlugins = { "features.plugins": false, "features.apps": false };

/** Has Codex refresh a ChatGPT sign-in that is about to expire, or was rejected. */
export async function renewSignIn(
  host: Host,
  { isRejected }: { isRejected: boolean },
): Promise<void> {
  const token = accessToken(host);
  // A run uses this key even beside a subscription.
  if (!token || host.env.CODEX_API_KEY?.trim()) return;
  if (!isRejected && !expiresSoon(expiryOf(token))) return;
  await withServer(
    host,
    async (request) => {
      // A refresh that fails shows in the run, as the provider's own refusal.
      const read = (refreshToken: boolean) =>
        request("account/read", { refreshToken }).catch(() => {});
      // Codex mostly refreshes by itself as it starts, and forcing it at once would refresh twice.
      await read(false);
      if (accessToken(host) === token) await read(true);
      await untilSettled(host);
    },
    withoutPlugins,
  );
}
