import { join } from "node:path";
import { type Footprint, fieldsOf, type Host, stringOf } from "@anyagent/core/adapter";
import { claudeHome } from "./settings.js";

type Settings = Record<string, unknown>;

/** Who serves the model, and what pays for it. `state` is what `.claude.json` holds. */
export function provider(host: Host, settings: Settings, state: Settings): Footprint {
  const get = (name: string) =>
    String(fieldsOf(settings.env)[name] ?? "") || host.env[name] || undefined;
  const helper = stringOf(settings.apiKeyHelper);
  const hasKey =
    helper || ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"].some(get);
  const signIn = join(
    host.env.CLAUDE_SECURESTORAGE_CONFIG_DIR || claudeHome(host),
    ".credentials.json",
  );
  // On macOS the sign-in is in the keychain.
  const isSignedIn = host.exists(signIn) || (host.platform === "darwin" && state.oauthAccount);
  return {
    providers: [get("ANTHROPIC_BASE_URL") ?? "https://api.anthropic.com"],
    keyHelpers: helper ? [helper] : [],
    ...(!hasKey && !state.primaryApiKey && isSignedIn ? { privateSignIn: signIn } : {}),
    refreshUrls: ["https://platform.claude.com", "https://console.anthropic.com"],
  };
}
