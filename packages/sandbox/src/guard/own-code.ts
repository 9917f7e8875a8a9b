import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fieldsOf, parseJson } from "@anyagent/core/adapter";
import { ancestorsOf } from "@anyagent/core/internal";
import { real, textAt } from "../paths.js";

const packageIn = (file: string) =>
  ancestorsOf(file).find((folder) => existsSync(join(folder, "package.json")));

/** Each place where Node would look for a package, up to the one that has it. */
function placesOf(name: string, from: string): string[] {
  const all = ancestorsOf(from)
    .filter((folder) => !folder.endsWith("/node_modules"))
    .map((folder) => join(folder, "node_modules", name));
  return all.slice(0, all.findIndex((path) => existsSync(path)) + 1);
}

/**
 * A program that runs outside the sandbox, with the packages that it loads. Where it is installed in
 * the project, the rest of `node_modules` stays writable.
 */
export function codeOf(program: string): string[] {
  const start = real(program);
  if (!start.includes("/node_modules/")) return [start];
  const paths = new Set<string>();
  const seen = new Set<string>();
  function add(folder: string): void {
    if (seen.size === seen.add(folder).size) return;
    paths.add(folder);
    const manifest = fieldsOf(parseJson(textAt(join(folder, "package.json"))));
    const lists = [manifest.dependencies, manifest.peerDependencies, manifest.optionalDependencies];
    for (const name of lists.flatMap((list) => Object.keys(fieldsOf(list)))) {
      const places = placesOf(name, folder);
      for (const place of places) paths.add(place);
      for (const place of places.slice(-1)) add(real(place));
    }
  }
  const own = packageIn(start) ?? start;
  add(own);
  // The rest of AnyAgent tells the sandbox its rules.
  const scope = dirname(own);
  if (scope.endsWith("/@anyagent")) paths.add(scope).add(join(dirname(scope), "anyagent"));
  return [...paths];
}
