import { appendFileSync, existsSync } from "node:fs";
import { orUndefined } from "@anyagent/core/internal";
import { isInAny, real } from "../paths.js";
import type { Policy } from "../policy.js";

const mostWarnings = 50;

/** Places that are the sandbox's own, so that a write there is neither blocked nor wanted later. */
const throwAway = ["/dev", "/proc", "/sys", "/tmp", "/private/tmp"];

/** Where bubblewrap builds a sandbox inside this one, as some CLIs have it do. */
const innerRoot = /^\/((new|old)root(\/|$)|$)/;

/** Tells the host, once each, of what was blocked and of the option that would allow it. */
export function reporterFor(policy: Policy) {
  const told = new Set<string>();
  function warn(message: string): void {
    if (!message || told.has(message) || told.size >= mostWarnings) return;
    told.add(message);
    orUndefined(() => appendFileSync(policy.warnings, `${message}\n`));
  }
  warn(policy.warning);
  return {
    warn,
    host(host: string, port: number | undefined): void {
      if (policy.network.unneeded.some((each) => `.${host}`.endsWith(`.${each}`))) return;
      const address = JSON.stringify(port === 80 || port === 443 ? host : `${host}:${port}`);
      warn(
        `The sandbox blocked a connection to ${address}. To allow it, add that to sandbox.network.`,
      );
    },
    violation(line = ""): void {
      const [, action = "", path] = /\bdeny(?:\(\d+\))? (\S+) (\/.*)/s.exec(line) ?? [];
      // `mkdir -p` tries each folder on its way.
      if (!path || innerRoot.test(path) || (action.startsWith("mkdir") && existsSync(path))) return;
      if (isInAny(real(path), policy.settings)) return;
      const name = JSON.stringify(path);
      if (action.startsWith("file-read")) {
        warn(`The sandbox hid ${name}. To allow it, add that to sandbox.read.`);
      } else if (isInAny(path, policy.protected)) {
        warn(
          `The sandbox blocked a write to ${name}, which would later run outside it. No option allows that.`,
        );
      } else if (
        !isInAny(real(path), policy.writable) &&
        (!isInAny(path, throwAway) || isInAny(path, policy.readable))
      ) {
        warn(
          `The sandbox blocked a write to ${name}. To allow it, add its folder to sandbox.write.`,
        );
      }
    },
  };
}

export type Reporter = ReturnType<typeof reporterFor>;
