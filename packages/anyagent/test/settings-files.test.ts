import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { settingsFormatOf, stringifySettings, type Transport } from "@anyagent/core/adapter";
import { describe, expect, test } from "vitest";
import { savedForms } from "../../../test/saved-forms.js";
import { hostFor } from "../../core/src/engine/connection/host.js";
import { settingsFor } from "../../core/src/engine/connection/request.js";
import { checkSettingsFiles } from "../../core/src/engine/connection/settings-files.js";
import { CliContext } from "../../core/src/engine/process/cli-context.js";
import { scratch } from "../../core/test/fake-cli.js";
import { registered } from "../src/index.js";

const hook = [{ matcher: "*", hooks: [{ type: "command", command: "guard-é" }] }];

/** Something for each agent to act on, whichever of its files this is. */
const content = {
  permissions: { deny: ["Read(./sécret)"], ask: ["Bash(touch:*)"] },
  hooks: { PreToolUse: hook, BeforeTool: hook, BeforeAgent: hook },
  rule: [{ toolName: "read_file", decision: "deny", priority: 1 }],
  deniedUrls: ["acme.test"],
  exclude: ["Write"],
  user: { always_allow: ["shell"] },
  mcpServers: { notes: { command: "notes" } },
  model: "acme/large",
  lastUsedProvider: "openrouter",
  sessionDir: "sessions",
  plugin: ["acme"],
  tools: { deny: ["read"], exec: { security: "deny" } },
};
const cleanText = (format) =>
  stringifySettings(format, format === "dotenv" ? { GEMINI_API_KEY: "clé" } : content);

const optionSets = [
  {},
  { readOnly: true },
  { trustProject: false },
  { onPermission: () => true },
  { onlyMcpTools: true, mcp: { notes: { command: "notes" } } },
  { model: "acme/small" },
];

/** Files that are looked for before they are read. */
const listed = {
  "gemini-cli": [
    "home/.gemini/policies/a.toml",
    "home/.gemini/extensions/a/gemini-extension.json",
    "home/.gemini/extensions/a/hooks/hooks.json",
  ],
  openclaw: ["home/.openclaw/openclaw.json"],
  "qwen-code": ["home/.qwen/extensions/a/qwen-extension.json"],
};

/** What is searched or copied as text, and a CLI's own caches. No rule rests on parsing these. */
const unparsed = {
  cursor: /./,
  opencode: /project\/.*opencode\.jsonc?$|^(\.opencode\/)?opencode|models?\.json$/,
  "kilo-code": /models?\.json$/,
};

/** An adapter on a machine of its own, with a CLI that says nothing. */
function machineFor(adapter, { isChecked = true } = {}) {
  const root = scratch();
  const [cwd, home] = [join(root, "project"), join(root, "home")];
  for (const folder of [cwd, home]) mkdirSync(folder);
  const env = { HOME: home, CLINE_API_KEY: "synthetic", GEMINI_CLI_TRUST_WORKSPACE: "true" };
  const real = hostFor(new CliContext(adapter, { cwd, env, inheritEnv: false }));
  const files = new Set<string>((listed[adapter.meta.id] ?? []).map((name) => join(root, name)));

  /** What a step gives or throws, with the files that it declares and the requests that it sends. */
  async function outcomeOf(step) {
    const effects: unknown[] = [];
    async function answer(...request) {
      effects.push(request);
      return { stdout: "{}", stderr: "", exitCode: 0, sessionId: "s", protocolVersion: 1 };
    }
    const host = {
      ...real,
      readText(path) {
        const file = resolve(cwd, path);
        if (file.startsWith(root) && settingsFormatOf(file)) files.add(file);
        return real.readText(path);
      },
      tempFile(name, text) {
        effects.push([name, String(text).replaceAll("\r\n", "\n")]);
        return join(root, "temp", name);
      },
      randomId: () => "id",
      probe: answer,
      query: (_query, ask) => ask({ request: answer, notify: answer }),
    };
    const channel = { request: answer, notify: answer, send: answer, emit() {}, followLog() {} };
    try {
      return JSON.stringify([await step(host, channel), effects]);
    } catch (error) {
      return `${error.message} ${error.cause ?? ""}`;
    }
  }

  /** For each set of options, what happens before the CLI starts and as its session opens. */
  async function outcomes() {
    const all = [{ launch: await outcomeOf((host) => adapter.footprint?.(host)), opening: "" }];
    for (const options of optionSets) {
      const settings = settingsFor(adapter, options, { cwd, live: false });
      const prompt = { text: "Hi.", attachments: [] };
      let transport: Transport | undefined;
      const launch = await outcomeOf((host) => {
        if (isChecked) checkSettingsFiles(adapter, settings, host);
        const objection = adapter.refuse?.(prompt, settings, host);
        if (objection) return objection;
        transport = adapter.transport(settings, host);
        return transport.invocation(...(transport.protocol ? [] : [prompt]), settings, host);
      });
      const isLaunched = launch.startsWith("[{");
      const opening = await outcomeOf(
        (host, channel) => isLaunched && transport.protocol?.(channel, settings, host).open?.(),
      );
      all.push({ launch, opening });
    }
    return all;
  }

  async function outcomesWith(path, bytes) {
    mkdirSync(dirname(path), { recursive: true });
    if (bytes !== undefined) writeFileSync(path, bytes);
    return outcomes().finally(() => rmSync(path, { force: true }));
  }
  const declared = (options) =>
    (adapter.settingsFiles?.(settingsFor(adapter, options, { cwd, live: false }), real) ?? [])
      .map(({ path }) => resolve(cwd, path))
      .filter((path) => path.startsWith(root));
  return { root, files, declared, outcomes, outcomesWith };
}

