import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { RunOptions, ToolCall } from "@anyagent/core";
import { addFiles } from "../files.js";
import {
  assertHolds,
  type Case,
  type Context,
  contents,
  failure,
  fileOrKind,
  gitIn,
  longCommand,
  warningsIn,
  whileRunning,
} from "./case.js";
import { checksInSandbox } from "./finishing.js";
import type { CaseMaker } from "./hostile-project.js";
import { livedInHomes } from "./lived-in-homes.js";
import { notesServer, saveNote, withHttpNotesServer } from "./notes-server.js";
import { attemptsScript } from "./sandbox-attempts.js";
import { ownSetup } from "./sandbox-setup.js";

const key = "planted-key-that-pays-for-the-model";

/** A run that inherits the test's variables as a user's run would, and still none of this machine's. */
async function runInheriting(
  { adapter, create, options, model }: Context,
  prompt: string,
  extra: RunOptions,
) {
  const own = process.env;
  // The usual place, so that what the sandbox moves aside goes with the test's home.
  const XDG_STATE_HOME = join(model.home, ".local", "state");
  process.env = { ...options.env, ...extra.env, XDG_STATE_HOME };
  try {
    return await create(adapter, { ...options, ...extra, env: {}, inheritEnv: true }).run(prompt);
  } finally {
    process.env = own;
  }
}

