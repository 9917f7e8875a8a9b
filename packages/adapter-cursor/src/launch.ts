import { dirname, join } from "node:path";
import {
  AnyAgentError,
  digest,
  findFlag,
  flag,
  type Host,
  type Invocation,
  type Prompt,
  type Settings,
} from "@anyagent/core/adapter";

export const configFiles = ["cli-config.json", "mcp.json", "hooks.json"];
export const projectCode = [".cursor/hooks.json", ".cursor/mcp.json", ".cursor/cli.json"];
// Cursor also runs the hooks that a project has for Claude Code.
const claudeSettings = [".claude/settings.json", ".claude/settings.local.json"];

/** Where the settings and the chats may be, likeliest first. */
export function configFolders({ env, home }: Host): string[] {
  if (env.CURSOR_CONFIG_DIR) return [env.CURSOR_CONFIG_DIR];
  const xdg = env.XDG_CONFIG_HOME ? [join(env.XDG_CONFIG_HOME, "cursor")] : [];
  return [...xdg, join(home, ".cursor")];
}

/** A copy of the user's settings, deny rules included, for Cursor to save the model into. */
function throwAwayConfig(host: Host): string {
  for (const name of configFiles) {
    const [text] = configFolders(host).flatMap((folder) => host.readText(join(folder, name)) ?? []);
    if (text !== undefined) host.tempFile(join("config", name), text);
  }
  return dirname(host.tempFile(join("config", ".keep"), ""));
}

/** Chats are filed under the MD5 of their folder. */
function hasChat(id: string, host: Host): boolean {
  const hashes = [host.cwd, host.realPath(host.cwd) ?? host.cwd].map((path) => digest("md5", path));
  return configFolders(host).some((folder) =>
    hashes.some((hash) => host.list(join(folder, "chats", hash)).includes(id)),
  );
}

function findProjectCode(host: Host): string | undefined {
  const folders = host.ancestors.filter((folder) => folder !== host.home);
  const inProject = (names: string[]) =>
    folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return (
    inProject(projectCode).find((path) => host.exists(path)) ??
    inProject(claudeSettings).find((path) => /hooks|\\u/.test(host.readText(path) ?? ""))
  );
}

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  const { model, resume, live, readOnly } = settings;
  if (model && (resume || live)) {
    return "Cursor would save the model as the user's default in a conversation that is kept. Leave out the model, or use agent.run() without resume.";
  }
  // Given an id that it does not know, Cursor starts an empty chat under it.
  if (resume && !hasChat(resume, host)) {
    const message = `Cursor has no chat ${resume} in ${host.cwd}. A chat resumes only from the folder where it began.`;
    throw new AnyAgentError("Invocation", message, { reason: "session-not-found" });
  }
  const file = readOnly ? findProjectCode(host) : undefined;
  return (
    file && `${file} can run or allow commands, and Cursor has no switch that makes it read-only.`
  );
}

export function invocation({ text }: Prompt, settings: Settings, host: Host): Invocation {
  const ownMode = findFlag(settings, "--mode", "--plan", "--auto-review");
  const isCommand = /^\s*[/&]/.test(text) && !settings.slashCommands;
  return {
    args: [
      ...["-p", "--output-format", "stream-json", "--stream-partial-output", "--trust"],
      ...(settings.readOnly ? ["--mode", "ask"] : flag("--force", !ownMode)),
      ...flag("--model", settings.model),
      ...flag("--resume", settings.resume),
    ],
    env: settings.model ? { CURSOR_CONFIG_DIR: throwAwayConfig(host) } : {},
    stdin: isCommand ? `My message:\n${text}` : text,
  };
}
