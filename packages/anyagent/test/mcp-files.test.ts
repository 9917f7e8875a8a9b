// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the files' own variables.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { savedForms } from "../../../test/saved-forms.js";
import { readMcpServers } from "../src/cli/mcp/servers.js";

/** Reads the first of these synthetic files, in a new project. */
async function read(files, env = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "mcp-files-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(
      join(cwd, name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return { cwd, servers: await readMcpServers(join(cwd, Object.keys(files)[0]), { cwd, env }) };
}

test.each(savedForms)("a file and its envFile may be saved as %s", async (_form, save) => {
  const file = save('{ "servers": {\n"a": { "command": "é", "envFile": ".env" } } }');
  const { servers } = await read({ "mcp.json": file, ".env": save("NAME=é\n") });
  expect(servers).toEqual({ a: { command: "é", env: { NAME: "é" } } });
});

test("Claude Code's file has its variables filled in, once", async () => {
  const mcpServers = {
    web: {
      type: "http",
      url: "${BASE:-http://127.0.0.1:1}/mcp",
      headers: { Authorization: "Bearer ${TOKEN}" },
    },
    local: {
      command: "${CLAUDE_PROJECT_DIR}/run",
      args: ["${EMPTY:-a}", "${NONE:-}", "$HOME ${1%x}"],
    },
    off: { command: "${NOT_SET}", disabled: true },
  };
  const env = { TOKEN: "$&${BASE}", EMPTY: "", CLAUDE_PROJECT_DIR: undefined };
  const { servers, cwd } = await read({ ".mcp.json": { mcpServers } }, env);
  expect(servers).toEqual({
    web: { url: "http://127.0.0.1:1/mcp", headers: { Authorization: "Bearer $&${BASE}" } },
    local: { command: `${cwd}/run`, args: ["a", "", "$HOME ${1%x}"] },
  });
});

test("VS Code's file is read as Windows saves it, with its comments, variables and envFile", async () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const text = `\uFEFF{
    // The team's servers.
    "inputs": [{ "id": "level", "type": "pickString", "options": ["low"], "default": "low" }],
    "servers": {
      "io.example/notes": {
        "type": "stdio", /* local */ "command": "node", "cwd": "\${workspaceFolder}",
        "args": ["\${workspaceFolder}\${/}a.js", "http://a.test", "\${input:level}",],
        "env": { "KEY": "\${env:TOKEN}", "PORT": 80, "GONE": null, "MAYBE": "\${env:NOT_SET}" },
        "envFile": ".env", "dev": { "watch": "\${file}" }, "version": "1.0.0",
      },
    },
  }`.replaceAll("\n", "\r\n");
  const files = { ".vscode/mcp.json": text, ".env": '\uFEFFA="b c"\r\nKEY=old\r\nGONE=1\r\n' };
  const { servers, cwd } = await read(files, { TOKEN: "t" });
  expect(servers).toEqual({
    "io-example-notes": {
      command: "node",
      args: [join(cwd, "a.js"), "http://a.test", "low"],
      env: { A: "b c", KEY: "t", PORT: "80", MAYBE: "" },
    },
  });
  expect(write.mock.calls.join()).toContain("NOT_SET is not set");
});

const withServer = (more, top) => ({ servers: { a: { command: "a", ...more } }, ...top });

test.each([
  [
    { mcpServers: { a: { command: "${NOT_SET}" } } },
    'server "a" uses ${NOT_SET}, and that variable is not set',
  ],
  [withServer({ args: ["${config:editor.tabSize}"] }), "only VS Code can fill in"],
  [withServer({ args: ["${input:key}"] }), "not among the file's"],
  [withServer({ args: ["${input:key}"] }, { inputs: [{ id: "key" }] }), "no terminal to ask on"],
  [withServer({ cwd: "elsewhere" }), 'Remove its "cwd"'],
  [withServer({ sandboxEnabled: true }), "would run without it"],
  [withServer({ envFile: "missing" }), "its envFile cannot be read"],
  [withServer({ type: "sse" }), "Use stdio or http"],
  [withServer({}, { mcpServers: {} }), "must hold either"],
  [{ servers: { "a b": { command: "a" }, "a.b": { command: "b" } } }, "both be named a-b"],
  ['{\n"servers": hush }', "is not valid JSON: invalid character 'h' at 2:12"],
])("%j is refused", async (content, words) => {
  await expect(read({ "mcp.json": content })).rejects.toMatchObject({
    code: "InvalidOptions",
    message: expect.stringContaining(words),
  });
});
