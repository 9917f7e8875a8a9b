import { join } from "node:path";
import {
  fileUrl,
  type Host,
  readSettings,
  signInsToRenew,
  tempJson,
  valueAt,
  xdgFolder,
} from "@anyagent/core/adapter";
import plugin from "./in-cli/renew.js?raw";
import { withoutProject } from "./probes.js";
import { callersConfig, type OpencodeFork } from "./settings.js";

/** What `in-cli/renew.js` is told. */
export interface RenewalRequest {
  file: string;
  /** The variable whose JSON the CLI reads in place of that file. */
  variable: string;
  providers: string[];
}

/** Has the CLI refresh each sign-in that is about to expire, or all if one was rejected. */
export async function renewSignIn(
  fork: OpencodeFork,
  host: Host,
  isRejected: boolean,
): Promise<void> {
  const prefix = fork.envPrefix;
  const variable = `${prefix}_AUTH_CONTENT`;
  if (host.env[variable]) return;
  const file = join(xdgFolder(host, "DATA", prefix.toLowerCase()), "auth.json");
  const accounts = readSettings(host, file);
  const providers = signInsToRenew(accounts, isRejected).filter(
    // That marks a token which never expires, as Copilot's.
    (provider) => valueAt(accounts, provider, "expires") !== 0,
  );
  if (providers.length === 0) return;
  tempJson(host, "renew.json", { file, variable, providers } satisfies RenewalRequest);
  const given = callersConfig(fork, host) ?? {};
  // The user's plugins stay, since a sign-in may be one of theirs.
  const plugins = [given.plugin ?? [], fileUrl(host.tempFile("renew.js", plugin))].flat();
  // This loads the plugins and idles, with no session or MCP server, until ours ends it.
  await host.probe(["debug", "wait"], {
    env: {
      ...withoutProject(fork, host),
      // It would be ended in the middle of that download, and leave its lock.
      [`${prefix}_DISABLE_MODELS_FETCH`]: "1",
      [`${prefix}_CONFIG_CONTENT`]: JSON.stringify({ ...given, plugin: plugins }),
      [`${prefix}_PURE`]: "0",
      // A plugin makes the CLI wait for its own package install, which offline retries for minutes.
      npm_config_fetch_retries: "0",
    },
  });
}
