// A shop assistant that answers each line of stdin, on an API key or on a coding agent.
//   node main.ts PROVIDER [MODEL]        such as: openai gpt-4o-mini, or: claude-code
import { createInterface } from "node:readline";
import { Agent, Runner, retry } from "anyagent/runner";
import { tool } from "anyagent/tools";
import { z } from "zod";

const [provider = "claude-code", model] = process.argv.slice(2);
const shelves = new Map([
  ["kettle", 3],
  ["teapot", 0],
]);

const stock = tool({
  description: "How many of an item are in stock",
  input: z.object({ item: z.string().describe("Singular, in lower case") }),
  execute: ({ item }) => (shelves.has(item) ? `${shelves.get(item)} in stock` : "Not sold here"),
});
const agent = new Agent({
  name: "Shop",
  instructions: "You work in a kitchen shop. Check the stock, and answer in one sentence.",
  provider,
  model,
  tools: { stock },
  middleware: [retry()],
});

const runner = new Runner();
runner.on("tool-start", ({ name, input }) => console.error(`[${name} ${JSON.stringify(input)}]`));

for await (const message of createInterface({ input: process.stdin })) {
  if (message.trim()) console.log((await runner.run(agent, { message })).content);
}
