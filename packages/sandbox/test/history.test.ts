import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shellBed } from "./bed.js";
import stored from "./stored-sessions.json" with { type: "json" };

const hashOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 24);

const withAccounts = () =>
  shellBed(({ env, home }) => {
    const folder = env.ACME_HOME ?? join(home, ".acme");
    return {
      variables: ["ACME_HOME"],
      folders: [folder],
      sharedHistory: [join(folder, "sessions/")],
    };
  });

const sessions = `\${ACME_HOME:-$HOME/.acme}/sessions`;

test.each(["31a0683", "2"])(
  "sessions that were stored in layout %s open, and go on",
  async (layout) => {
    const { add, at, cwd, sh } = withAccounts();
    const [[name, text]] = Object.entries(stored[layout]);
    const path = name
      .replace("PROJECT", hashOf(cwd))
      .replace("ACCOUNT", hashOf(at("~/.acme/sessions")));
    add({ [`~/.local/state/anyagent/sandbox/${path}`]: text });
    await sh(`echo more >> ${sessions}/old.txt`);
    expect(await sh(`cat ${sessions}/*`)).toBe(`${text}more`);
  },
);

test("a whole path that a CLI saved in layout 31a0683 leads to the account's own copy", async () => {
  const { add, at, cwd, sh } = withAccounts();
  const saved = `~/.local/state/anyagent/sandbox/process/${hashOf(cwd)}/sessions/old.txt`;
  add({ [saved]: "old\n" });
  await sh(`echo more >> ${at(saved)}`);
  expect(await sh(`cat ${sessions}/old.txt`)).toBe("old\nmore");
  expect(await sh(`cat ${at(saved)}`, { env: { ACME_HOME: at("~/second") } })).toBe("old");
});

test("each account and each project has its own", async () => {
  const { add, at, sh } = withAccounts();
  add({ "~/other/a": "" });
  const places = [{}, { env: { ACME_HOME: at("~/second") } }, { cwd: at("~/other") }];
  for (const [index, place] of places.entries()) await sh(`touch ${sessions}/${index}`, place);
  for (const [index, place] of places.entries())
    expect(await sh(`ls ${sessions}`, place)).toBe(`${index}`);
});
