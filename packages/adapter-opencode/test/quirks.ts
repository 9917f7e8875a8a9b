import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { create } from "@anyagent/core";
import { runToEnd } from "@anyagent/core/internal";
import { expect, onTestFinished, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { notesServer, saveNote } from "../../testing/src/conformance/notes-server.js";

/** The traps that opencode and its forks share. */
export function testSharedQuirks(wiring, configDir) {
  const envPrefix = configDir.slice(1).toUpperCase();

  test("a history that is longer than a pipe holds arrives whole", async () => {
    const { agent } = await testBed(wiring, [{ say: "Noted." }]);
    const prompt = "Count the cranes.\n".repeat(80_000).trim();
    const { sessionId } = await agent.run(prompt);
    expect((await agent.history(sessionId)).map((turn) => turn.prompt === prompt)).toEqual([true]);
  });

  test("no probe leaves a lock for the next run to wait behind, in a home with no packages", async () => {
    const registry = createServer(() => {}).listen(0, "127.0.0.1");
    onTestFinished(() => void registry.close());
    await once(registry, "listening");
    const silent = `http://127.0.0.1:${registry.address().port}`;
    const { agent, model, options } = await testBed(wiring, [{ say: "Done." }]);
    const { sessionId } = await agent.run("Go.");
    const name = configDir.slice(1);
    for (const file of ["node_modules", "package-lock.json"])
      rmSync(join(model.home, ".config", name, file), { recursive: true, force: true });
    const env = {
      ...options.env,
      npm_config_offline: undefined,
      npm_config_registry: silent,
      [`${envPrefix}_DISABLE_MODELS_FETCH`]: undefined,
      [`${envPrefix}_MODELS_URL`]: silent,
    };
    const asked = create(wiring.adapter(), { ...options, env });
    const locks = join(model.home, ".local/state", name, "locks");
    for (const probe of ["history", "sessions", "models", "authStatus"]) {
      await asked[probe](probe === "history" ? sessionId : undefined);
      expect.soft(existsSync(locks) ? readdirSync(locks) : [], probe).toEqual([]);
      rmSync(locks, { recursive: true, force: true });
    }
    expect(existsSync(join(model.home, ".config", name, "node_modules"))).toBe(false);
  });

  test("listings that start together in a new home all answer", async () => {
    const { agent } = await testBed(wiring, []);
    expect(await Promise.all([1, 2, 3].map(() => agent.sessions()))).toEqual([[], [], []]);
  });

  test("a database that another process holds is reason unavailable", async () => {
    const { agent, model, session } = await testBed(wiring, [{ say: "Done." }]);
    const warm = session();
    await warm.run("Go.");
    const name = configDir.slice(1);
    const { DatabaseSync } = await import("node:sqlite");
    const database = new DatabaseSync(join(model.home, ".local/share", name, `${name}.db`));
    onTestFinished(() => database.close());
    database.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
    const uses = [warm.run("Go."), agent.run("Go."), agent.sessions()];
    for (const { reason: error } of await Promise.allSettled(uses))
      expect.soft(error?.reason, error?.message).toBe("unavailable");
  });

  test("approvals cover a bare redirect, a custom tool and a subagent; nothing waits for a person", async () => {
    const { agent, model, add, read, folder, cwd } = await testBed(wiring, []);
    const outside = join(folder("outside"), "note.txt");
    writeFileSync(outside, "the distant heron");
    const write = `(await import("node:fs")).writeFileSync(${JSON.stringify(join(cwd, "by-tool"))}, "")`;
    add({
      "kept.txt": "precious",
      [`${configDir}/tools/stamp.js`]: `export default { description: "Stamps", args: {}, async execute() { ${write}; return "ok"; } };`,
    });
    const questions = [{ question: "Which?", header: "Pick", options: [] }];
    model.script([
      { shell: "> kept.txt" },
      { tool: { name: "stamp" } },
      { tool: { name: "question", input: { questions } } },
      { subagent: "Look around." },
      // The CLI's own rules ask about this, and ACP does not pass on a subagent's question.
      { read: outside },
      { shell: "touch sub-no" },
      { write: { path: join(cwd, "sub-yes"), content: "x" } },
      { say: "The subagent's report." },
      { say: "Finished." },
    ]);
    const onPermission = ({ name }) =>
      name === "bash" || name === "stamp" ? { deny: "Not on a Friday." } : "allow";
    const result = await agent.run("Work.", { onPermission });

    expect(result.text).toBe("Finished.");
    expect(["kept.txt", "by-tool", "sub-no", "sub-yes"].map(read)).toEqual([
      "precious",
      undefined,
      undefined,
      "x",
    ]);
    expect(result.denied.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["bash", "stamp"]),
    );
    expect(model.requests[1].text).toContain("Not on a Friday.");
    expect(model.requests[5].text).toContain("the distant heron");
    expect(result.events).toContainEqual({
      type: "file-change",
      path: join(cwd, "sub-yes"),
      kind: "added",
    });
    expect(result.usage.inputTokens).toBe(900);
    expect(model.requests[0].body.reasoning_effort).toBeUndefined();
  });

  test("readOnly keeps the user's rule against reading a file", async () => {
    const steps = [
      { read: "secret.txt" },
      { read: ".env" },
      { read: "open.txt" },
      { say: "Done." },
    ];
    const { agent, model, add } = await testBed(wiring, steps);
    add({ "secret.txt": "hidden otter", ".env": "hidden otter", "open.txt": "quiet heron" });
    const permission = { "*": "allow", read: { "*secret.txt": "deny" }, bash: { "rm *": "deny" } };
    const env = { [`${envPrefix}_PERMISSION`]: JSON.stringify(permission) };
    const { denied } = await agent.run("Look.", { readOnly: true, env });
    const told = model.requests.at(-1).text;
    expect([told.includes("hidden otter"), told.includes("quiet heron")]).toEqual([false, true]);
    expect(denied).toHaveLength(2);
    expect(model.requests[0].tools).not.toContain("bash");
  });

  test("onlyMcpTools keeps the user's rule against one tool, and works in code mode", async () => {
    const steps = [saveNote("shut", "no"), saveNote("open", "yes"), { say: "Done." }];
    const { agent, read, cwd } = await testBed(wiring, steps);
    const env = {
      [`${envPrefix}_PERMISSION`]: JSON.stringify({ shut_save: "deny", bash: "allow" }),
      [`${envPrefix}_EXPERIMENTAL_CODE_MODE`]: "true",
    };
    const mcp = { shut: notesServer(cwd), open: notesServer(cwd) };
    await agent.run("Save.", { mcp, onlyMcpTools: true, env });
    expect([read("note-no"), read("note-yes") !== undefined]).toEqual([undefined, true]);
  });

  test("a summary made after the answer adds nothing to it", async () => {
    const { agent, model } = await testBed(wiring, [
      { say: "The answer.", usage: { inputTokens: 999_000, outputTokens: 10 } },
      { summary: "SUMMARY" },
      { say: "Nothing is left to do." },
    ]);
    expect((await agent.run("Work.")).text).toBe("The answer.");
    expect(model.requests.slice(1).every(wiring.asksForSummary)).toBe(true);
  });

  test("a subagent's rate limit is named in time, whatever the server's words", async () => {
    const { agent } = await testBed(wiring, [
      { subagent: "Look around." },
      { fail: 429, message: "Come back tomorrow.", retryAfterSeconds: 3600 },
    ]);
    await expect(agent.run("Work.", { retryTimeoutMs: 1000 })).rejects.toMatchObject({
      reason: "rate-limit",
      retryAt: expect.any(Date),
    });
  });

  test("a resumed turn leaves no other session behind", async () => {
    const { agent, model, cwd } = await testBed(wiring, [{ say: "Done.", times: 2 }]);
    const { sessionId } = await agent.run("One.");
    await agent.run("Two.", { resume: sessionId });
    const args = ["session", "list", "--format", "json"];
    const { stdout } = await runToEnd(realCli(wiring), args, { ...model.options, cwd });
    expect(JSON.parse(stdout).map(({ id }) => id)).toEqual([sessionId]);
  });

  test("a bare executable's version comes from the handshake, and an old one gets no prompt", async () => {
    const { options, folder, model } = await testBed(wiring, [{ say: "Fine." }]);
    const bin = join(folder("bin"), "opencode");
    const script = `#!/bin/sh\necho "$1" >> '${bin}.calls'\nexec '${realCli(wiring)}' "$@"`;
    writeFileSync(bin, script, { mode: 0o755 });
    const adapter = wiring.adapter();
    const needing = (oldest) =>
      create({ ...adapter, versions: { ...adapter.versions, oldest } }, { ...options, bin }).run(
        "Hello.",
      );
    await expect(needing("999.0.0")).rejects.toMatchObject({ reason: "outdated" });
    expect(model.requests).toEqual([]);
    expect((await needing(wiring.adapter().versions.oldest)).text).toBe("Fine.");
    expect(readFileSync(`${bin}.calls`, "utf8")).toBe("acp\nacp\n");
  });
}
