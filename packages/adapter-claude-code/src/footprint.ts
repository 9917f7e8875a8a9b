import { join } from "node:path";
import {
  type Footprint,
  fieldsOf,
  type Host,
  pathsIn,
  providerUrls,
  readSettings,
  stringOf,
} from "@anyagent/core/adapter";
import { longestWholeName, projectName, projects } from "./history.js";
import { claudeHome } from "./settings.js";

/** The user's state file, without what it knows of other projects. */
function state(host: Host) {
  const path = join(host.env.CLAUDE_CONFIG_DIR ? claudeHome(host) : host.home, ".claude.json");
  const { projects: all, githubRepoPaths: _, ...rest } = readSettings(host, path) ?? {};
  const own = Object.entries(fieldsOf(all)).filter(([folder]) => host.ancestors.includes(folder));
  return { path, text: JSON.stringify({ ...rest, projects: Object.fromEntries(own) }) };
}

function provider(get: (name: string) => string | undefined) {
  if (get("CLAUDE_CODE_USE_BEDROCK")) {
    const usual = `https://bedrock-runtime.${get("AWS_REGION") ?? "us-east-1"}.amazonaws.com`;
    return { variables: ["AWS_*"], urls: [get("ANTHROPIC_BEDROCK_BASE_URL") ?? usual] };
  }
  if (get("CLAUDE_CODE_USE_VERTEX")) {
    const region = get("CLOUD_ML_REGION")?.replace("global", "");
    const usual = `https://${region ? `${region}-` : ""}aiplatform.googleapis.com`;
    const urls = [get("ANTHROPIC_VERTEX_BASE_URL") ?? usual, "https://oauth2.googleapis.com"];
    return { variables: ["CLOUD_ML_REGION", "GOOGLE_*", "VERTEX_*"], urls };
  }
  return { variables: [], urls: providerUrls("anthropic", get("ANTHROPIC_BASE_URL")) };
}

export function footprint(host: Host): Footprint {
  const folder = claudeHome(host);
  const saved = fieldsOf(readSettings(host, join(folder, "settings.json"))?.env);
  const { variables, urls } = provider(
    (name) => stringOf(saved[name]) || host.env[name] || undefined,
  );
  const name = projectName(host);
  return {
    variables: [
      "ANTHROPIC_*",
      "CLAUDE_*",
      "DISABLE_*",
      "MAX_*_TOKENS",
      "MCP_*TIMEOUT",
      "BASH_*_MS",
      ...variables,
    ],
    folders: [folder],
    settings: [
      state(host),
      ...pathsIn(
        folder,
        "settings.json remote-settings.json CLAUDE.md rules agents commands skills hooks plugins output-styles",
      ),
      // There the sign-in is in the keychain.
      ...(host.platform === "darwin" ? [join(host.home, "Library", "Keychains")] : []),
    ],
    signIn: [join(folder, ".credentials.json")],
    ...(name.length > longestWholeName
      ? { sharedHistory: [`${projects(host)}/`] }
      : { history: [join(projects(host), name)] }),
    providers: urls,
    unneededHosts: ["datadoghq.com", "sentry.io", "downloads.claude.ai", "mcp-proxy.anthropic.com"],
  };
}
