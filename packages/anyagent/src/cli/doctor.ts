import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type AnyAgentError,
  type AuthStatus,
  create,
  detect,
  type FailureReason,
  type InstalledAgent,
  registered,
  type UsageStatus,
} from "@anyagent/core";
import { compareVersions, installCommand } from "@anyagent/core/internal";
import { checkSandbox } from "@anyagent/sandbox";
import { Command } from "commander";
import { exitCodes } from "./exit-codes.js";
import { type Fix, fixFor, toDo } from "./fixes.js";
import { withFlagNames } from "./flag-names.js";
import { type NamedAgent, namedAgents } from "./named-agents.js";
import { oneLine, print, printJson, table } from "./terminal.js";

interface Report extends Omit<AuthStatus, "hint">, Partial<Fix> {
  /** Why this machine cannot run it in a sandbox. */
  sandboxProblem?: string;
  id: string;
  name: string;
  path: string;
  version?: string;
  /** The one that `--agent` named. */
  model?: string;
  /** The oldest version that is supported. */
  oldest?: string;
  /** The capabilities that this version is too old for, each with the version that it needs. */
  lacks?: Record<string, string>;
  usage?: UsageStatus;
  problem?: string;
  reason?: FailureReason;
}

const signIn = {
  authenticated: "signed in",
  unauthenticated: "signed out",
  unknown: "cannot tell",
};
const payer = { subscription: "your subscription", "api-key": "your API key, by use" };

const unknownUsage: UsageStatus = { state: "unknown", windows: [] };

function describeUsage({ windows }: UsageStatus): string {
  const each = windows.map(
    ({ label, usedPercent, resetsAt }) =>
      `${Math.round(usedPercent)}% of ${oneLine(label)}${resetsAt ? `, until ${resetsAt.toLocaleString()}` : ""}`,
  );
  return each.join("; ") || "cannot tell";
}

async function examine(found: InstalledAgent, cwd: string, model?: string): Promise<Report> {
  const { adapter, ...identity } = found;
  const agent = create(found, { cwd, model });
  const report = { ...identity, model, oldest: adapter.versions?.oldest };
  try {
    const { version, auth } = await agent.check();
    const later = Object.entries(adapter.versions?.since ?? {});
    const lacks = later.filter(([, since]) => compareVersions(version, since) < 0);
    const { state, billing } = auth;
    // The agent works even if its account cannot be reached just now.
    const usage = agent.supports("usageStatus")
      ? await agent.usageStatus().catch(() => unknownUsage)
      : undefined;
    return {
      ...report,
      usage,
      version,
      state,
      billing,
      ...(lacks[0] && { lacks: Object.fromEntries(lacks) }),
    };
  } catch (thrown) {
    const error = thrown as AnyAgentError;
    const version = await agent.version().catch(() => undefined);
    const state = error.reason === "auth" ? "unauthenticated" : "unknown";
    const fix = fixFor(error, found, version !== undefined);
    // The fix takes the place of the advice with which the message ends.
    const message = error.message.slice(0, error.message.length - (error.advice?.length ?? 0));
    const problem = withFlagNames({ ...error, message: message.trimEnd() });
    return { ...report, version, state, problem, ...fix, reason: error.reason };
  }
}

function describe(report: Report): string {
  const { id, name, path, version, oldest, lacks = {}, state, billing, problem, advice } = report;
  const needs = Object.entries(lacks).map(([capability, since]) => `${capability} needs ${since}`);
  const rows = Object.entries({
    path,
    version: version && `${version}${oldest ? ` (oldest supported: ${oldest})` : ""}`,
    model: report.model,
    limits: needs.join(", "),
    "sign-in": signIn[state],
    "who pays": state === "unauthenticated" ? undefined : billing ? payer[billing] : "cannot tell",
    used: report.usage && describeUsage(report.usage),
    problem: problem && oneLine(problem, 400),
    fix: advice,
  }).flatMap(([label, value]) => (value ? [[label, value]] : []));
  return `${problem ? "✗" : "✓"} ${name} (${id})\n${table(rows).replace(/^/gm, "  ")}\n`;
}

function sandboxProblem(): string | undefined {
  try {
    checkSandbox();
    return undefined;
  } catch (error) {
    return (error as AnyAgentError).message;
  }
}

async function doctor({ agent, json }: { agent?: string; json?: boolean }): Promise<void> {
  const named: NamedAgent[] =
    agent === undefined ? registered().map(({ meta }) => ({ id: meta.id })) : namedAgents(agent);
  const wanted = registered().filter(({ meta }) => named.some(({ id }) => id === meta.id));
  const installed = await detect();
  const sandbox = sandboxProblem();
  const reports: Report[] = [];
  // Each CLI is really started, and must not load the hooks of whatever project we are in.
  const cwd = await mkdtemp(join(tmpdir(), "anyagent-doctor-"));
  try {
    // One at a time, since a dozen CLIs that start together would time each other out.
    for (const { id, model } of named) {
      const found = installed.find((each) => each.id === id);
      if (!found) continue;
      const report = await examine(found, cwd, model);
      reports.push({ ...report, ...(sandbox && { sandboxProblem: sandbox }) });
      if (!json) print(describe(report));
    }
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
  const missing = wanted.flatMap(({ meta }) =>
    meta.install && !installed.some(({ id }) => id === meta.id)
      ? [`  ${toDo(`install ${meta.name}`, installCommand(meta) ?? "")}`]
      : [],
  );
  if (!json)
    print(sandbox ? `✗ ${sandbox}\n  Only --sandbox needs it.\n` : "✓ The sandbox can start.\n");
  if (json) printJson(reports, 2);
  else if (missing.length > 0) print(`Not installed:\n${missing.join("\n")}`);

  if (reports.length === 0) process.exitCode = exitCodes["not-installed"];
  else if (reports.every(({ problem }) => problem)) {
    const shown = (["auth", "outdated"] as const).find((each) =>
      reports.some(({ reason }) => reason === each),
    );
    process.exitCode = exitCodes[shown ?? "Invocation"];
  }
}

export function doctorCommand(): Command {
  return new Command("doctor")
    .description("check each agent's install, version and sign-in; fails if none is usable")
    .option("-a, --agent <id[:model]>", "check only this agent, or these: a,b")
    .option("--json", "print JSON")
    .action(doctor);
}
