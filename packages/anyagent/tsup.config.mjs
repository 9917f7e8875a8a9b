import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import shared from "../../tsup.config.ts";

/** Gives each adapter that this package depends on its `anyagent/<id>` subpath. */
function writeSubpaths() {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  mkdirSync("dist/agents", { recursive: true });
  for (const name of Object.keys(dependencies)) {
    const id = /^@anyagent\/adapter-(.+)$/.exec(name)?.[1];
    if (!id) continue;
    for (const ending of ["js", "d.ts"])
      writeFileSync(`dist/agents/${id}.${ending}`, `export * from "${name}";\n`);
  }
}

// The two builds run at once, so neither may clean.
rmSync("dist", { recursive: true, force: true });
const common = { ...shared, clean: false, splitting: false };
const { cli, ...library } = shared.entry;

// Only the command holds other libraries, and so their licences.
export default [
  { ...common, entry: { cli } },
  { ...common, entry: library, banner: undefined, onSuccess: async () => writeSubpaths() },
];
