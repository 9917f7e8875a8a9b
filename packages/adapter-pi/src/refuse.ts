import {
  fieldsOf,
  findFlag,
  type Host,
  type Prompt,
  readSettings,
  type Settings,
  valueAt,
} from "@anyagent/core/adapter";
import { configFiles } from "./settings.js";
import { serverKey } from "./tools.js";

/** Pi acts on these at start-up, before it asks whether the project is trusted. */
function startUpWrite({ readOnly, trustProject }: Settings, host: Host): string | undefined {
  if (readOnly && host.exists(".pi/commands") && !host.exists(".pi/prompts")) {
    return "Pi would rename .pi/commands to .pi/prompts, which readOnly forbids. Rename it first.";
  }
  if (
    (readOnly || !trustProject) &&
    readSettings(host, ".pi/settings.json")?.sessionDir &&
    !host.env.PI_CODING_AGENT_SESSION_DIR
  ) {
    return `with "sessionDir", .pi/settings.json chooses where Pi writes, which ${readOnly ? "readOnly" : "trustProject: false"} forbids. Set PI_CODING_AGENT_SESSION_DIR to overrule it.`;
  }
  return undefined;
}

/** A server in a file silently takes the place of ours. */
function shadowedServer({ mcp, trustProject }: Settings, host: Host): string | undefined {
  for (const file of configFiles(host, "mcp.json", trustProject)) {
    const taken = Object.keys(fieldsOf(readSettings(host, file)?.mcpServers)).map(serverKey);
    const name = Object.keys(mcp).find((each) => taken.includes(serverKey(each)));
    if (name) return `${file} also has an MCP server "${name}". Give yours another name.`;
  }
  return undefined;
}

/** Pi would send the prompt without them. */
function blockedImages({ trustProject }: Settings, host: Host): string | undefined {
  const file = configFiles(host, "settings.json", trustProject).find((path) =>
    valueAt(readSettings(host, path), "images", "blockImages"),
  );
  return file && `images.blockImages in ${file} keeps images from the model.`;
}

export function refuse(prompt: Prompt, settings: Settings, host: Host): string | undefined {
  const obstacle =
    (prompt.attachments.length > 0 && blockedImages(settings, host)) ||
    startUpWrite(settings, host);
  if (obstacle) return obstacle;
  if (Object.keys(settings.mcp).length === 0) return undefined;
  if (findFlag(settings, "--no-mcp")) return '--no-mcp would turn off the servers in "mcp".';
  return shadowedServer(settings, host);
}
