import { dirname, join } from "node:path";
import {
  type Footprint,
  fieldsOf,
  type Host,
  pathsIn,
  providerUrls,
  readSettings,
  stringOf,
  unsupported,
  valueAt,
} from "@anyagent/core/adapter";
import { extensionFolders } from "./guards.js";
import { projects } from "./history.js";
import { ownSettingsFiles, userFolder } from "./settings.js";

const ownService = ["chat.qwen.ai", "portal.qwen.ai", "dashscope.aliyuncs.com"];

function providers(host: Host): string[] {
  const folder = userFolder(host);
  const saved = readSettings(host, join(folder, "settings.json"));
  const auth = fieldsOf(valueAt(saved, "security", "auth"));
  const type = stringOf(auth.selectedType) ?? "openai";
  const variable = `${type.toUpperCase()}_BASE_URL`;
  const inFile = new RegExp(
    `^(?:export )?${variable.replace(/\W/g, "")}=["']?([^\\s"']+)`,
    "m",
  ).exec(host.readText(join(folder, ".env")) ?? "");
  const chosen =
    host.env[variable] || inFile?.[1] || valueAt(saved, "env", variable) || auth.baseUrl;
  const listed = Object.entries(fieldsOf(saved?.modelProviders)).flatMap(([id, models]) =>
    [models].flat().flatMap((model) => providerUrls(id, fieldsOf(model).baseUrl)),
  );
  if (type === "qwen-oauth") return [...listed, ...ownService.map((name) => `https://${name}`)];
  return [...listed, ...(chosen || listed.length === 0 ? providerUrls(type, chosen) : [])];
}

export function footprint(host: Host): Footprint {
  const folder = userFolder(host);
  const linkedExtensions = extensionFolders(host).filter(
    (path) => dirname(path) !== join(folder, "extensions"),
  );
  const name = (host.realPath(host.cwd) ?? host.cwd).replace(/[^a-zA-Z0-9]/g, "-");
  if (!host.env.QWEN_RUNTIME_DIR && projects(host) !== join(folder, "projects")) {
    throw unsupported(
      "A sandbox would lose the sessions that Qwen Code saves in advanced.runtimeOutputDir. Name that folder in QWEN_RUNTIME_DIR instead.",
    );
  }
  return {
    variables: ["QWEN_*", "OPENAI_*", "ANTHROPIC_*", "GEMINI_*", "DASHSCOPE_*"],
    folders: [folder, ...[host.env.QWEN_RUNTIME_DIR].flatMap((path) => path || [])],
    settings: [
      ...ownSettingsFiles(host),
      ...pathsIn(
        folder,
        "trustedFolders.json installation_id .env QWEN.md output-language.md rules hooks commands skills agents extensions",
      ),
      ...linkedExtensions,
      join(host.home, ".agents"),
    ],
    signIn: [join(folder, "oauth_creds.json")],
    transcripts: [join(projects(host), name, "chats")],
    providers: providers(host),
    unneededHosts: ["rum.aliyuncs.com"],
  };
}