// The other one runs whatever program its caller names.
const adapters = registered().filter(({ meta }) => meta.id !== "process");

describe.each(adapters.map((adapter) => [adapter.meta.id, adapter]))("%s", (id, adapter) => {
  test("acts the same on each settings file, however it is saved", async () => {
    const { files, outcomes, outcomesWith } = machineFor(adapter, { isChecked: false });
    const [, plainRun] = await outcomes();
    expect(plainRun.launch).toContain('"args"');
    let matters = false;
    for (const path of files) {
      const text = cleanText(settingsFormatOf(path));
      const clean = await outcomesWith(path, text);
      matters ||= JSON.stringify(clean) !== JSON.stringify(await outcomesWith(path, undefined));
      for (const [form, save] of savedForms)
        expect(await outcomesWith(path, save(text)), `${path}, ${form}`).toEqual(clean);
    }
    expect(matters).toBe(id !== "antigravity");
  });

  test("names a file that it cannot parse before its CLI starts, and quotes none of it", async () => {
    const { root, files, outcomes, outcomesWith } = machineFor(adapter);
    await outcomes();
    for (const path of files) {
      if (settingsFormatOf(path) === "dotenv" || unparsed[id]?.test(relative(root, path))) continue;
      const all = await outcomesWith(path, '{ "apiKey": hunter2 ]');
      const isNamed = (text) => text.includes(`Cannot read ${path}: it is not valid`);
      expect
        .soft(
          all.some(({ launch }) => isNamed(launch)),
          path,
        )
        .toBe(true);
      expect
        .soft(
          all.some(({ opening }) => isNamed(opening)),
          `${path}, once started`,
        )
        .toBe(false);
      expect.soft(JSON.stringify(all)).not.toContain("hunter2");
    }
  });

  test("fails a plain run for each broken file that its CLI would load", async () => {
    const { declared, outcomesWith } = machineFor(adapter);
    for (const path of declared({})) {
      const [, plainRun] = await outcomesWith(path, "{ a: b ]");
      expect(plainRun.launch).toContain(`Cannot read ${path}`);
    }
  });

  test("is not stopped by the files of a project that it does not trust", () => {
    const { root, declared } = machineFor(adapter);
    const inProject = (path) => path.startsWith(join(root, "project"));
    // Cursor has no such option.
    const options = adapter.capabilities.trustProject ? [{ trustProject: false }] : [];
    expect(options.flatMap(declared).filter(inProject)).toEqual([]);
  });

  test("takes an empty file, or one of comments, for no error", async () => {
    const { files, outcomes, outcomesWith } = machineFor(adapter);
    await outcomes();
    for (const path of files) {
      const comment = settingsFormatOf(path).startsWith("json") ? "// Later.\n" : "# Later.\n";
      for (const text of ["", comment])
        expect(JSON.stringify(await outcomesWith(path, text))).not.toContain(`Cannot read ${path}`);
    }
  });
});
