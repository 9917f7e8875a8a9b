import { join } from "node:path";
import { type Host, outsideLinkWarnings, projectInstructions, type Settings } from "@anyagent/core";
import { agentDir } from "./config.js";

/** Pi reads the first of these that a folder has, wherever it links to. */
const names = ["AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"];

export const linkWarnings = ({ readOnly, onlyMcpTools }: Settings, host: Host) =>
  readOnly || onlyMcpTools ? outsideLinkWarnings(host, names) : [];

/** The user's instructions, then those that are really the project's. */
export const safeInstructions = (host: Host) => [
  names.map((name) => host.readText(join(agentDir(host), name))).find(Boolean),
  ...projectInstructions(host, names, { firstOnly: true }),
];
