import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("stored/", import.meta.url);

/** The files in `stored/`, for each release. */
export const releases = readdirSync(folder, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const read = (file) =>
      JSON.parse(readFileSync(new URL(`${name}/${file}.json`, folder), "utf8"));
    return { name, history: read("history"), records: read("records"), results: read("results") };
  });
