import { once } from "node:events";
import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { serveTools, tool } from "../src/index.js";

const anything = { description: "Any", input: { type: "object" } };
const globals = [globalThis.Request, globalThis.Response];

async function connect(tools) {
  const server = await serveTools(tools);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
    }),
  );
  onTestFinished(() => client.close().then(server.close));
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
