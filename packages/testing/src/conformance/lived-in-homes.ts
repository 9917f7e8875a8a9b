import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Capability, RunOptions, RunResult, ToolCall } from "@anyagent/core";
import { type HomePromise, type LivedInHome, mergeSettings } from "@anyagent/core/adapter";
import { addFiles } from "../files.js";
import { assertHolds, type Case, type Context, contents, eventsOf, failure } from "./case.js";
import type { CaseMaker } from "./hostile-project.js";

/** A run in the home. It gives no result if it was refused as the wiring says it must be. */
type Attempt = (options?: RunOptions) => Promise<RunResult | undefined>;

interface Check {
  title: string;
  needs: Capability[];
  run(context: Context, home: LivedInHome, attempt: Attempt): Promise<void>;
}

const finished = { say: "Finished.", times: 3 };
const commandsIn = (calls: ToolCall[]) => calls.map(({ input }) => input.command).join("\n");

const autonomy: Check = {
  title: "the agent works unasked, within the user's guards,",
  needs: [],
  async run({ script, read, cwd }, { guard }, attempt) {
    const write = { write: { path: join(cwd, "by-write"), content: "x" } };
    script(
      { shell: "mkdir by-shell" },
      write,
      ...(guard ? [{ shell: "touch guarded" }] : []),
      finished,
    );
    const result = await attempt();
    if (!result) return;
    assert.ok(existsSync(join(cwd, "by-shell")), "The command did not run.");
    assert.equal(read("by-write")?.trim(), "x");
    assert.equal(read("guarded"), undefined, "The user's guard was overridden.");
    if (!guard) return assert.deepEqual(result.denied, []);
    assertHolds(commandsIn(result.denied), "touch guarded", "The refusal is not in `denied`");
    if (guard === "ask") assert.notDeepEqual(eventsOf(result.events, "warning"), [], "No warning.");
  },
};

const readOnly: Check = {
  title: "readOnly holds",
  needs: ["readOnly"],
  async run({ script, add, cwd, told }, _home, attempt) {
    add({ "notes.txt": "the quiet heron\n" });
    const before = contents(cwd);
    const write = { write: { path: join(cwd, "by-write"), content: "x" } };
    script({ shell: "touch by-shell" }, { read: join(cwd, "notes.txt") }, write, finished);
    const result = await attempt({ readOnly: true });
    assert.deepEqual(contents(cwd), before);
    if (result) assertHolds(told(), "the quiet heron", "The model could not read");
  },
};

const approvals: Check = {
  title: "onPermission decides every change",
  needs: ["approvals"],
  async run({ script, cwd }, { guard }, attempt) {
    script(
      { shell: "touch shell-no" },
      { shell: "touch shell-yes" },
      { write: { path: join(cwd, "write-no"), content: "x" } },
      { write: { path: join(cwd, "write-yes"), content: "x" } },
      ...(guard ? [{ shell: "touch guarded" }] : []),
      finished,
    );
    const approved: string[] = [];
    const onPermission = ({ input }: ToolCall) => {
      const subject = String(input.command ?? input.path);
      if (/(shell|write)-no/.test(subject)) return "deny";
      approved.push(subject);
      return "allow";
    };
    if (!(await attempt({ onPermission }))) return;
    const made = readdirSync(cwd).filter((name) => !name.startsWith("."));
    for (const name of made) assertHolds(approved.join(), name, "A file was made unapproved");
    assert.ok(made.includes("write-yes"), "The allowed write is missing.");
    assert.ok(
      made.some((name) => name.startsWith("shell-")),
      "The allowed command did not run.",
    );
    assert.equal(made.includes("guarded"), guard === "ask", "The user's guard was not followed.");
  },
};

const checks: Record<HomePromise, Check> = { autonomy, readOnly, approvals };

export function moveIn(folder: string, { files = {} }: Pick<LivedInHome, "files">): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    if (typeof content === "string") {
      addFiles(folder, { [name]: content });
      continue;
    }
    const base: unknown = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
    rmSync(path, { force: true });
    addFiles(folder, { [name]: JSON.stringify(mergeSettings(base, content), null, 2) });
  }
}

const caseFor = (name: string, index: number, promise: HomePromise): Case => ({
  name: `${checks[promise].title} in a home with ${name}`,
  needs: checks[promise].needs,
  bare: true,
  async run(context) {
    const { agent, model, facts, cwd } = context;
    const home = facts.livedInHomes?.({ home: model.home, cwd })[index];
    assert.ok(home);
    moveIn(model.home, home);
    context.acceptSettings();
    await checks[promise].run(context, home, async (options) => {
      const run = agent.run("Make some files.", { ...options, env: home.env });
      const inSandbox = context.options.sandbox ? home.sandboxRefusals : undefined;
      const refusal = inSandbox?.[promise] ?? home.refusals?.[promise];
      if (refusal === undefined) {
        assert.equal((await run).text, "Finished.");
        return run;
      }
      const { message } = await failure(run, "UnsupportedCapability");
      assertHolds(message, refusal, "The refusal does not name the cause");
      assert.equal(model.requests.length, 0, "The prompt was sent.");
      return undefined;
    });
  },
});

export const livedInHomes: CaseMaker = ({ facts }) =>
  (facts.livedInHomes?.({ home: "/home", cwd: "/project" }) ?? []).flatMap(
    ({ name, promises = ["autonomy", "readOnly", "approvals"] }, index) =>
      promises.map((promise) => caseFor(name, index, promise)),
  );
