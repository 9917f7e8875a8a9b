import type { Adapter } from "../../adapter/adapter.js";
import type { Host } from "../../adapter/host.js";
import type { Prompt, Settings } from "../../adapter/transport.js";
import { capabilitiesUsed, isPricedByCore } from "../../manifest/support.js";
import type { Capability } from "../../protocol/capabilities.js";
import { resultLimitHeader } from "../../protocol/limits.js";
import type { JsonSchema, McpServer } from "../../protocol/option-values.js";
import { canAsk, type RunOptions } from "../../protocol/options.js";
import { plainServer } from "../../protocol/plain-options.js";
import { blaming } from "../../protocol/refusals.js";
import { mapValues } from "../../protocol/values.js";
import { runtimeSwitchFor } from "../../system/environment.js";
import type { CliChoice, CliContext } from "../process/cli-context.js";
import { wellFormed, wellFormedJson } from "../wire/well-formed.js";
import { attach } from "./attachments.js";
import { contextFor } from "./context.js";
import { parseFlags } from "./flags.js";
import { hostFor } from "./host.js";
import { promptFor, type UserMessage, withUnanswered } from "./prompt.js";
import { checkToolNames } from "./tool-names.js";

/** An adapter, and the executable that the caller chose for it. */
export interface AgentChoice extends CliChoice {
  adapter: Adapter;
}

/** One turn in the adapter's terms. */
export interface Request {
  prompt: Prompt;
  /** The messages that the prompt holds. The turn's own is the last. */
  messages: UserMessage[];
  /** The CLI may run the prompt as a slash command. */
  isCommand: boolean;
  settings: Settings;
  context: CliContext;
  host: Host;
  /** The capabilities that the CLI itself must have for it. */
  uses: Capability[];
}

function forAdapter(server: McpServer, { longestToolResult }: Adapter): McpServer {
  if (!("url" in server)) return server;
  const { url, headers } = server;
  if (!longestToolResult || !url.startsWith("http://127.0.0.1:")) return { url, headers };
  return { url, headers: { ...headers, [resultLimitHeader]: String(longestToolResult) } };
}

function withRuntimeSwitch(server: McpServer): McpServer {
  if ("url" in server) return server;
  const env = runtimeSwitchFor(server.command);
  return env ? { ...server, env: { ...env, ...server.env } } : server;
}

/** What the adapter must do for these options. */
export function settingsFor(
  adapter: Adapter,
  options: RunOptions,
  { cwd, schema, live }: Pick<Settings, "cwd" | "schema" | "live">,
): Settings {
  const { capabilities } = adapter;
  checkToolNames(options.mcp);
  const unlessEmulated = <Name extends "systemPrompt" | "maxTurns">(name: Name) =>
    capabilities[name] === "emulated" ? undefined : options[name];
  return {
    cwd,
    model: options.model,
    effort: options.effort,
    systemPrompt: unlessEmulated("systemPrompt") || undefined,
    mcp: mapValues(options.mcp ?? {}, (server) =>
      forAdapter(withRuntimeSwitch(plainServer(server)), adapter),
    ),
    access: options.readOnly ? "read-only" : options.onlyMcpTools ? "mcp-only" : "full",
    onlyMcpTools: options.onlyMcpTools ?? false,
    readOnly: options.readOnly ?? false,
    trustProject: options.trustProject ?? true,
    sandboxed: Boolean(options.sandbox),
    approvals: canAsk(options),
    supervised: Boolean(options.readOnly || options.onlyMcpTools || canAsk(options)),
    questions: Boolean(options.questions || options.onQuestion),
    todos: options.todos ?? false,
    schema: schema && adapter.nativeSchema?.(schema),
    resume: options.resume,
    forkSession: options.forkSession ?? false,
    ephemeral: options.ephemeral ?? false,
    slashCommands: options.slashCommands ?? false,
    extraArgs: options.extraArgs ?? [],
    flags: parseFlags(options.extraArgs ?? [], adapter.valueFlags),
    maxTurns: unlessEmulated("maxTurns"),
    // The CLI would go by its own prices.
    maxCostUsd:
      capabilities.maxCostUsd === "native" && !isPricedByCore(capabilities, options)
        ? options.maxCostUsd
        : undefined,
    live,
  };
}

/** What a turn is about, besides its options. */
export interface Subject {
  text: string;
  /** The text is ours and not the user's, as in a second try at a schema. */
  isOurs?: boolean;
  /** The user's earlier messages that the CLI has not saved. */
  unanswered?: readonly UserMessage[];
  /** What has happened since the last turn that the agent must know. */
  notices?: readonly string[];
  schema?: JsonSchema;
  live: boolean;
}

/** Splits the options into what the adapter must do and what core puts into the prompt. */
export function buildRequest(agent: AgentChoice, subject: Subject, options: RunOptions): Request {
  const { adapter } = agent;
  const { schema, live } = subject;
  const context = blaming(options.sandbox ? "sandbox" : undefined, () =>
    contextFor(agent, options),
  );
  const settings = settingsFor(adapter, options, { cwd: context.cwd, schema, live });
  const files = blaming("attachments", () => attach(options.attachments ?? [], context, adapter));
  const isCommand = settings.slashCommands && /^\s*\//.test(subject.text);
  const own = { typed: wellFormed(subject.text), ...files };
  // A command would take them for its arguments.
  const messages = isCommand ? [own] : withUnanswered(own, subject.unanswered ?? []);
  const prompt = promptFor(messages, adapter.capabilities, {
    instructions: settings.systemPrompt ? undefined : options.systemPrompt,
    schema: settings.schema ? undefined : schema,
    notices: isCommand ? [] : subject.notices,
    isCommand,
    isOurs: subject.isOurs,
  });
  return {
    prompt,
    messages,
    isCommand,
    settings: { ...settings, ...JSON.parse(wellFormedJson(settings)) },
    context,
    host: hostFor(context),
    uses: [...capabilitiesUsed(adapter, options), ...(live ? (["liveSession"] as const) : [])],
  };
}
