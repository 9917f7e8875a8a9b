import { AnyAgentError, type AuthStatus, type Env, type Host } from "@anyagent/core";
import { fields, nonBlank, readSettings } from "./settings-files.js";

export const signIn = "cline auth";

/** The only providers whose saved credentials Cline's ACP server finds by itself. */
const signInProviders = ["cline", "cline-pass", "openai-codex"];

/** The provider that the user has chosen, with what they saved for it. */
export function account(host: Host) {
  const file = readSettings("CLINE_PROVIDER_SETTINGS_PATH", host);
  const settingsOf = (id: string) => fields(fields(fields(file.providers)[id]).settings);
  const givenKey = nonBlank(host.env.CLINE_API_KEY);
  // On its own, that variable is a key for Cline's service, and must not go to any other.
  const lastUsed = givenKey ? undefined : nonBlank(file.lastUsedProvider);
  const provider = nonBlank(host.env.CLINE_PROVIDER) ?? lastUsed ?? "cline";
  const saved = settingsOf(provider);
  const credentials = provider === "cline-pass" ? { ...saved, ...settingsOf("cline") } : saved;
  const auth = fields(credentials.auth);
  const token = givenKey ? undefined : nonBlank(auth.accessToken);
  const key = givenKey ?? token ?? nonBlank(credentials.apiKey) ?? nonBlank(auth.apiKey);
  const hasSignIn = signInProviders.includes(provider);
  return {
    provider,
    model: nonBlank(host.env.CLINE_MODEL) ?? nonBlank(saved.model),
    key,
    /** Cline keeps such a token fresh, so it is left to find it. */
    isSignedIn: hasSignIn && token !== undefined,
    isSignedOut: hasSignIn && key === undefined,
  };
}

/**
 * The server takes a key only from its environment, which every command would inherit. Cline runs
 * on Bun, so a preloaded script can move the key to where it is still read but never listed.
 */
function privateKey(key: string, host: Host): Env {
  const given = host.env.BUN_OPTIONS;
  const script = `
    const { env } = process;
    const hidden = { CLINE_API_KEY: { value: env.CLINE_API_KEY } };
    delete env.CLINE_API_KEY;
    Object.setPrototypeOf(env, Object.create(Object.getPrototypeOf(env), hidden));
    ${given ? `env.BUN_OPTIONS = ${JSON.stringify(given)}` : "delete env.BUN_OPTIONS"};`;
  // Bun cannot parse a path with a space or an accent here, so the script is not a file.
  const url = `data:text/javascript;base64,${Buffer.from(script).toString("base64")}`;
  return { CLINE_API_KEY: key, BUN_OPTIONS: `--preload=${url} ${given ?? ""}`.trim() };
}

/** What makes the ACP server use the user's provider. Their settings are never copied or changed. */
export function accountEnv(host: Host): Env {
  const { provider, key, isSignedIn, isSignedOut } = account(host);
  if (isSignedOut) {
    const message = `Cline has no credentials for its provider "${provider}". Sign in with: ${signIn}`;
    throw new AnyAgentError("Invocation", message, { reason: "auth" });
  }
  if (nonBlank(host.env.CLINE_API_KEY)) return { CLINE_PROVIDER: provider };
  // A blank key opens a session for a provider that needs none, such as a local one.
  const keyEnv = isSignedIn ? {} : privateKey(key ?? " ", host);
  return { CLINE_PROVIDER: provider, CLINE_API_KEY: undefined, ...keyEnv };
}

export async function authStatus(host: Host): Promise<AuthStatus> {
  const { provider, key, isSignedIn, isSignedOut } = account(host);
  if (key === undefined)
    return { state: isSignedOut ? "unauthenticated" : "unknown", hint: signIn };
  if (!isSignedIn) return { state: "authenticated", billing: "api-key" };
  // A plain Cline account is charged for what it uses.
  return { state: "authenticated", billing: provider === "cline" ? undefined : "subscription" };
}
