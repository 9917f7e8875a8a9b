// A program that uses the library: it runs the real CLI with the id and options that it is given.
import { create } from "anyagent";

const [id, options] = process.argv.slice(2);
await create(id, JSON.parse(options)).run("Serve.");
