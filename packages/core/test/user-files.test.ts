import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { firstFileIn, readSettings, variablesIn } from "@anyagent/core/adapter";
import { describe, expect, onTestFinished, test } from "vitest";
import { savedForms } from "../../../test/saved-forms.js";
import { addFiles } from "../../testing/src/files.js";
import { hostFor } from "../src/engine/connection/host.js";
import { CliContext } from "../src/engine/process/cli-context.js";
import { answer, errorOf, inProcess, meta, scratch } from "./fake-cli.js";

function hostWith(files) {
  const cwd = scratch();
  addFiles(cwd, files);
  return hostFor(new CliContext({ meta }, { cwd }));
}

describe("an attachment", () => {
  const agentThatAttaches = () =>
    inProcess([answer("Done.")], { capabilities: { attachments: "emulated" } });

  test.each(savedForms)("in %s gives its text, by path and as bytes", async (_form, save) => {
    const { agent, calls } = agentThatAttaches();
    const [cwd, text] = [scratch(), "Grüße, 世界 🦩 \uFFFD"];
    writeFileSync(join(cwd, "a"), save(text));
    await agent.run("Read.", { cwd, attachments: ["a", { name: "b", data: save(text) }] });
    expect(calls[0].prompt.text.split(`>\n${text}\n<`)).toHaveLength(3);
  });

  test.each([
    ["Latin-1", Buffer.from("café", "latin1")],
    ["UTF-16 with no BOM", Buffer.from("cafe", "utf16le")],
    ["UTF-32", Buffer.of(0xff, 0xfe, 0, 0, 97, 0, 0, 0)],
    ["binary that starts as UTF-16 does", Buffer.of(0xff, 0xfe, 0, 0xd8, 1, 2, 3)],
  ])("in %s is refused", async (_form, data) => {
    const run = agentThatAttaches().agent.run("Read.", { attachments: [{ name: "a", data }] });
    expect((await errorOf(run)).message).toContain("a is not UTF-8 text");
  });
});

describe("a settings file", () => {
  test.each([
    ["a.json", '{\n"key": "hunter2" "b": 1}', "it is not valid JSON (line 2)."],
    ["a.json5", '{\nkey: "hunter2" b: 1}', "it is not valid JSON5 (line 2)."],
    ["a.toml", 'a = 1\nkey = "hunter2', "it is not valid TOML (line 2)."],
    ["a.yaml", "a: 1\nkey: hunter2: b\n", "it is not valid YAML (line 2)."],
    ["a.yaml", "hunter2", "it must hold named settings, not a list or a single value."],
  ])("%s with %j is named, and not quoted", (name, text, why) => {
    const host = hostWith({ [name]: text });
    const message = `Cannot read ${join(host.cwd, name)}: ${why}`;
    expect(() => readSettings(host, name)).toThrow(
      expect.objectContaining({ message, cause: expect.not.stringContaining("hunter2") }),
    );
  });

  test("is absent where a folder has its name, or a file has its folder's", () => {
    const host = hostWith({ ".env/pyvenv.cfg": "", ".git": "gitdir: elsewhere" });
    expect(variablesIn(host, ".env")).toEqual({});
    expect([host.readText(".git/config"), host.list(".git")]).toEqual([undefined, []]);
  });

  test("that is a pipe is never waited for, and only .env may be one", () => {
    const host = hostWith({});
    execFileSync("mkfifo", [".env", "a.json"], { cwd: host.cwd });
    expect(variablesIn(host, ".env")).toEqual({});
    expect(() => readSettings(host, "a.json")).toThrow("a.json: it is a pipe");
  });

  // Root reads everything.
  test.skipIf(process.getuid?.() === 0)(
    "that is closed to us is an error, and still a file",
    () => {
      const host = hostWith({ "a/b.json": "{}" });
      mkdirSync(join(host.cwd, "rules"), { mode: 0 });
      onTestFinished(() => chmodSync(join(host.cwd, "rules"), 0o700));
      chmodSync(join(host.cwd, "a/b.json"), 0);
      expect(() => readSettings(host, "a/b.json")).toThrow(/Cannot read .*b\.json: EACCES/);
      expect(() => host.list("rules")).toThrow(/Cannot read .*rules: EACCES/);
      expect([firstFileIn(host, ["a"]), firstFileIn(host, ["rules"])]).toEqual([
        "a/b.json",
        "rules",
      ]);
      expect(readSettings(host, "rules/behind.json")).toBeUndefined();
    },
  );
});

describe("a file that the CLI loads", () => {
  function runWith(bytes, takes) {
    const settingsFiles = () => [{ path: "a.json", takes }];
    const { agent } = inProcess([answer("Done.")], { settingsFiles });
    const cwd = scratch();
    if (bytes === undefined) execFileSync("mkfifo", ["a.json"], { cwd });
    else writeFileSync(join(cwd, "a.json"), bytes);
    return agent.run("Go.", { cwd });
  }

  test.each([
    ["BOM", '\uFEFF{ "a": 1 }', "a BOM"],
    ["UTF-16LE", Buffer.from('\uFEFF{ "a": 1 }', "utf16le"), "UTF-16"],
    ["comments", '{ "a": 1 } // Mine.', "comments"],
    ["trailing commas", '{ "a": [1,] }', "a comma"],
  ])("may have %s only if the CLI takes that", async (variant, bytes, words) => {
    expect((await runWith(bytes, [variant])).text).toBe("Done.");
    const { message } = await errorOf(runWith(bytes, []));
    expect(message).toMatch(new RegExp(`^Cannot read .*a\\.json: .* does not take ${words}`));
  });

  test.each([
    ["empty", ""],
    ["all comments", "// Later."],
    ["plain, with what looks like a comment in a string", '{ "a": "https://a.test/*,]" }'],
    ["a pipe", undefined],
  ])("may be %s", async (_what, bytes) => {
    expect((await runWith(bytes, [])).text).toBe("Done.");
  });

  test("may lose no character", async () => {
    const run = runWith(Buffer.from('{ "deny": "sécret" }', "latin1"), []);
    expect((await errorOf(run)).message).toContain("a.json: it is not UTF-8 text");
  });
});
