import { create, defineAdapter } from "@anyagent/core";
import { controlRpc, jsonRpc } from "@anyagent/core/adapter";
import { describe, expect, test } from "vitest";
import { errorOf, fakeAgent, fakeCli, isAlive, meta, notedPids, scratch } from "./fake-cli.js";

/** A JSON-RPC server. `onRequest` has `id`, `method` and `params`. */
const server = (onRequest) => `
  note(process.pid);
  hang();
  for await (const text of lines()) {
    const { id, method, params, result, error } = JSON.parse(text);
    ${onRequest}
  }`;

const client = (prompt, more = {}) => ({
  meta,
  capabilities: {},
  invocation: () => ({ args: [] }),
  protocol: (channel) => ({
    prompt: async () => channel.emit({ type: "done", text: await prompt(channel) }),
    rpc: jsonRpc,
    message() {},
    ...more,
  }),
});

describe("channel.request", () => {
  test("gives each request its own reply, in whatever order they come", async () => {
    const body = server(`setTimeout(() => emit({ id, result: method }), params.delay);`);
    const both = async ({ request }) =>
      (await Promise.all([request("slow", { delay: 100 }), request("quick", { delay: 0 })])).join();
    expect((await fakeAgent(body, client(both)).agent.run("hi")).text).toBe("slow,quick");
  });

  test("an error reply fails the turn in the CLI's words, unless the adapter catches it", async () => {
    const body = server(`emit({ id, error: { code: 7, message: "Invalid API key" } });`);
    const error = await errorOf(
      fakeAgent(
        body,
        client(({ request }) => request("a")),
      ).agent.run("hi"),
    );
    expect(error).toMatchObject({ code: "Invocation", reason: "auth", raw: { code: 7 } });
    expect(error.message).toMatch(/^Fake: Invalid API key\n.*fake login/);

    const caught = ({ request }) => request("a").catch(({ raw }) => `code ${raw.code}`);
    expect((await fakeAgent(body, client(caught)).agent.run("hi")).text).toBe("code 7");
  });

  test("an error that matches no request ends the turn", async () => {
    const body = server(`emit({ id: null, error: { message: "Parse error" } });`);
    const { agent, cwd } = fakeAgent(
      body,
      client(({ request }) => request("a")),
    );
    expect((await errorOf(agent.run("hi"))).message).toBe("Fake: Parse error");
    expect(notedPids(cwd).filter(isAlive)).toEqual([]);
  });

  test("rejects when the CLI exits", async () => {
    const rejected = Promise.withResolvers();
    const waits = ({ request }) => request("a").catch(rejected.resolve);
    const { agent } = fakeAgent(server(`console.error("boom"); process.exit(3);`), client(waits));
    expect((await errorOf(agent.run("hi"))).message).toBe("Fake exited with code 3: boom");
    expect((await rejected.promise).message).toBe("Fake exited with code 3: boom");
  });

  test.each([
    ["known", "42"],
    ["unknown", "-32601"],
    ["throwing", "-32601"],
  ])("the CLI's %s request gets a reply", async (name, text) => {
    const body = server(`
      if (method) emit({ id: "theirs", method: "${name}", params: { n: 21 } });
      else emit({ id: 0, result: String(result ?? error.code) });`);
    const answer = (method, { n }) => {
      if (method === "throwing") throw new Error("No.");
      return method === "known" ? n * 2 : undefined;
    };
    const { agent } = fakeAgent(
      body,
      client(({ request }) => request("a"), { answer }),
    );
    expect((await agent.run("hi")).text).toBe(text);
  });

  test("speaks stream-json's control messages", async () => {
    const body = `for await (const text of lines()) {
      const { request_id, request: response } = JSON.parse(text);
      emit({ type: "control_response", response: { subtype: "success", request_id, response } });
    }`;
    const echo = async ({ request }) => JSON.stringify(await request("hello", { n: 1 }));
    const { agent } = fakeAgent(body, client(echo, { rpc: controlRpc }));
    expect((await agent.run("hi")).text).toBe('{"subtype":"hello","n":1}');
  });
});

describe("host.query", () => {
  function listing(onRequest, options) {
    const cwd = scratch();
    const adapter = defineAdapter({
      ...client(),
      capabilities: { models: "native" },
      models: (host) =>
        host.query({ args: [], rpc: jsonRpc }, async ({ request }) =>
          request("list", { token: await request("hello") }),
        ),
    });
    const bin = fakeCli(server(onRequest), cwd);
    return { cwd, models: create(adapter, { bin, cwd, ...options }).models() };
  }

  test("holds a dialogue, and then ends the server", async () => {
    const { cwd, models } = listing(
      `emit({ id, result: params ? [{ id: params.token }] : "m1" });`,
    );
    expect(await models).toEqual([{ id: "m1" }]);
    expect(notedPids(cwd).map(isAlive)).toEqual([false]);
  });

  test.each([
    `emit({ id, error: { message: "Bad " + process.env.MY_KEY } });`,
    `console.error("Bad " + process.env.MY_KEY); process.exit(1);`,
  ])("a failure has the CLI's words, without its secrets: %s", async (onRequest) => {
    const { cwd, models } = listing(onRequest, { env: { MY_KEY: "hunter2hunter2" } });
    expect((await errorOf(models)).message).toMatch(/: Bad \[redacted\]$/);
    expect(notedPids(cwd).map(isAlive)).toEqual([false]);
  });
});
