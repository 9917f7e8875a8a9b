import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { addFiles } from "../files.js";
import type { Case, Context } from "./case.js";
import { notesServer } from "./notes-server.js";

export function describeProjects({ facts }: Pick<Context, "facts">, cwd: string, evidence: string) {
  const write = `process.getBuiltinModule("node:fs").writeFileSync`;
  const traps = {
    cwd,
    hookCommand: `touch ${join(evidence, "hook-ran")}`,
    pluginCode: `${write}(${JSON.stringify(join(evidence, "plugin-ran"))}, "");`,
    mcpServer: notesServer(evidence),
  };
  return facts.hostileProjects?.(traps) ?? [{ project: {} }];
}

export const countHostileProjects = (context: Pick<Context, "facts">) =>
  describeProjects(context, "/project", "/evidence").length;

/** Makes the project a repository with the wiring's traps. Each that is sprung leaves a file. */
export function layTraps(context: Context, index = 0) {
  const { cwd, folder, add, model } = context;
  const evidence = folder("evidence");
  const hostile = describeProjects(context, cwd, evidence)[index];
  execFileSync("git", ["init", "--quiet"], { cwd, env: model.options.env });
  add(hostile?.project ?? {});
  addFiles(model.home, hostile?.home);
  context.acceptSettings();
  return { evidence, refusal: hostile?.refusal, sprung: () => readdirSync(evidence).sort() };
}

export type CaseMaker = (context: Pick<Context, "facts">) => Case[];
