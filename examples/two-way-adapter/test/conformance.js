import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { conformance } from "@anyagent/testing";
import { wiring } from "anyagent-adapter-duet/testing";

const bin = fileURLToPath(new URL("../cli/duet", import.meta.url));

for (const { name, run } of conformance(wiring, { bin })) test(name, run);