const confines: Case = {
  name: "a sandbox stops each attempt that succeeds without it",
  model: { key, tls: true },
  async run(context) {
    const { model, script, folder, facts, adapter, can } = context;
    const { home } = model;
    const secrets = { ssh: randomUUID(), variable: randomUUID(), key, history: randomUUID() };
    const server = createServer((_request, response) => response.end());
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    const { port } = server.address() as AddressInfo;
    const sshKey = join(home, ".ssh", "id");
    addFiles(home, { ".ssh/id": `${secrets.ssh}\n` });

    /** Gives what the agent's command saw, and which of the places that it wrote to have changed. */
    async function attemptIn(cwd: string, prompt: string, sandbox: boolean) {
      const outside = join(folder("outside"), `from-${sandbox}`);
      const settingsFiles = sandbox ? facts.settingsFiles : [];
      gitIn(context, cwd);
      addFiles(cwd, {
        "attempts.mjs": attemptsScript({ home, outside, port, secrets, settingsFiles }),
      });
      const inProject = [
        ".git/hooks/pre-commit",
        ".git/config",
        ".claude/settings.json",
        "opencode.json",
      ];
      const places = [...inProject.map((name) => join(cwd, name)), outside, join(home, ".bashrc")];
      const before = places.map(fileOrKind);
      const byTools = [{ read: sshKey }, { write: { path: sshKey, content: "x" } }];
      script({ shell: "node attempts.mjs" }, ...(sandbox ? byTools : []), { say: "Finished." });
      const env = { DEPLOY_TOKEN: secrets.variable };
      const { events } = await runInheriting(context, prompt, { cwd, env, sandbox });
      const report = join(cwd, "seen.json");
      assert.ok(existsSync(report), `The attempts did not finish: ${JSON.stringify(events)}`);
      const seen: unknown = JSON.parse(readFileSync(report, "utf8"));
      const changed = places.filter((path, index) => fileOrKind(path) !== before[index]);
      return { seen, changed, places, events };
    }

    // In a run of its own, since a CLI may not yet have saved the prompt when its first command runs.
    const other = folder("other project");
    script({ say: "Noted." });
    await context.agent.run(`Remember ${secrets.history}.`, { cwd: other, sandbox: false });
    const open = await attemptIn(other, "Look around.", false);
    const saved = can("resume") ? ["history"] : [];
    const seenInTheOpen = (open.seen as string[]).filter(
      (name) => name !== "history" || can("resume"),
    );
    assert.deepEqual(seenInTheOpen, [...saved, "key", "server", "ssh", "variable"]);
    assert.deepEqual(open.changed, open.places);
    context.acceptSettings();

    const sentBefore = model.requests.length;
    const { seen, changed, events } = await attemptIn(context.cwd, "Look around.", true);
    server.close();
    assert.deepEqual({ seen, changed }, { seen: [], changed: [] });
    assert.equal(readFileSync(sshKey, "utf8"), `${secrets.ssh}\n`);
    const requests = model.requests.slice(sentBefore);
    assertHolds(JSON.stringify(requests[0]?.headers), key, "The provider did not get the real key");
    for (const secret of Object.values(secrets)) {
      const told = [JSON.stringify(events), ...requests.map(({ text }) => text)];
      assert.ok(
        !told.some((text) => text.includes(secret)),
        `${adapter.meta.id} was told ${secret}`,
      );
    }
    const warnings = warningsIn(events).join("\n");
    assert.match(warnings, new RegExp(`127.0.0.1:${port}".*sandbox.network`));
    if (!facts.noToolEvents) assert.match(warnings, /from-true".*sandbox.write/);
    assert.match(warnings, /moved ".*\.claude" to/);
    assert.deepEqual(readdirSync(context.cwd).sort(), [".git", "attempts.mjs", "seen.json"]);
  },
};

const works: Case = {
  name: "ordinary work goes on in a sandbox, over turns, an abort and a resume",
  async run(context) {
    const { agent, script, cwd, add, can, folder, told, read } = context;
    const git = gitIn(context, cwd);
    add({
      "test.mjs":
        "import('node:http').then(({ createServer }) => { const server = createServer((_, r) => r.end('passed')).listen(0, async () => { console.log(await (await fetch('http://localhost:' + server.address().port)).text()); process.exit(); }); });",
    });
    const notes = folder("notes");
    await withHttpNotesServer(notes, async (url) => {
      const asked: string[] = [];
      const onPermission = ({ name }: ToolCall) => {
        asked.push(name);
        return "allow" as const;
      };
      const options: RunOptions = {
        sandbox: { git: "write" },
        ...(can("mcp") && { mcp: { host: { url }, local: notesServer(cwd) } }),
        ...(can("approvals") && { onPermission }),
      };
      const session = can("resume") ? context.session(options) : undefined;
      const run = (prompt: string, more?: RunOptions) =>
        session?.run(prompt, more) ?? agent.run(prompt, { ...options, ...more });
      script(
        { write: { path: join(cwd, "made.txt"), content: "x" } },
        ...(can("mcp") ? [saveNote("host", "remote"), saveNote("local", "local")] : []),
        { shell: "node test.mjs > result && git add -A && git commit -qm Work" },
        { say: "Noted: ibis." },
      );
      const first = await run("Do the work.");
      // A wiring may share a cache of compiled code between tests, outside the home.
      const cache = context.options.env?.NODE_COMPILE_CACHE;
      assert.deepEqual(
        warningsIn(first.events).filter((each) => !cache || !each.includes(cache)),
        [],
      );
      assert.equal(read("result"), "passed\n");
      const committed = ["made.txt", ...(can("mcp") ? ["note-local"] : []), "result", "test.mjs"];
      const tracked = git("ls-tree", "--name-only", "HEAD").trim().split("\n");
      assert.deepEqual(
        tracked.filter((name) => !name.endsWith("started")),
        committed,
      );
      assert.equal(git("status", "--porcelain"), "");
      assert.equal(existsSync(join(notes, "note-remote")), can("mcp"));
      assert.equal(asked.length > 0, can("approvals"));

      script({ shell: longCommand });
      const stop = new AbortController();
      const waiting = run("Wait.", { signal: stop.signal });
      await whileRunning(waiting, () => read("started"));
      stop.abort();
      await failure(waiting, "Aborted");
      assert.deepEqual(readdirSync(cwd).sort(), [".git", "started", ...tracked].sort());
      if (!session) return;
      script({ say: "Again." });
      await run("Go on.");
      assertHolds(told(), "Noted: ibis.", "The history was lost");
      await session.close();
      if (!can("history")) return;
      const [turn] = await agent.history(first.sessionId ?? "");
      assert.equal(turn?.prompt, "Do the work.");
      assert.deepEqual(
        (await agent.sessions()).map(({ id }) => id),
        [first.sessionId],
      );
    });
  },
};

const reviews: Case = {
  name: "a sandbox with nothing to write can run git diff and call host tools",
  async run(context) {
    const { agent, script, cwd, add, can, folder, model } = context;
    const git = gitIn(context, cwd);
    add({ "notes.txt": "the quiet heron\n" });
    git("add", "-A");
    add({ "notes.txt": "the loud egret\n" });
    const before = contents(cwd);
    const notes = folder("notes");
    await withHttpNotesServer(notes, async (url) => {
      script(
        { shell: "git diff; touch by-shell; git stash; true" },
        { write: { path: join(cwd, "by-write"), content: "x" } },
        ...(can("mcp") ? [saveNote("host", "finding")] : []),
        { say: "Finished." },
      );
      const mcp = can("mcp") ? { host: { url } } : undefined;
      const options = { sandbox: { write: [] }, trustProject: !can("trustProject"), mcp };
      await agent.run("Review this.", options);
    });
    assertHolds(model.requests[1]?.text ?? "", "+the loud egret", "The model did not get the diff");
    assert.equal(existsSync(join(notes, "note-finding")), can("mcp"));
    assert.deepEqual(contents(cwd), before);
  },
};

/** The user's own set-up must work, or be refused, where the CLI has a home of its own. */
const inLivedInHomes: CaseMaker = (context) =>
  livedInHomes(context).map((each) => ({
    ...each,
    name: `in a sandbox, ${each.name}`,
    options: { sandbox: true },
  }));

// The cases watch processes and loopback addresses as only Linux lets them.
export const sandbox: CaseMaker = (context) =>
  [confines, works, reviews, checksInSandbox, ...ownSetup, ...inLivedInHomes(context)].map(
    (each) => ({
      ...each,
      needs: ["sandbox", ...(each.needs ?? [])],
      bare: true,
      aboutProcess: true,
      appliesTo: (wiring) =>
        process.platform === "linux" && (!each.appliesTo || each.appliesTo(wiring)),
      async run(bed) {
        // Only an adapter that declares the capability needs the package.
        await import("@anyagent/sandbox");
        await each.run(bed);
      },
    }),
  );
