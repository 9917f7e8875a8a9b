import { join } from "node:path";
import {
  type Host,
  outsideLinkWarnings,
  projectInstructions,
  readSettings,
  type Settings,
} from "@anyagent/core/adapter";

const agentDir = (host: Host) => host.env.PI_CODING_AGENT_DIR ?? join(host.home, ".pi", "agent");

/** The user's copy of one of Pi's files, then the project's. */
export function configFiles(host: Host, name: string): string[] {
  return [join(agentDir(host), name), join(host.cwd, ".pi", name)];
}

/** Pi's usual tools, less any that a `defaultTools` setting takes away. */
export function usualTools(host: Host): string[] {
  const lists = configFiles(host, "settings.json")
    .map((file) => readSettings(host, file)?.defaultTools)
    .filter(Array.isArray);
  const keeps = (list: unknown[], tool: string) =>
    list.length > 0 && list.every((entry) => /^[+-]/.test(String(entry)))
      ? !list.includes(`-${tool}`)
      : list.includes(tool);
  return ["read", "bash", "edit", "write"].filter((tool) =>
    lists.every((list) => keeps(list, tool)),
  );
}

/** Pi reads the first of these that a folder has, wherever it links to. */
const instructionNames = ["AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"];

export const linkWarnings = ({ access }: Settings, host: Host) =>
  access === "full" ? [] : outsideLinkWarnings(host, instructionNames);

/** The user's instructions, then those that are really the project's. */
export const safeInstructions = (host: Host) => [
  instructionNames.map((name) => host.readText(join(agentDir(host), name))).find(Boolean),
  ...projectInstructions(host, instructionNames, { firstOnly: true }),
];
