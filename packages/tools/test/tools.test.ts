import { once } from "node:events";
import { request } from "node:http";
import { servedName } from "@anyagent/core/internal";
import { mockAgent } from "@anyagent/testing";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { serveTools, tool } from "../src/index.js";

const anything = { description: "Any", input: { type: "object" } };
const globals = [globalThis.Request, globalThis.Response];

async function clientOf(server) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
    }),
  );
  onTestFinished(() => client.close());
  return client;
}

async function connect(tools) {
  const server = await serveTools(tools);
  onTestFinished(server.close);
  const client = await clientOf(server);
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return isError ? { error: content[0].text } : content[0].text;
  };
  return { server, client, call };
}

test.each([
  ["a Standard Schema", z.object({ sku: z.string() })],
  ["a JSON Schema", { type: "object", properties: { sku: { type: "string" } }, required: ["sku"] }],
])("input is described by, and checked against, %s", async (_name, input) => {
  const seen = [];
  const execute = ({ sku }) => ({ calls: seen.push(sku) });
  const { client, call } = await connect({ price: tool({ description: "Price", input, execute }) });
  expect((await client.listTools()).tools).toMatchObject([
    { name: "price", inputSchema: { required: ["sku"] } },
  ]);
  expect(await call("price", { sku: "A-1" })).toBe('{"calls":1}');
  expect((await call("price", { sku: 1 })).error).toContain("/sku");
  expect(seen).toEqual(["A-1"]);
  expect([globalThis.Request, globalThis.Response]).toEqual(globals);
});

test("a throw, a time-out and an unknown name are tool errors", async () => {
  let signal: AbortSignal;
  const stuck = (_input, context) => {
    signal = context.signal;
    return new Promise(() => {});
  };
  const { call } = await connect({
    throws: tool({ ...anything, execute: () => JSON.parse("{") }),
    stuck: tool({ ...anything, execute: stuck, timeoutMs: 50 }),
  });
  expect((await call("throws")).error).toContain("JSON");
  expect([await call("stuck"), signal.aborted]).toEqual([
    { error: "Timed out after 50 ms." },
    true,
  ]);
  expect((await call("constructor")).error).toContain("no tool");
});

test.each([
  ["the agent goes", "client"],
  ["the server is closed", "server"],
])("a call is aborted when %s", async (_name, side) => {
  const signals = [];
  const execute = (_input, { signal }) => new Promise(() => signals.push(signal));
  const both = await connect({ wait: tool({ ...anything, execute }) });
  both.call("wait").catch(() => {});
  await expect.poll(() => signals, { timeout: 10_000 }).toHaveLength(1);
  await both[side].close();
  await expect.poll(() => signals[0].aborted, { timeout: 10_000 }).toBe(true);
});

test("it listens on loopback, needs its token, and refuses foreign origins", async () => {
  await using server = await serveTools({});
  await using other = await serveTools({});
  const status = async (headers) => {
    const common = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const sent = request(server.url, {
      method: "POST",
      headers: { ...common, ...headers },
      agent: false,
    });
    const [response] = await once(sent.end('{"jsonrpc":"2.0","id":1,"method":"ping"}'), "response");
    return response.resume().statusCode;
  };
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  expect([await status(server.headers), await status({}), await status(other.headers)]).toEqual([
    200, 401, 401,
  ]);
  for (const foreign of [
    { origin: "https://example.com" },
    { origin: "null" },
    { host: "example.com" },
  ]) {
    expect(await status({ ...server.headers, ...foreign })).toBe(403);
  }
  await server.close();
  await expect(status(server.headers)).rejects.toMatchObject({ code: "ECONNREFUSED" });
});

test("a bad definition is InvalidOptions", async () => {
  const execute = () => "";
  await expect(serveTools([])).rejects.toThrow(/by name/);
  expect(() => tool(anything)).toThrow(/execute/);
  await expect(serveTools({ "a b": tool({ ...anything, execute }) })).rejects.toThrow(/tool name/);
  await expect(
    serveTools({ a: tool({ ...anything, input: z.string(), execute }) }),
  ).rejects.toThrow(/must be an object/);
});

test("a client that cancels a call aborts that one, though another client's has the same id", async () => {
  const signals = {};
  const execute = ({ who }, { signal }) => {
    signals[who] = signal;
    return new Promise(() => {});
  };
  await using server = await serveTools({ wait: tool({ ...anything, execute }) });
  const cancellers = { first: new AbortController(), second: new AbortController() };
  for (const [who, { signal }] of Object.entries(cancellers)) {
    const client = await clientOf(server);
    client.callTool({ name: "wait", arguments: { who } }, { signal }).catch(() => {});
  }
  await expect.poll(() => Object.keys(signals), { timeout: 10_000 }).toHaveLength(2);
  cancellers.second.abort();
  await expect.poll(() => signals.second.aborted, { timeout: 10_000 }).toBe(true);
  expect(signals.first.aborted).toBe(false);
});

test("a client with no session cancels too, and its request is then ended unanswered", async () => {
  const signals = [];
  const execute = (_input, { signal }) => new Promise(() => signals.push(signal));
  await using server = await serveTools({ wait: tool({ ...anything, execute }) });
  const accept = "application/json, text/event-stream";
  const headers = { ...server.headers, "content-type": "application/json", accept };
  const post = (message) =>
    fetch(server.url, {
      method: "POST",
      headers,
      body: JSON.stringify({ jsonrpc: "2.0", ...message }),
    });
  const call = await post({ id: 0, method: "tools/call", params: { name: "wait" } });
  await expect.poll(() => signals, { timeout: 10_000 }).toHaveLength(1);
  await post({ method: "notifications/cancelled", params: { requestId: 0 } });
  await expect.poll(() => signals[0].aborted, { timeout: 10_000 }).toBe(true);
  expect(await call.text()).toBe("");
});

test("a name that is too long for a model is shortened for it, and for nobody else", async () => {
  const names = ["short", "p".repeat(52), "p".repeat(64), `${"p".repeat(63)}q`, "a-".repeat(30)];
  const answering = (name) => ({
    description: "A price",
    input: { type: "object" },
    execute: () => name,
  });
  await using shop = await serveTools(
    Object.fromEntries(names.map((name) => [name, answering(name)])),
  );
  for (const server of ["s", "shop", "s".repeat(48)]) {
    const served = names.map((name) => servedName(server, name));
    for (const name of served) expect(`mcp__${server}__${name}`.length).toBeLessThanOrEqual(64);
    const steps = served.map((name) => ({ tool: { server, name, input: {} } }));
    const asked = [];
    const onPermission = ({ name }) => (asked.push(name) === 3 ? "deny" : "allow");
    const agent = mockAgent([...steps, { say: "Done." }], { onPermission });
    const { events, denied } = await agent.run("Go.", { mcp: { [server]: shop } });
    const own = names.map((name) => `mcp__${server}__${name}`);
    const ofType = (wanted) => events.filter(({ type }) => type === wanted);
    expect(asked).toEqual(own);
    expect(ofType("tool-call").map(({ name }) => name)).toEqual(own);
    expect(denied.map(({ name }) => name)).toEqual([own[2]]);
    const outputs = ofType("tool-result").flatMap(({ isError, output }) => (isError ? [] : output));
    expect(outputs).toEqual(names.filter((_, n) => n !== 2));
  }
  await expect(mockAgent([]).run("Go.", { mcp: { ["s".repeat(49)]: shop } })).rejects.toMatchObject(
    {
      code: "InvalidOptions",
      message: expect.stringContaining("Shorten it by 1."),
    },
  );
});
