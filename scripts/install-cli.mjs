// install-cli.mjs ID [VERSION]   puts one release of a CLI into the tests' cache, and prints its path
import { cliCache, importBuilt, wirings } from "./workspace.mjs";

const [id, version] = process.argv.slice(2);
const wiring = (await wirings()).get(id);
if (!wiring) throw new Error(`No adapter has the id "${id}".`);
const { installCli } = await importBuilt("testing/dist/index.js");
console.log(await installCli(wiring, { cache: cliCache, version }));
