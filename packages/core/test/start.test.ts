import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { create, defineAdapter, detect, limits, register } from "@anyagent/core";
import { runToEnd } from "@anyagent/core/internal";
import { describe, expect, test } from "vitest";
import {
  errorOf,
  fakeAgent,
  fakeCli,
  isAlive,
  meta,
  notedPids,
  oneWay,
  scratch,
} from "./fake-cli.js";

describe("starting", () => {
  test("a missing cwd is named as such", async () => {
    const error = await errorOf(fakeAgent("").agent.run("hi", { cwd: "/no/such/folder" }));
    expect(error.message).toMatch(/cwd.*\/no\/such\/folder does not exist/);
    expect(error.reason).toBeUndefined();
  });

  test("a missing CLI fails the first run, not create", async () => {
    const agent = create(defineAdapter({ ...oneWay, meta: { ...meta, install: "get fake" } }));
    const expected = { reason: "not-installed", message: expect.stringContaining("get fake") };
    expect(await errorOf(agent.run("hi"))).toMatchObject(expected);
    expect(await errorOf(agent.version())).toMatchObject(expected);
  });

  test("a missing interpreter is explained", async () => {
    const { agent, bin } = fakeAgent("");
    writeFileSync(bin, "#!/no/such/interpreter\n");
    expect((await errorOf(agent.run("hi"))).message).toContain("interpreter");
    expect((await errorOf(agent.version())).message).toContain("interpreter");
  });

  test("arguments past the system's limit are explained", async () => {
    const run = fakeAgent("").agent.run("hi", { extraArgs: ["x".repeat(3e6)] });
    expect((await errorOf(run)).message).toContain("over the system's limit");
  });

  test("a CLI that exits without reading a 2 MB prompt gives its own message", async () => {
    const { agent } = fakeAgent(`console.error("unknown option"); process.exit(2)`);
    const error = await errorOf(agent.run("x".repeat(2e6)));
    expect(error).toMatchObject({
      message: "Fake exited with code 2: unknown option",
      exitCode: 2,
    });
  });

  test("an aborted signal, or an abort at once, starts nothing", async () => {
    const { agent, cwd } = fakeAgent("note(process.pid)");
    const error = await errorOf(agent.run("hi", { signal: AbortSignal.abort("why") }));
    expect(error).toMatchObject({ code: "Aborted", cause: "why" });
    const run = agent.run("hi");
    run.abort();
    expect((await errorOf(run)).argv).toBeUndefined();
    expect(notedPids(cwd)).toEqual([]);
  });

  test("a long prompt and system prompt arrive, and longer ones are refused", async () => {
    const { agent } = fakeAgent("await done({ text: String(stdin().length) })");
    const { text } = await agent.run("p".repeat(2e6), { systemPrompt: "s".repeat(2e6) });
    expect(Number(text)).toBeGreaterThan(4e6);
    const tooLong = "x".repeat(limits.promptLength + 1);
    for (const run of [agent.run(tooLong), agent.run("hi", { systemPrompt: tooLong })]) {
      expect((await errorOf(run)).message).toContain("over the limit");
    }
  });

  test("env is merged, removed from, or started afresh", async () => {
    const { agent, cwd } = fakeAgent("await done({ text: JSON.stringify(process.env) })");
    const envOf = async (options) => JSON.parse((await agent.run("hi", options)).text);
    const merged = await envOf({ env: { EXTRA: "1", HOME: undefined } });
    expect(merged).toMatchObject({ EXTRA: "1", VITEST: "true", PWD: cwd });
    expect(merged.HOME).toBeUndefined();
    expect((await envOf({ inheritEnv: false })).VITEST).toBeUndefined();
  });

  test("a marker is there when the CLI starts, and replaces no file", async () => {
    const invocation = (_prompt, _settings, host) => {
      for (const path of ["marker", "kept", "missing/marker"]) host.markerFile(path);
      return { args: [] };
    };
    const body = `await done({ text: fs.existsSync("marker") + fs.readFileSync("kept", "utf8") })`;
    const { agent, cwd } = fakeAgent(body, { ...oneWay, invocation });
    writeFileSync(join(cwd, "kept"), " precious");
    expect((await agent.run("hi")).text).toBe("true precious");
    expect(existsSync(join(cwd, "missing"))).toBe(false);
  });

  test("trailingArgs come after the caller's extraArgs", async () => {
    const invocation = () => ({ args: ["first"], trailingArgs: ["last"] });
    const { agent } = fakeAgent("await done()", { ...oneWay, invocation });
    const { args } = agent.raw.buildInvocation("hi", { extraArgs: ["theirs"] });
    expect(args.slice(-3)).toEqual(["first", "theirs", "last"]);
  });

  test("stdin can be a file", async () => {
    const invocation = ({ text }, _settings, host) => ({
      args: [],
      stdin: { file: host.tempFile("in", text) },
    });
    const body = "await done({ text: fs.fstatSync(0).isFile() + stdin() })";
    expect((await fakeAgent(body, { ...oneWay, invocation }).agent.run("hi")).text).toBe("truehi");
  });
});

