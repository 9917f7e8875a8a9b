import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tool } from "ai";
import { onTestFinished } from "vitest";
import { z } from "zod";

// The tests read the warnings from each result.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** A synthetic PNG of one pixel. */
export const pixel =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export function folder() {
  const path = mkdtempSync(join(tmpdir(), "ai-sdk-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** A tool of the caller's, whose calls show in `cities`. */
export function forecaster() {
  const cities = [];
  const weather = tool({
    description: "The weather in a city",
    inputSchema: z.object({ city: z.string() }),
    execute: ({ city }) => ({ sky: `sleet-${cities.push(city)}` }),
  });
  return { cities, tools: { weather } };
}

export const askWeather = (city) => ({
  tool: { server: "aisdk", name: "weather", input: { city } },
});
