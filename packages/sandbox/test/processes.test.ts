import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { requirePlatform } from "../src/system.js";
import { built, hostProgram, serve, shellBed, until, warningsOf } from "./bed.js";

const get = (host, headers = "{}") =>
  `node -e 'fetch("http://${host}", { headers: ${headers} }).then((r) => r.text(), () => "no").then(console.log)'`;

test("runs side by side have their own rules, and the one that ends first takes none away", async () => {
  const { sh, add, at, read, cwd } = shellBed();
  const [one, two] = [await serve(() => "one"), await serve(() => "two")];
  const both = `${get(one)}; ${get(two)}`;
  const first = sh(`touch first; until [ -e second ]; do sleep 0.05; done; ${both}`, {
    sandbox: { network: [one] },
  });
  await until(() => existsSync(at("first")));
  const second = sh(
    `touch second; until [ -e go ]; do sleep 0.05; done; mkdir -p .codex; touch .codex/config.toml; ${both}`,
    { sandbox: { network: [two] } },
  );
  expect(await first).toBe("one\nno");
  add({ go: "" });
  expect(await second).toBe("no\ntwo");
  expect(read(".codex/config.toml")).toBeUndefined();
  expect(readdirSync(cwd).sort()).toEqual(["first", "go", "second"]);
});

test("only the variables that are asked for get in", async () => {
  const { sh } = shellBed();
  vi.stubEnv("HOST_SECRET", "a");
  vi.stubEnv("WANTED", "b");
  onTestFinished(() => vi.unstubAllEnvs());
  const options = { inheritEnv: true, env: { GIVEN: "it's $c" }, sandbox: { env: ["WANTED"] } };
  expect(await sh('echo "$HOST_SECRET|$WANTED|$GIVEN"', options)).toBe("|b|it's $c");
});

test("a program that the project puts on PATH is not run outside", async () => {
  const bed = shellBed();
  bed.add({
    "bin/bwrap": `#!/bin/sh\ntouch ${bed.home}/escaped`,
    "bin/socat": `#!/bin/sh\ntouch ${bed.home}/escaped`,
  });
  const env = { ...bed.env, PATH: `${bed.at("bin")}:${bed.env.PATH}` };
  spawnSync(process.execPath, hostProgram(bed, "touch ran"), { env });
  expect([bed.read("ran"), bed.read("~/escaped")]).toEqual(["", undefined]);
});

test("where the project has the sandbox installed, the agent cannot change it", () => {
  const bed = shellBed();
  const installed = bed.at("node_modules/@anyagent/sandbox");
  const from = (name) => join(built("sandbox"), "../..", name);
  for (const name of ["dist", "package.json"])
    cpSync(from(name), join(installed, name), { recursive: true });
  symlinkSync(from("node_modules"), join(installed, "node_modules"));
  const script =
    "touch ran; mkdir node_modules/.vite-temp; echo x >> node_modules/@anyagent/sandbox/dist/launcher.js; mkdir node_modules/@anyagent/node_modules; true";
  const program = hostProgram(bed, script).map((arg) =>
    arg.replace(built("sandbox"), join(installed, "dist/index.js")),
  );
  spawnSync(process.execPath, program, { env: bed.env });
  expect(bed.read("ran")).toBe("");
  expect(bed.read("node_modules/@anyagent/sandbox/dist/launcher.js")).toBe(
    readFileSync(from("dist/launcher.js"), "utf8"),
  );
  expect(readdirSync(bed.at("node_modules/@anyagent"))).toEqual(["sandbox"]);
  expect(existsSync(bed.at("node_modules/.vite-temp"))).toBe(true);
});

test("a program's own sockets work, and the host's are out of reach", async () => {
  const { add, at, root, sh } = shellBed();
  add({ "tmp/.keep": "", "~/shared/.keep": "" });
  const paths = [at("tmp/s"), at("~/shared/s"), join(root, "s")];
  for (const path of paths) {
    const server = createServer((socket) => socket.end("reached"));
    await once(server.listen(path), "listening");
    onTestFinished(() => server.close());
  }
  add({
    "dial.mjs": `import { connect, createServer } from "node:net";
      const own = ["own.sock", "/tmp/own.sock"];
      for (const path of own) createServer((socket) => socket.end("own")).listen(path).unref();
      for (const path of [...own, ...${JSON.stringify(paths)}])
        console.log(await new Promise((done) => connect(path).on("data", (text) => done(\`\${text}\`)).on("error", () => done("no"))));`,
  });
  expect(await sh("node dial.mjs", { sandbox: { read: ["~/shared"] } })).toBe(
    "own\nown\nno\nno\nno",
  );
});

test("a call to a server of the host's gives a warning that names the rule", async () => {
  const { agent } = shellBed();
  const server = await serve(() => "reached");
  const call = (options) =>
    agent.run(`curl -s http://${server}/; curl -s http://localhost:1/; true`, options);
  expect(warningsOf(await call())).toEqual([expect.stringMatching(`"${server}".*sandbox.network`)]);
  const allowed = await call({ sandbox: { network: [server] } });
  expect([allowed.text, warningsOf(allowed)]).toEqual(["reached", []]);
});

test.each([false, true])(
  "a read-only folder in the home goes too, with the host killed: %s",
  async (isKilled) => {
    const bed = shellBed();
    bed.add({ "~/temp/.keep": "" });
    const script = `mkdir -p ~/go/mod; touch ~/go/mod/a; chmod -R a-w ~/go; touch started; ${isKilled ? "sleep 100" : ""}`;
    const host = spawn(process.execPath, hostProgram(bed, script), {
      env: { ...bed.env, TMPDIR: bed.at("~/temp") },
    });
    await until(() => existsSync(bed.at("started")));
    if (isKilled) host.kill("SIGKILL");
    await until(() => readdirSync(bed.at("~/temp")).length === 1);
    expect(readdirSync(bed.at("~/temp"))).toEqual([".keep"]);
  },
);

test("the kernel's options cannot be set, even by root", async () => {
  expect(await shellBed().sh("test -w /proc/sys/kernel/core_pattern || echo no")).toBe("no");
});

test("without the import, the option is refused", () => {
  const bed = shellBed();
  const { stdout } = spawnSync(process.execPath, hostProgram(bed, "touch ran", []), {
    env: bed.env,
  });
  expect(`${stdout}`).toMatch(/^UnsupportedCapability .*import "anyagent\/sandbox"/);
  expect(bed.read("ran")).toBeUndefined();
});

test.each([
  ["mount --bind /dev/null $(command -v socat)", /lacks socat\. Run: sudo apt-get install socat/],
  ["echo 0 > /proc/sys/user/max_user_namespaces", /Run: sudo sysctl -w user.max_user_namespaces=/],
])("after %s, a run is refused with the fix", (damage, words) => {
  const bed = shellBed();
  // The damage is done in namespaces that end with the test.
  const args = ["--map-root-user", "--mount", "sh", "-c", `${damage} && exec "$@"`, "sh"];
  const { stdout } = spawnSync(
    "unshare",
    [...args, process.execPath, ...hostProgram(bed, "touch ran")],
    { env: bed.env },
  );
  expect(`${stdout}`).toMatch(words);
  expect(bed.read("ran")).toBeUndefined();
});

test("Windows is refused", () => {
  expect(() => requirePlatform("win32")).toThrow("wsl --install");
});
