import { createWorker, startBatch } from "@anyagent/temporal";
import { expect, onTestFinished, test, vi } from "vitest";

const job = { repo: "https://example.invalid/app.git", prompt: "Migrate.", agent: "codex" };
const secret = "s3cret-for-this-test";

// Any use of the server shows in the message.
const client = new Proxy(
  {},
  {
    get() {
      throw new Error("reached the server");
    },
  },
);
const outcome = (change, options = {}) =>
  startBatch(client, [job, { ...job, ...change }], options).catch((error) => error);

test.each([
  [{ repo: "--upload-pack=touch x" }, '"repo" must be'],
  [{ repo: "-u:x" }, '"repo" must be'],
  [{ repo: "ext::sh -c touch% x" }, '"repo" must be'],
  [{ repo: "fd::3" }, '"repo" must be'],
  [{ repo: "helper://host/app" }, '"repo" must be'],
  [{ repo: "ssh://-oProxyCommand=x/app" }, '"repo" must be'],
  [{ repo: "git@-oProxyCommand=x:app" }, '"repo" must be'],
  [{ repo: "host:-x" }, '"repo" must be'],
  [{ repo: "./app" }, '"repo" must be'],
  [{ repo: "/srv/app\n" }, '"repo" must be'],
  [{ repo: `me:${secret}@host:app` }, '"repo" must be'],
  [{ repo: `https://me:${secret}@host/app` }, "no credentials"],
  [{ repo: `https://${secret}@host/app` }, "no credentials"],
  [{ repo: `https://me:a/${secret}@host/app` }, '"repo"'],
  [{ repo: `ssh://me:${secret}@host/app` }, "no credentials"],
  [{ repo: `https://host/app?token=${secret}` }, "no credentials"],
  [{ ref: "--upload-pack=x" }, '"ref" must be'],
  [{ ref: "+main" }, '"ref" must be'],
  [{ ref: "main:other" }, '"ref" must be'],
  [{ ref: "" }, '"ref" must be'],
  [{ prompt: " " }, '"prompt" must be'],
  [{ agent: undefined }, '"agent" must be'],
  [{ env: { KEY: secret } }, 'no field "env"'],
  [{ options: { env: { KEY: secret } } }, "worker's"],
  [{ options: { mcp: { a: { url: "http://a", headers: { key: secret } } } } }, "worker's"],
  [{ options: { extraArgs: ["--key", secret] } }, "worker's"],
  [{ options: { cwd: "/" } }, 'no option "cwd"'],
  [{ options: { schema: { "~standard": { validate() {} } } } }, "Give a JSON Schema"],
])("%j is refused before anything is sent", async (change, words) => {
  const { code, message } = await outcome(change);
  expect(code).toBe("InvalidOptions");
  expect(message).toContain("Job 1: ");
  expect(message).toContain(words);
  expect(message).not.toContain(secret);
});

test.each([
  { repo: "git@example.invalid:team/app.git", ref: "release/1.0" },
  { repo: "ssh://git@example.invalid:2222/app", ref: "refs/pull/7/head" },
  { repo: "http://[::1]:8080/app" },
  { repo: "file:///srv/my app" },
  { repo: "/srv/my app", ref: "größe" },
])("%j is accepted", async (change) => {
  expect((await outcome(change)).message).toContain("reached the server");
});

test("a prompt that holds one of this process's secrets is refused, unless isSecret clears it", async () => {
  vi.stubEnv("DEPLOY_TOKEN", secret);
  onTestFinished(() => void vi.unstubAllEnvs());
  const change = { prompt: `Use ${secret}.` };
  expect((await outcome(change)).message).toContain("Job 1 holds the value of DEPLOY_TOKEN");
  expect((await outcome(change, { isSecret: () => false })).message).toContain("reached");
});

test.each([{ concurrency: 0 }, { concurrency: 501 }, { concurency: 2 }, { fleet: "a b" }])(
  "the batch option %j is refused",
  async (options) => {
    const { code, message } = await outcome({}, options);
    expect(code).toBe("InvalidOptions");
    expect(message).toContain(`"${Object.keys(options)[0]}"`);
  },
);

test("a worker with no agent does not start", async () => {
  await expect(createWorker()).rejects.toMatchObject({
    reason: "not-installed",
    message: expect.stringContaining('Import "anyagent"'),
  });
});
