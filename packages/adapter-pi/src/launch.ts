import { join } from "node:path";
import { findFlag, flag, type Host, type Invocation, type Settings } from "@anyagent/core/adapter";
import { skillDirs } from "./manifest.js";
import { extensionFile } from "./session.js";
import { linkWarnings, safeInstructions, usualTools } from "./settings.js";
import { questionTool, readTools, toolPrefix } from "./tools.js";

export const valueFlags = ["--system-prompt", "--append-system-prompt", "--name"];

/** A project that the user has trusted would otherwise run its extensions and servers. */
export const withoutProjectCode = ["--no-approve", "--no-mcp"];

/** Pi finds these only in a trusted project. Naming them loads the skills and none of its code. */
function projectSkills(settings: Settings, host: Host): string[] {
  if (!settings.trustProject || findFlag(settings, "--no-skills", "-ns")) return [];
  const repository = host.ancestors.findIndex((folder) => host.exists(join(folder, ".git")));
  const above = host.ancestors.slice(1, repository + 1);
  return [
    ...skillDirs.map((dir) => join(host.cwd, dir)),
    ...above.map((folder) => join(folder, ".agents", "skills")),
  ].filter((dir) => host.exists(dir));
}

function tools(settings: Settings, host: Host): string[] {
  const { readOnly, onlyMcpTools, mcp, resume, questions } = settings;
  const asking = questions ? [questionTool] : [];
  if (readOnly) return ["--tools", [...readTools, ...asking].join(), ...withoutProjectCode];
  if (onlyMcpTools) {
    const patterns = [...Object.keys(mcp).map((name) => `${toolPrefix(name)}*`), ...asking];
    return patterns.length > 0 ? ["--tools", patterns.join()] : ["--no-tools"];
  }
  // A resumed session gets the tools of its last turn, which may have been a restricted one.
  const restored = resume
    ? [...usualTools(settings, host), ...asking].map((name) => `+${name}`)
    : [];
  return flag("--tools", restored.join() || undefined);
}

export function invocation(settings: Settings, host: Host): Invocation {
  const { trustProject, readOnly } = settings;
  const picksInstructions = !trustProject || linkWarnings(settings, host).length > 0;
  const instructions = [
    ...(picksInstructions ? safeInstructions(settings, host) : []),
    settings.systemPrompt,
  ];
  const system = instructions.filter(Boolean).join("\n\n");
  return {
    args: [
      ...["--mode", "rpc"],
      ...tools(settings, host),
      ...flag("--no-approve", !trustProject && !readOnly),
      // The user's settings may have turned it off.
      ...(Object.keys(settings.mcp).length > 0 ? ["--extension", "builtin:mcp"] : []),
      ...flag("--extension", extensionFile(settings, host)),
      ...projectSkills(settings, host).flatMap((dir) => ["--skill", dir]),
      ...flag("--model", settings.model),
      ...flag("--thinking", settings.effort),
      ...flag("--no-context-files", picksInstructions),
      ...flag("--append-system-prompt", system !== "" && host.tempFile("system.md", system)),
      ...flag("--no-session", settings.ephemeral),
      ...flag(settings.forkSession ? "--fork" : "--session", settings.resume),
    ],
  };
}
