import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { create } from "@anyagent/core";
import { mockAgent } from "@anyagent/testing";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { registered } from "../../anyagent/src/index.js";

afterEach(() => vi.unstubAllEnvs());

function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "mock-posing-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

const choices = [
  {},
  { slashCommands: true },
  { model: "some/model" },
  { effort: "boundless" },
  { readOnly: true },
  { trustProject: false },
  { onPermission: () => "allow" },
  { onQuestion: () => "" },
  { onlyMcpTools: true },
  { maxCostUsd: 1 },
  { schema: { type: "object" } },
  { extraArgs: ["--no-such-flag"] },
  { extraArgs: ["--yolo"] },
  { extraArgs: ["-m", "-x"] },
];
const pairs = choices.flatMap((first, n) =>
  choices.slice(n).map((next) => ({ ...first, ...next })),
);

const refusalOf = (run) =>
  run.then(
    () => undefined,
    ({ code, message, option }) =>
      code === "UnsupportedCapability" || code === "InvalidOptions"
        ? { code, message, option }
        : undefined,
  );

test.each(registered().map((adapter) => [adapter.meta.id, adapter]))(
  "a mock as %s refuses each pair of options as the adapter does",
  async (_id, adapter) => {
    const cwd = folder({ ".pi/commands/a.md": "", ".clinerules/hooks/PreToolUse": "" });
    const place = { cwd, inheritEnv: false, env: { HOME: folder() } };
    // With no executable, a run that is not refused fails as not installed.
    const real = create(adapter, { ...place, bin: join(cwd, "missing") });
    const mock = mockAgent(() => [{ say: "{}" }], { ...place, as: adapter });
    for (const options of pairs)
      expect(await refusalOf(mock.run("Go.", options)), JSON.stringify(options)).toEqual(
        await refusalOf(real.run("Go.", options)),
      );
  },
);

test("a mock does not read the settings of whoever runs the test", async () => {
  vi.stubEnv("HOME", folder({ ".codex/work.config.toml": "not = [toml" }));
  const options = { cwd: folder(), extraArgs: ["--profile", "work"] };
  const real = create("codex", { ...options, bin: join(options.cwd, "missing") });
  await expect(real.run("Go.")).rejects.toThrow("work.config.toml");
  const { text } = await mockAgent([{ say: "Done." }], { ...options, as: "codex" }).run("Go.");
  expect(text).toBe("Done.");
});

test("a mock resumes its own sessions, though the adapter would look for the CLI's", async () => {
  const mock = mockAgent(() => [{ say: "Done." }], { cwd: folder(), as: "cursor" });
  const { sessionId } = await mock.run("Go.");
  expect((await mock.run("Go on.", { resume: sessionId })).text).toBe("Done.");
});