describe("finding the CLI", () => {
  test("a short PATH still finds it, and the node in its shebang", async () => {
    const home = scratch();
    const folder = join(home, ".nvm/versions/node/v22.1.0/bin");
    mkdirSync(folder, { recursive: true });
    const path = fakeCli(`await done({ text: "found" })`, folder);
    register(() => defineAdapter(oneWay));
    const options = { inheritEnv: false, env: { HOME: home, PATH: scratch() } };
    const found = await detect(options);
    expect(found).toMatchObject([{ id: "fake", name: "Fake", path }]);
    expect((await create(found[0], options).run("hi")).text).toBe("found");
  });

  test("detect starts nothing, and passes over what cannot be run or is relative", async () => {
    const [plain, real] = [scratch(), scratch()];
    writeFileSync(join(plain, "fake"), "");
    const path = fakeCli(`fs.writeFileSync(__dirname + "/ran", "")`, real);
    register(() => defineAdapter(oneWay));
    const relative = join("../".repeat(20), real);
    expect(await detect({ env: { PATH: `${plain}:${relative}` } })).toEqual([]);
    expect(await detect({ env: { PATH: `${plain}:${real}` } })).toMatchObject([{ path }]);
    expect(existsSync(join(real, "ran"))).toBe(false);
  });

  test("raw takes an ambiguous name on trust when it is the only one", () => {
    const ours = fakeCli("");
    const adapter = defineAdapter({ ...oneWay, meta: { ...meta, ambiguous: { fake: "--ours" } } });
    const agent = create(adapter, { env: { PATH: dirname(ours) } });
    expect(agent.raw.buildInvocation("hi").command).toBe(ours);
  });

  test("an ambiguous name is told apart by its help", async () => {
    const other = fakeCli(`console.log("other")`);
    const ours = fakeCli(`console.log("--our-flag")`);
    register(() =>
      defineAdapter({ ...oneWay, meta: { ...meta, ambiguous: { fake: "--our-flag" } } }),
    );
    const found = await detect({ env: { PATH: `${dirname(other)}:${dirname(ours)}` } });
    expect(found).toMatchObject([{ path: ours }]);
  });
});

describe("probes", () => {
  test("stdin is closed", async () => {
    const { agent } = fakeAgent(`stdin(); console.log("fake-cli 1.2.3-beta.1 (build)")`);
    expect(await agent.version()).toBe("1.2.3-beta.1");
  });

  test("a time limit ends the command", async () => {
    const cwd = scratch();
    const error = await errorOf(
      runToEnd("sh", ["-c", "echo $$ > pids; sleep 100"], { cwd, timeoutMs: 500 }),
    );
    expect(error.reason).toBe("stalled");
    expect(notedPids(cwd).filter(isAlive)).toEqual([]);
  });

  test("a child that holds the pipes does not hold the answer", async () => {
    const result = await runToEnd("sh", ["-c", "sleep 1000 & echo $!; exit 4"]);
    expect(result.exitCode).toBe(4);
    expect(isAlive(Number(result.stdout))).toBe(false);
  });

  test("a server is ended once it has answered", async () => {
    const until = (stdout) => stdout.includes("ping");
    expect((await runToEnd("cat", [], { input: "ping\n", until })).stdout).toBe("ping\n");
  });

  test("an abort during a probe ends it, and the CLI never starts", async () => {
    const invocation = (_prompt, _settings, host) =>
      host.probe(["probe"]).then(() => ({ args: [] }));
    const { agent, cwd } = fakeAgent("note(process.pid); hang()", { ...oneWay, invocation });
    const run = agent.run("hi");
    await expect.poll(() => notedPids(cwd), { timeout: 30_000 }).toHaveLength(1);
    run.abort();
    expect((await errorOf(run)).code).toBe("Aborted");
    expect(notedPids(cwd).map(isAlive)).toEqual([false]);
    expect(() => agent.raw.buildInvocation("hi")).toThrow(/asynchronous/);
  });
});
