import { build } from "esbuild";
import { bodies, modules, redirect } from "../../tsup.config.ts";

/** The engine has state, such as the processes that it must end. So these entry points share its one copy. */
const fromBody = {
  name: "from-body",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]src[\\/](adapter|internal)\.ts$/ }, async ({ path }) => {
      const { metafile } = await build({
        entryPoints: [path],
        format: "esm",
        metafile: true,
        write: false,
      });
      const [{ exports }] = Object.values(metafile.outputs);
      const contents = `
        import { load } from "./body.js";
        import { loadNow as now } from "./system/load-library.js";
        export const { ${exports} } = now(load);`;
      return { contents };
    });
  },
};

// Each file that a program imports costs it up to a millisecond, so no entry point shares a chunk.
export default [
  {
    ...modules,
    splitting: false,
    banner: undefined,
    esbuildPlugins: [fromBody, ...modules.esbuildPlugins],
  },
  {
    ...bodies,
    esbuildPlugins: [
      redirect(/^diff$/, "./diff.cjs"),
      redirect(/^@exodus\/bytes\//, "./decode.cjs"),
      ...bodies.esbuildPlugins,
    ],
  },
  { ...bodies, entry: { diff: "node_modules/diff/libesm/index.js" } },
  // The library's build for Node needs Node 20. Its portable one does not.
  {
    ...bodies,
    entry: { decode: "node_modules/@exodus/bytes/encoding-lite.js" },
    platform: "neutral",
  },
];
