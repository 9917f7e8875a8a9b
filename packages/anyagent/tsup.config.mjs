import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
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

export default { ...shared, splitting: false, onSuccess: async () => writeSubpaths() };
