import { AnyAgentError, create, defineAdapter } from "@anyagent/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

/** Runs an adapter's parser or protocol on these messages, through core, with no process. */
export function replay(adapter, messages, options = {}) {
  const connect = (settings, host) => ({
    async start(prompt, sink) {
      const transport = adapter.transport(settings, host);
      const spoke = Promise.withResolvers();
      const parser = transport.protocol
        ? transport.protocol(
            { send: spoke.resolve, emit: (e) => sink.emit(e), ask: (c) => sink.ask(c) },
            settings,
            host,
          )
        : transport.parser(settings, host);
      const forward = (events) => {
        for (const event of events ?? []) sink.emit(event);
      };
      const talking = (async () => {
        if (parser.open) await parser.open();
        await parser.prompt?.(prompt);
      })();
      const failed = talking.catch((error) =>
        sink.emit({ type: "failed", message: String(error) }),
      );
      // A protocol may load a library before it speaks, and take a few tasks over each reply.
      await Promise.race([spoke.promise, failed]);
      for (const message of messages) {
        for (let task = 0; task < 3; task++) await new Promise(setImmediate);
        forward(parser.message(message));
      }
      await Promise.race([failed, new Promise(setImmediate)]);
      await new Promise(setImmediate);
      forward(parser.exit?.({ exitCode: 0, stderr: "", stdout: "" }));
      sink.emit({ type: "failed", code: "Parse", message: "The messages had no ending." });
    },
  });
  const { transport: _real, ...traits } = adapter;
  return create(defineAdapter({ ...traits, connect })).run("hello", options);
}

/** `value` with the part that `route` leads to swapped for `replacement`. */
function mutate(value, [turn, ...route], replacement) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (turn === undefined || keys.length === 0) return replacement;
  const key = keys[turn % keys.length];
  const copy = Array.isArray(value) ? [...value] : { ...value };
  copy[key] = mutate(value[key], route, replacement);
  return copy;
}

/** `messages` are those of a successful run. No change to them may cause a foreign error. */
export function describeRobustParser(adapter, messages, options = {}) {
  describe(`${adapter.meta.id} parser`, () => {
    test("the sample is a successful run", async () => {
      expect((await replay(adapter, messages, options)).text).not.toBe("");
    });

    test("any JSON value, anywhere, gives a result or an AnyAgentError", async () => {
      const route = fc.array(fc.nat(50), { minLength: 2, maxLength: 6 });
      const property = fc.asyncProperty(route, fc.jsonValue(), async (path, value) => {
        const outcome = await replay(adapter, mutate(messages, path, value), options).catch(
          (e) => e,
        );
        if (!(outcome instanceof AnyAgentError)) expect(outcome.text).toBeTypeOf("string");
      });
      await fc.assert(property, { seed: 1, numRuns: 200 });
    });
  });
}
