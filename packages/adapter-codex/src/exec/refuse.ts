import { findFlag, type Host, type Settings } from "@anyagent/core/adapter";
import { argumentForExec } from "../extra-args.js";
import { isGuard } from "../guards.js";
import { choosesMode, execServers, rulesToIgnore } from "./launch.js";

function serverObjection(settings: Settings, host: Host): string | undefined {
  const { env } = execServers(settings);
  for (const [name, server] of Object.entries(settings.mcp)) {
    if ("url" in server) {
      if (!/[?@]/.test(server.url)) continue;
      return `these extraArgs need "codex exec", where the URL of the MCP server "${name}" goes on a command line, so it may hold no query or password. Use "headers".`;
    }
    for (const [variable, value] of Object.entries(server.env ?? {})) {
      if (env[variable] === value && (host.env[variable] ?? value) === value) continue;
      return `these extraArgs need "codex exec", where Codex and its MCP servers share one environment, and "${name}" needs another value for ${variable}.`;
    }
  }
  return undefined;
}

export function execObjection(settings: Settings, host: Host): string | undefined {
  const { approvals: onPermission, onlyMcpTools, questions: onQuestion, todos } = settings;
  const [option] =
    Object.entries({ onPermission, onlyMcpTools, onQuestion, todos }).find(
      ([, isUsed]) => isUsed,
    ) ?? [];
  const argument = argumentForExec(settings, host);
  if (option && !argument) {
    return `readOnly must ignore your execpolicy rules, which only "codex exec" can, and that cannot honour ${option}.`;
  }
  if (option)
    return `${argument} in extraArgs needs "codex exec", which cannot honour ${option}. Leave out one of the two.`;
  const movesConfig = findFlag(settings, "-p", "--profile", "-C", "--cd", "--ignore-user-config");
  if (settings.readOnly && (movesConfig || choosesMode(settings, host))) {
    return "readOnly cannot hold when extraArgs choose the permissions, the folder or the config file.";
  }
  if (!settings.trustProject && findFlag(settings, "-C", "--cd")) {
    return 'trustProject: false cannot hold when extraArgs choose the folder. Use "cwd".';
  }
  const guard = rulesToIgnore(settings, host).find(isGuard);
  if (guard) {
    return `with extraArgs, Codex keeps commands in its sandbox only by ignoring all rules, and ${guard.path} has some that forbid or prompt. Add --ignore-rules to go without them.`;
  }
  return serverObjection(settings, host);
}
