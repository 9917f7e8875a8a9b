import assert from "node:assert/strict";
import { dirname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { detect } from "@anyagent/core";
import { conformance } from "@anyagent/testing";
import { wiring } from "anyagent-adapter-toy/testing";

const bin = fileURLToPath(new URL("../cli/toy", import.meta.url));

for (const { name, run } of conformance(wiring, { bin })) test(name, run);

test("detect() finds it", async () => {
  const found = await detect({ env: { PATH: dirname(bin) } });
  assert.deepEqual(
    found.map(({ id, path }) => [id, path]),
    [["toy", bin]],
  );
});
