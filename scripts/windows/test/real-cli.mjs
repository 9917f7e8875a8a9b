import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { openTestBed } from "@anyagent/testing";
import { living, notePid } from "./fake-cli.mjs";

export const realCli = (wiring) =>
  join(import.meta.dirname, "../../agents/node_modules", wiring.pinned.bin);

/** The wiring, with more in one of its JSON settings files. */
export const withSettings = (wiring, name, added) => ({
  ...wiring,
  setup(server) {
    const { env, files } = wiring.setup(server);
    const settings = JSON.stringify({ ...JSON.parse(files[name]), ...added });
    return { env, files: { ...files, [name]: settings } };
  },
});

/** Scripts for the model to run, since a line with `node` reads the same in every shell. */
const scripts = {
  "make.cjs": 'require("fs").writeFileSync(process.argv[2], ""); console.log("made" + 6 * 7);',
  "stay.cjs": `${notePid} setInterval(() => {}, 1000);`,
  "leave.cjs": `const options = { detached: true, stdio: "ignore" };
    const { pid } = require("child_process").spawn(process.execPath, ["stay.cjs"], options);
    setInterval(() => require("fs").existsSync("pid-" + pid) && process.exit(), 50);`,
};

/** The real CLI on a scripted model, in a repository, for the length of the test. */
export async function testBed(t, wiring, steps, options = {}) {
  const bed = await openTestBed(wiring, steps, { bin: realCli(wiring), ...options });
  t.after(() => {
    for (const pid of living(bed.cwd)) process.kill(pid);
    return bed.close();
  });
  bed.add({ ...scripts, ".git/HEAD": "ref: refs/heads/main\n" });
  for (const name of ["objects", "refs"]) mkdirSync(join(bed.cwd, ".git", name));
  return { ...bed, told: () => bed.model.requests.at(-1)?.text ?? "" };
}
