// Installs and builds the workspace, then runs a command with its tools and its pinned Node.
// So `npm test` and the like work on a machine that has only Node 20 and npm.
import { pnpm } from "./workspace.mjs";

pnpm(["run", "build"]);
pnpm(["exec", ...process.argv.slice(2)]);
