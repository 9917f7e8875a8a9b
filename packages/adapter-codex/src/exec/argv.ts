import { extname, join } from "node:path";
import {
  AnyAgentError,
  flag,
  type Host,
  type Invocation,
  type Prompt,
  type Settings,
  withInstructions,
} from "@anyagent/core";
import { configArgs, runConfig, serversOff } from "../config.js";
import { query } from "../probes.js";
import { allRules, codexHome, instructions } from "../project.js";
import { execServers, serverObjection } from "./servers.js";

const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const modeKey = /\b(sandbox_mode|approval_policy|default_permissions)["']?\s*=/;
const modeFlags = [
  ...["-s", "--sandbox", "--approve-for-me"],
  ...["--dangerously-bypass-approvals-and-sandbox", "--yolo"],
];

/** What follows one of these flags in `extraArgs`, or `undefined` if none is there. */
function given({ extraArgs }: Settings, ...names: string[]): string | undefined {
  for (const [index, arg] of extraArgs.entries()) {
    if (names.includes(arg)) return extraArgs[index + 1] ?? "";
    const name = names.find((each) => arg.startsWith(each.length === 2 ? each : `${each}=`));
    if (name) return arg.slice(name.length).replace(/^=/, "");
  }
  return undefined;
}

const has = (settings: Settings, ...names: string[]) => given(settings, ...names) !== undefined;

/** Whether the caller's own flags, or the profile that they name, choose the permissions. */
function choosesMode(settings: Settings, host: Host): boolean {
  const profile = given(settings, "-p", "--profile");
  const config = profile && host.readText(join(codexHome(host), `${profile}.config.toml`));
  return has(settings, ...modeFlags) || modeKey.test([...settings.extraArgs, config].join("\n"));
}

export function execObjection(settings: Settings, host: Host): string | undefined {
  if (settings.approvals || settings.onlyMcpTools) {
    const option = settings.approvals ? "onPermission" : "onlyMcpTools";
    return `extraArgs are flags of "codex exec", which cannot honour ${option}. Leave out one of the two.`;
  }
  const movesConfig = has(settings, "-p", "--profile", "-C", "--cd", "--ignore-user-config");
  if (settings.readOnly && (movesConfig || choosesMode(settings, host))) {
    return "readOnly cannot hold when extraArgs choose the permissions, the folder or the config file.";
  }
  return serverObjection(settings, host);
}

/** The only other way in for a system prompt is the command line, and a resumed thread ignores it. */
export const execPrompt = ({ text }: Prompt, settings: Settings, host: Host) =>
  withInstructions(text, instructions(settings, host));

function permissions(settings: Settings, host: Host): string[] {
  // The bypass flag beats any sandbox flag, wherever it stands.
  if (!settings.readOnly && !choosesMode(settings, host)) {
    return ["--dangerously-bypass-approvals-and-sandbox"];
  }
  // An allow rule would take its command out of the sandbox.
  const ignoresRules = allRules(host).length > 0 && !has(settings, "--ignore-rules");
  return [
    ...flag("--sandbox", settings.readOnly && "read-only"),
    ...flag("--ignore-rules", ignoresRules),
    ...(has(settings, "--approve-for-me") ? [] : configArgs({ approval_policy: "never" })),
  ];
}

function subcommand({ resume, forkSession }: Settings): string[] {
  if (resume === undefined) return [];
  if (uuid.test(resume)) return [forkSession ? "fork" : "resume", resume];
  // Codex would take it for a thread's name, and start a blank conversation.
  const message = `Codex has no session ${JSON.stringify(resume)}: its session ids are UUIDs.`;
  throw new AnyAgentError("Invocation", message, { reason: "session-not-found" });
}

export function execInvocation(
  prompt: Prompt,
  settings: Settings,
  host: Host,
): Invocation | Promise<Invocation> {
  // Codex rejects a flag that is given twice, so ours gives way to the caller's.
  const ours = (names: string[], value: string | boolean | undefined) =>
    has(settings, ...names) ? [] : flag(names[0] ?? "", value);
  const schema = settings.schema && host.tempFile("schema.json", JSON.stringify(settings.schema));
  // Codex splits this flag's value at commas, so each image is copied to a plain name.
  const images = prompt.attachments.map(({ path, base64 }, index) =>
    host.tempFile(`image-${index}${extname(path)}`, Buffer.from(base64, "base64")),
  );
  const trailingArgs = [
    ...subcommand(settings),
    ...images.map((path) => `--image=${path}`),
    "--",
    "-",
  ];
  const config = runConfig(settings, host);
  const { servers, env } = execServers(settings);
  const withServers = (mcp_servers: object): Invocation => ({
    args: [
      "exec",
      ...ours(["--json"], true),
      ...ours(["--skip-git-repo-check"], true),
      // A resumed thread would keep its old folder.
      ...ours(["--cd", "-C"], settings.cwd),
      ...ours(["--model", "-m"], settings.model),
      ...ours(["--output-schema"], schema),
      ...permissions(settings, host),
      ...configArgs({ ...config, mcp_servers }),
    ],
    trailingArgs,
    env,
    stdin: execPrompt(prompt, settings, host),
  });
  if (!settings.readOnly) return withServers(servers);
  return query(host, "config/read", { cwd: settings.cwd }, config).then((read) =>
    withServers(serversOff(read.config.mcp_servers ?? {})),
  );
}
