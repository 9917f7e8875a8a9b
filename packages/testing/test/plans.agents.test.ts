import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { openTestBed } from "@anyagent/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { realCli, wiringsWith } from "../../../test/real-cli.js";

const wirings = await wiringsWith("a stand-in subscription", ({ wiring }) => wiring.subscription);

/** A CLI that is signed in to a plan, on a desktop whose browser only leaves a mark. */
async function onDesktop(wiring, subscription) {
  const bin = realCli(wiring);
  const bed = await openTestBed(wiring, [{ say: "Done" }], { bin }, { subscription });
  onTestFinished(() => bed.close());
  const desktop = bed.folder("desktop");
  const [browser, mark] = [join(desktop, "xdg-open"), join(desktop, "opened")];
  writeFileSync(browser, `#!/bin/sh\ntouch '${mark}'\n`, { mode: 0o755 });
  const PATH = [desktop, bed.options.env.PATH ?? process.env.PATH].join(delimiter);
  const env = { PATH, BROWSER: browser, WAYLAND_DISPLAY: join(desktop, "display") };

  async function failure(more = {}) {
    const options = {
      env: { ...env, ...more },
      retryTimeoutMs: 2000,
      signal: AbortSignal.timeout(60_000),
    };
    const error = await bed.agent.run("Go", options).then(expect.unreachable, (thrown) => thrown);
    expect(existsSync(mark), "A browser was opened.").toBe(false);
    return error;
  }
  return { ...bed, plan: bed.model.subscription, failure };
}

describe.each(wirings)("$id on a plan", ({ wiring }) => {
  const { provider } = wiring.subscription;

  test.each([
    ["has expired", -1000],
    ["looks fresh", undefined],
  ])("a revoked sign-in that %s is reason auth, with no login", async (_name, expiresInMs) => {
    const { plan, failure } = await onDesktop(wiring, { expiresInMs });
    plan.signOut();
    const error = await failure();
    expect(error, error.message).toMatchObject({ reason: "auth", changedNothing: true });
  });

  test("a limit is reason rate-limit with its end, even when the credits are spent too", async () => {
    const { plan, failure } = await onDesktop(wiring, { usedPercent: 100, credits: "spent" });
    const error = await failure();
    expect(error.reason, error.message).toBe("rate-limit");
    expect(Math.abs(error.retryAt - plan.resetsAt)).toBeLessThan(90_000);
  });

  if (wiring.adapter().capabilities.usageStatus) {
    test.each([
      ["left", "near-limit"],
      ["spent", "exhausted"],
    ])("a full window with credits %s is %s", async (credits, state) => {
      const { agent } = await onDesktop(wiring, { usedPercent: 100, credits });
      expect((await agent.usageStatus()).state).toBe(state);
    });
  }

  test("a provider that cannot be reached is reason unavailable, and not a lost sign-in", async () => {
    const { model, failure } = await onDesktop(wiring, {});
    await model.stop();
    const error = await failure({ HTTPS_PROXY: model.url, https_proxy: model.url });
    expect(error.reason, error.message).toBe("unavailable");
  });

  if (provider === "google") {
    test("a sign-in that Google serves no plan for is not called good, and the advice is a key", async () => {
      const { agent, failure } = await onDesktop(wiring, { isIneligible: true });
      expect((await agent.authStatus()).state).toBe("unknown");
      const { reason, advice } = await failure();
      expect(reason).toBe("auth");
      expect(advice).toContain("GEMINI_API_KEY");
    });
  }
});
