// Importing this package gives every agent the `sandbox` option.
import { existsSync } from "node:fs";
import { registerSandbox } from "@anyagent/core/internal";
import { historyStore } from "./private-home.js";
import { Sandbox } from "./sandbox.js";
import { findSystem } from "./system.js";

registerSandbox({
  confine: (order) => new Sandbox(order),
  keepsHistory: (order) => existsSync(historyStore(order)),
});

/** Throws what a sandboxed run would on this machine, with the command that fixes it. */
export function checkSandbox(): void {
  findSystem([]);
}
