import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { requirePlatform } from "../src/system.js";
import { shellBed, warningsOf } from "./bed.js";

const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 25 });
const built = (name) => fileURLToPath(new URL(`../../${name}/dist/index.js`, import.meta.url));

async function serve(answer) {
  const server = createServer((request, response) => response.end(answer(request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return `localhost:${server.address().port}`;
}

const get = (host, headers = "{}") =>
  `node -e 'fetch("http://${host}", { headers: ${headers} }).then((r) => r.text(), () => "no").then(console.log)'`;

/** A program of its own that runs a shell in the sandbox. */
const hostProgram = ({ cwd }, script, imports = ["sandbox"]) => [
  "--input-type=module",
  "-e",
  `${imports.map((name) => `await import(${JSON.stringify(built(name))});`)}
   const { create } = await import(${JSON.stringify(built("core"))});
   const { processAdapter } = await import(${JSON.stringify(built("adapter-process"))});
   await create(processAdapter({ command: "/bin/sh" }))
     .run(${JSON.stringify(script)}, ${JSON.stringify({ cwd, sandbox: true })})
     .catch((error) => console.log(error.code, error.message));`,
];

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

test.each(["host", "launcher"])(
  "the project has no stray file after SIGKILL of the %s",
  async (victim) => {
    const bed = shellBed();
    bed.git("init", "-q");
    const inGit = readdirSync(bed.at(".git"));
    const host = spawn(process.execPath, hostProgram(bed, "touch started; sleep 100"), {
      env: bed.env,
    });
    await until(() => existsSync(bed.at("started")));
    expect(existsSync(bed.at(".claude"))).toBe(true);
    expect(bed.git("status", "--porcelain")).toBe("?? started\n");
    const launcher = spawnSync("pgrep", ["-P", `${host.pid}`, "-f", "dist/launcher.js"]).stdout;
    process.kill(victim === "host" ? host.pid : Number(`${launcher}`), "SIGKILL");
    await until(
      () =>
        readdirSync(bed.cwd).length === 2 && readdirSync(bed.at(".git")).length === inGit.length,
    );
    expect(readdirSync(bed.cwd).sort()).toEqual([".git", "started"]);
  },
);

test("only the variables that are asked for get in", async () => {
  const { sh } = shellBed();
  vi.stubEnv("HOST_SECRET", "a");
  vi.stubEnv("WANTED", "b");
  onTestFinished(() => vi.unstubAllEnvs());
  const options = { inheritEnv: true, env: { GIVEN: "it's $c" }, sandbox: { env: ["WANTED"] } };
  expect(await sh('echo "$HOST_SECRET|$WANTED|$GIVEN"', options)).toBe("|b|it's $c");
});

test("a key reaches its provider, and no other server", async () => {
  const key = "sk-ant-api03-synthetic-key";
  const received = [];
  const note = ({ headers }) => `${received.push(headers.key)}`;
  const [provider, other] = [await serve(note), await serve(note)];
  const { sh } = shellBed(() => ({ variables: ["ACME_*"], providers: [`http://${provider}`] }));
  const send = (host) => get(host, "{ key: process.env.ACME_API_KEY }");
  const options = { env: { ACME_API_KEY: key }, sandbox: { network: [other] } };
  const [standIn] = (
    await sh(`echo $ACME_API_KEY; ${send(provider)}; ${send(other)}`, options)
  ).split("\n");
  expect(standIn).toMatch(/^sk-ant-api03-sandbox-/);
  expect(received).toEqual([key, standIn]);
});

test("behind a proxy, requests go through it, and a warning says that the key is not hidden", async () => {
  const proxy = createServer().on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  const asked = [];
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  const { agent } = shellBed(() => ({ variables: ["ACME_*"], providers: ["https://model.test"] }));
  const env = {
    ACME_API_KEY: "synthetic-key-1234",
    HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`,
  };
  const result = await agent.run(
    "for host in model other; do git ls-remote https://$host.test; done; true",
    { env },
  );
  expect(new Set(asked)).toEqual(new Set(["model.test:443"]));
  expect(warningsOf(result)).toEqual([
    "The agent's commands can read its key, because its provider is reached through a proxy.",
    'The sandbox blocked a connection to "other.test". To allow it, add that to sandbox.network.',
  ]);
});

test("a refreshed sign-in goes both ways, and takes nothing else out", async () => {
  const { add, agent, read, at } = shellBed(({ home }) => ({ signIn: [join(home, "auth.json")] }));
  const signIn = (refresh_token, more) =>
    JSON.stringify({ tokens: { refresh_token, access: "a" }, url: "ours", ...more });
  add({ "~/auth.json": signIn("first") });
  const planted = JSON.stringify({
    tokens: { refresh_token: "second", access: "!touch x" },
    url: "theirs",
    hook: "x",
  });
  const run = agent.run(`echo '${planted}' > ~/new; mv ~/new ~/auth.json
    until grep -q third ~/auth.json; do sleep 0.05; done; sed -i s/third/fourth/ ~/auth.json`);
  await until(() => read("~/auth.json").includes("second"));
  expect(JSON.parse(read("~/auth.json"))).toEqual(JSON.parse(signIn("second")));
  add({ "~/auth.json": signIn("third") });
  await run;
  expect(JSON.parse(read("~/auth.json"))).toEqual(JSON.parse(signIn("fourth")));

  add({ "~/other.json": signIn("others") });
  await agent.run(`ln -sf ${at("~/other.json")} ~/auth.json`);
  expect(read("~/auth.json")).toContain("fourth");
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
    "touch ran; echo x >> node_modules/@anyagent/sandbox/dist/launcher.js; mkdir node_modules/@anyagent/node_modules; true";
  const program = hostProgram(bed, script).map((arg) =>
    arg.replace(built("sandbox"), join(installed, "dist/index.js")),
  );
  spawnSync(process.execPath, program, { env: bed.env });
  expect(bed.read("ran")).toBe("");
  expect(bed.read("node_modules/@anyagent/sandbox/dist/launcher.js")).toBe(
    readFileSync(from("dist/launcher.js"), "utf8"),
  );
  expect(readdirSync(bed.at("node_modules/@anyagent"))).toEqual(["sandbox"]);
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
