import {
  type AnyAgentError,
  type AuthStatus,
  create,
  detect,
  type InstalledAgent,
  registered,
} from "@anyagent/core";
import { Command } from "commander";
import { exitCodes } from "./exit-codes.js";
import { oneLine, print, printJson, table } from "./terminal.js";

interface Report extends Omit<AuthStatus, "hint"> {
  id: string;
  name: string;
  path: string;
  version?: string;
  problem?: string;
  /** The command that solves the problem. */
  fix?: string;
}

const signIn = {
  authenticated: "signed in",
  unauthenticated: "signed out",
  unknown: "cannot tell",
};
const payer = { subscription: "your subscription", "api-key": "your API key, by use" };

async function examine(found: InstalledAgent): Promise<Report> {
  const { adapter, ...identity } = found;
  const agent = create(found);
  const report: Report = { ...identity, state: "unknown" };
  try {
    report.version = await agent.version();
    if (!agent.supports("authStatus")) return report;
    const { hint, ...status } = await agent.authStatus();
    const signedOut = status.state === "unauthenticated";
    return { ...report, ...status, ...(signedOut && { problem: "It is signed out.", fix: hint }) };
  } catch (error) {
    return { ...report, problem: (error as AnyAgentError).message, fix: adapter.meta.install };
  }
}

function describe({ id, name, path, version, state, billing, problem, fix }: Report): string {
  const rows = Object.entries({
    path,
    version,
    "sign-in": signIn[state],
    "who pays": state === "unauthenticated" ? undefined : billing ? payer[billing] : "cannot tell",
    problem: problem && oneLine(problem, 200),
    fix,
  }).flatMap(([label, value]) => (value ? [[label, value]] : []));
  return `${problem ? "✗" : "✓"} ${name} (${id})\n${table(rows).replace(/^/gm, "  ")}\n`;
}

async function doctor({ agent, json }: { agent?: string; json?: boolean }): Promise<void> {
  const wanted = agent === undefined ? registered() : [create(agent).adapter];
  const installed = (await detect()).filter(({ id }) => wanted.some(({ meta }) => meta.id === id));
  const reports: Report[] = [];
  // One at a time, since a dozen CLIs that start together would time each other out.
  for (const found of installed) {
    const report = await examine(found);
    reports.push(report);
    if (!json) print(describe(report));
  }
  const missing = wanted.flatMap(({ meta }) =>
    meta.install && !installed.some(({ id }) => id === meta.id) ? [[meta.name, meta.install]] : [],
  );
  if (json) printJson(reports, 2);
  else if (missing.length > 0) print(`Not installed:\n${table(missing).replace(/^/gm, "  ")}`);

  if (reports.length === 0) process.exitCode = exitCodes["not-installed"];
  else if (reports.every(({ problem }) => problem)) {
    const signedOut = reports.some(({ state }) => state === "unauthenticated");
    process.exitCode = signedOut ? exitCodes.auth : exitCodes.Invocation;
  }
}

export function doctorCommand(): Command {
  return new Command("doctor")
    .description("check each agent's install and sign-in; fails if none is usable")
    .option("-a, --agent <id>", "check only this agent")
    .option("--json", "print JSON")
    .action(doctor);
}
