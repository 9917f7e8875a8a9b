import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { settingsFormatOf } from "@anyagent/core/adapter";
import { describe, expect, test } from "vitest";
import { testBed, wiringsWith } from "../../../test/real-cli.js";
import { savedForms } from "../../../test/saved-forms.js";
import { moveIn } from "../src/conformance/lived-in-homes.js";

const guardedHome = (wiring, places = { home: "/home", cwd: "/project" }) =>
  wiring.conformance
    .livedInHomes?.(places)
    .find(({ guard, files = {} }) => guard === "deny" && Object.keys(files).some(settingsFormatOf));

const inJson = (change) => (text, path) =>
  settingsFormatOf(path) === "jsonc" ? change(text) : text;

const forms = [
  ...savedForms,
  ["JSON with a comment", inJson((text) => `// Mine.\n${text}`)],
  ["JSON with a trailing comma", inJson((text) => text.replace(/\s*\}\s*$/, ",}"))],
  ["a broken text", (text) => `{ "a": b ]\n${text}`],
];

const wirings = await wiringsWith("a guard in its settings", ({ wiring }) => guardedHome(wiring));

describe.each(wirings)("$id", ({ wiring }) => {
  test.each(forms)("keeps a guard that is saved as %s, or names its file", async (form, save) => {
    const steps = [{ shell: "touch guarded" }, { say: "Done." }];
    const { agent, model, cwd, read } = await testBed(wiring, steps);
    const home = guardedHome(wiring, { home: model.home, cwd });
    moveIn(model.home, home);
    const paths = Object.keys(home.files)
      .filter(settingsFormatOf)
      .map((name) => join(model.home, name));
    for (const path of paths) writeFileSync(path, save(readFileSync(path, "utf8"), path));

    const outcome = await agent.run("Go.", { env: home.env }).then(
      ({ text }) => text,
      ({ message }) => (paths.some((path) => message.includes(path)) ? "Named." : message),
    );
    expect(read("guarded")).toBeUndefined();
    expect(form === "CRLF" ? ["Done."] : ["Done.", "Named."]).toContain(outcome);
    expect(model.requests.length > 0).toBe(outcome === "Done.");
  });
});
