// ../../tsup.config.ts
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

var {
  name,
  version,
  exports,
  bin = {},
  devDependencies = {},
} = JSON.parse(readFileSync("package.json", "utf8"));
function entriesOf(ending) {
  const built = JSON.stringify([exports, bin]).matchAll(/\.\/dist\/([\w/-]+)\.(c?js)"/g);
  const files = [...built].filter((match) => match[2] === ending).map(([, file]) => file);
  return Object.fromEntries(files.map((file) => [file, `src/${file}.ts`]));
}
var licenceFiles = {
  "@exodus/bytes": "LICENSE",
  diff: "LICENSE",
  json5: "LICENSE.md",
  leven: "license",
  marked: "LICENSE",
  "partial-json": "LICENSE",
  "strip-json-comments": "license",
};
var licences = Object.entries(licenceFiles)
  .filter(([library]) => library in devDependencies)
  .map(
    ([library, file]) => `${library}: ${readFileSync(`node_modules/${library}/${file}`, "utf8")}`,
  );
var rawImports = {
  name: "raw-imports",
  setup(build) {
    build.onResolve({ filter: /\?raw$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, path.slice(0, -"?raw".length)),
      suffix: "?raw",
    }));
    build.onLoad({ filter: /\.js$/ }, ({ path, suffix }) =>
      suffix === "?raw" ? { contents: readFileSync(path), loader: "text" } : void 0,
    );
  },
};
var redirect = (filter, path) => ({
  name: "redirect",
  setup(build) {
    build.onResolve({ filter }, ({ kind }) =>
      kind === "entry-point" ? void 0 : { path, external: true },
    );
  },
});
function writeLoader(modules2) {
  const lines = Object.entries(modules2).map(
    ([name2, module]) => `exports.${name2} = () => require("${module}").load();
`,
  );
  writeFileSync(
    "dist/load.cjs",
    `"use strict";
${lines.join("")}`,
  );
}
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const file of Object.keys(entriesOf("cjs")))
  writeFileSync(
    `dist/${file}.d.cts`,
    `export * from "./${file}.js";
`,
  );
if (existsSync("src/body.ts")) writeLoader({ load: "./body.cjs" });
var banner =
  licences.length > 0
    ? {
        js: `/*!
This file includes:

${licences.join("\n")}*/`,
      }
    : void 0;
var common = {
  target: "node18",
  // Also merges the imports of one module, each of which Node would resolve again.
  treeshake: true,
  removeNodeProtocol: false,
  banner,
};
var modules = {
  ...common,
  entry: entriesOf("js"),
  format: "esm",
  define: { "import.meta.release": JSON.stringify(`${name}@${version}`) },
  esbuildPlugins: [rawImports, redirect(/^\.\/body\.js$/, "./load.cjs")],
  // An adapter's entry points import each other, in place of sharing a chunk.
  ...(name.includes("/adapter-") && {
    splitting: false,
    external: Object.keys(entriesOf("js")).map((file) => `./${file}.js`),
  }),
};
var plainRequire = {
  name: "plain-require",
  renderChunk: (code) => ({ code: code.replaceAll('__require("', 'require("') }),
};
var bodies = {
  ...common,
  entry: entriesOf("cjs"),
  format: "cjs",
  splitting: false,
  define: { "import.meta.url": "__filename" },
  esbuildPlugins: [rawImports],
  plugins: [plainRequire],
};
var tsup_config_default = [modules, bodies].filter(({ entry }) => Object.keys(entry).length > 0);

export { bodies, modules, redirect, tsup_config_default as default, writeLoader };
//# sourceMappingURL=data:application/json;base64,ewogICJ2ZXJzaW9uIjogMywKICAic291cmNlcyI6IFsiLi4vLi4vdHN1cC5jb25maWcudHMiXSwKICAic291cmNlc0NvbnRlbnQiOiBbImNvbnN0IF9faW5qZWN0ZWRfZmlsZW5hbWVfXyA9IFwiL3dvcmsvbWFpbi90c3VwLmNvbmZpZy50c1wiO2NvbnN0IF9faW5qZWN0ZWRfZGlybmFtZV9fID0gXCIvd29yay9tYWluXCI7Y29uc3QgX19pbmplY3RlZF9pbXBvcnRfbWV0YV91cmxfXyA9IFwiZmlsZTovLy93b3JrL21haW4vdHN1cC5jb25maWcudHNcIjtpbXBvcnQgeyBleGlzdHNTeW5jLCBta2RpclN5bmMsIHJlYWRGaWxlU3luYywgcm1TeW5jLCB3cml0ZUZpbGVTeW5jIH0gZnJvbSBcIm5vZGU6ZnNcIjtcbmltcG9ydCB7IGpvaW4gfSBmcm9tIFwibm9kZTpwYXRoXCI7XG5cbi8vIFJ1bnMgaW4gZWFjaCBwYWNrYWdlJ3MgZm9sZGVyLiBBIHBhY2thZ2UncyBlbnRyeSBwb2ludHMgYXJlIHdoYXRldmVyIGl0cyBtYW5pZmVzdCBleHBvc2VzLlxuY29uc3Qge1xuICBuYW1lLFxuICB2ZXJzaW9uLFxuICBleHBvcnRzLFxuICBiaW4gPSB7fSxcbiAgZGV2RGVwZW5kZW5jaWVzID0ge30sXG59ID0gSlNPTi5wYXJzZShyZWFkRmlsZVN5bmMoXCJwYWNrYWdlLmpzb25cIiwgXCJ1dGY4XCIpKTtcblxuZnVuY3Rpb24gZW50cmllc09mKGVuZGluZzogXCJqc1wiIHwgXCJjanNcIikge1xuICBjb25zdCBidWlsdCA9IEpTT04uc3RyaW5naWZ5KFtleHBvcnRzLCBiaW5dKS5tYXRjaEFsbCgvXFwuXFwvZGlzdFxcLyhbXFx3Ly1dKylcXC4oYz9qcylcIi9nKTtcbiAgY29uc3QgZmlsZXMgPSBbLi4uYnVpbHRdLmZpbHRlcigobWF0Y2gpID0+IG1hdGNoWzJdID09PSBlbmRpbmcpLm1hcCgoWywgZmlsZV0pID0+IGZpbGUpO1xuICByZXR1cm4gT2JqZWN0LmZyb21FbnRyaWVzKGZpbGVzLm1hcCgoZmlsZSkgPT4gW2ZpbGUsIGBzcmMvJHtmaWxlfS50c2BdKSk7XG59XG5cbi8vIEltcG9ydCB0aW1lIGdyb3dzIHdpdGggdGhlIG51bWJlciBvZiBmaWxlcy4gU28gYSBzbWFsbCBsaWJyYXJ5IGlzIGEgZGV2IGRlcGVuZGVuY3ksIGFuZCBpcyBidW5kbGVkLlxuY29uc3QgbGljZW5jZUZpbGVzID0ge1xuICBcIkBleG9kdXMvYnl0ZXNcIjogXCJMSUNFTlNFXCIsXG4gIGRpZmY6IFwiTElDRU5TRVwiLFxuICBqc29uNTogXCJMSUNFTlNFLm1kXCIsXG4gIGxldmVuOiBcImxpY2Vuc2VcIixcbiAgbWFya2VkOiBcIkxJQ0VOU0VcIixcbiAgXCJwYXJ0aWFsLWpzb25cIjogXCJMSUNFTlNFXCIsXG4gIFwic3RyaXAtanNvbi1jb21tZW50c1wiOiBcImxpY2Vuc2VcIixcbn07XG5jb25zdCBsaWNlbmNlcyA9IE9iamVjdC5lbnRyaWVzKGxpY2VuY2VGaWxlcylcbiAgLmZpbHRlcigoW2xpYnJhcnldKSA9PiBsaWJyYXJ5IGluIGRldkRlcGVuZGVuY2llcylcbiAgLm1hcChcbiAgICAoW2xpYnJhcnksIGZpbGVdKSA9PiBgJHtsaWJyYXJ5fTogJHtyZWFkRmlsZVN5bmMoYG5vZGVfbW9kdWxlcy8ke2xpYnJhcnl9LyR7ZmlsZX1gLCBcInV0ZjhcIil9YCxcbiAgKTtcblxuLy8gYGltcG9ydCB0ZXh0IGZyb20gXCIuL2ZpbGUuanM/cmF3XCJgLCBhcyBpbiBWaXRlLCB3aGljaCBydW5zIHRoZSB0ZXN0cy5cbmNvbnN0IHJhd0ltcG9ydHMgPSB7XG4gIG5hbWU6IFwicmF3LWltcG9ydHNcIixcbiAgc2V0dXAoYnVpbGQpIHtcbiAgICBidWlsZC5vblJlc29sdmUoeyBmaWx0ZXI6IC9cXD9yYXckLyB9LCAoeyByZXNvbHZlRGlyLCBwYXRoIH0pID0+ICh7XG4gICAgICBwYXRoOiBqb2luKHJlc29sdmVEaXIsIHBhdGguc2xpY2UoMCwgLVwiP3Jhd1wiLmxlbmd0aCkpLFxuICAgICAgc3VmZml4OiBcIj9yYXdcIixcbiAgICB9KSk7XG4gICAgYnVpbGQub25Mb2FkKHsgZmlsdGVyOiAvXFwuanMkLyB9LCAoeyBwYXRoLCBzdWZmaXggfSkgPT5cbiAgICAgIHN1ZmZpeCA9PT0gXCI/cmF3XCIgPyB7IGNvbnRlbnRzOiByZWFkRmlsZVN5bmMocGF0aCksIGxvYWRlcjogXCJ0ZXh0XCIgfSA6IHVuZGVmaW5lZCxcbiAgICApO1xuICB9LFxufTtcblxuLyoqIExlYXZlcyB3aGF0IHRoZSBmaWx0ZXIgbWF0Y2hlcyB0byBhbm90aGVyIGZpbGUgb2YgdGhlIGJ1aWxkLiAqL1xuZXhwb3J0IGNvbnN0IHJlZGlyZWN0ID0gKGZpbHRlcjogUmVnRXhwLCBwYXRoOiBzdHJpbmcpID0+ICh7XG4gIG5hbWU6IFwicmVkaXJlY3RcIixcbiAgc2V0dXAoYnVpbGQpIHtcbiAgICBidWlsZC5vblJlc29sdmUoeyBmaWx0ZXIgfSwgKHsga2luZCB9KSA9PlxuICAgICAga2luZCA9PT0gXCJlbnRyeS1wb2ludFwiID8gdW5kZWZpbmVkIDogeyBwYXRoLCBleHRlcm5hbDogdHJ1ZSB9LFxuICAgICk7XG4gIH0sXG59KTtcblxuLyoqXG4gKiBXcml0ZXMgYGxvYWQuY2pzYCwgd2l0aCBhIGZ1bmN0aW9uIGZvciBlYWNoIG5hbWUgdGhhdCBjYWxscyB0aGUgYGxvYWRgIG9mIGl0cyBtb2R1bGUuIGByZXF1aXJlYCBpc1xuICogdGhlIG9uZSB3YXkgdG8gbG9hZCBsYXRlIHRoYXQgaXMgc3luY2hyb25vdXMgb24gZXZlcnkgTm9kZSwgYW5kIHRoYXQgYnVuZGxlcnMgZm9sbG93LlxuICovXG5leHBvcnQgZnVuY3Rpb24gd3JpdGVMb2FkZXIobW9kdWxlczogUmVjb3JkPHN0cmluZywgc3RyaW5nPik6IHZvaWQge1xuICBjb25zdCBsaW5lcyA9IE9iamVjdC5lbnRyaWVzKG1vZHVsZXMpLm1hcChcbiAgICAoW25hbWUsIG1vZHVsZV0pID0+IGBleHBvcnRzLiR7bmFtZX0gPSAoKSA9PiByZXF1aXJlKFwiJHttb2R1bGV9XCIpLmxvYWQoKTtcXG5gLFxuICApO1xuICB3cml0ZUZpbGVTeW5jKFwiZGlzdC9sb2FkLmNqc1wiLCBgXCJ1c2Ugc3RyaWN0XCI7XFxuJHtsaW5lcy5qb2luKFwiXCIpfWApO1xufVxuXG4vLyBBIHBhY2thZ2UncyBidWlsZHMgcnVuIGF0IG9uY2UsIHNvIG5vbmUgb2YgdGhlbSBtYXkgY2xlYW4uXG5ybVN5bmMoXCJkaXN0XCIsIHsgcmVjdXJzaXZlOiB0cnVlLCBmb3JjZTogdHJ1ZSB9KTtcbm1rZGlyU3luYyhcImRpc3RcIik7XG4vLyBUaGUgY29tcGlsZXIgd3JpdGVzIGRlY2xhcmF0aW9ucyBvbmx5IGZvciBFUyBtb2R1bGVzLlxuZm9yIChjb25zdCBmaWxlIG9mIE9iamVjdC5rZXlzKGVudHJpZXNPZihcImNqc1wiKSkpXG4gIHdyaXRlRmlsZVN5bmMoYGRpc3QvJHtmaWxlfS5kLmN0c2AsIGBleHBvcnQgKiBmcm9tIFwiLi8ke2ZpbGV9LmpzXCI7XFxuYCk7XG5pZiAoZXhpc3RzU3luYyhcInNyYy9ib2R5LnRzXCIpKSB3cml0ZUxvYWRlcih7IGxvYWQ6IFwiLi9ib2R5LmNqc1wiIH0pO1xuXG5jb25zdCBiYW5uZXIgPVxuICBsaWNlbmNlcy5sZW5ndGggPiAwID8geyBqczogYC8qIVxcblRoaXMgZmlsZSBpbmNsdWRlczpcXG5cXG4ke2xpY2VuY2VzLmpvaW4oXCJcXG5cIil9Ki9gIH0gOiB1bmRlZmluZWQ7XG5cbmNvbnN0IGNvbW1vbiA9IHtcbiAgdGFyZ2V0OiBcIm5vZGUxOFwiLFxuICAvLyBBbHNvIG1lcmdlcyB0aGUgaW1wb3J0cyBvZiBvbmUgbW9kdWxlLCBlYWNoIG9mIHdoaWNoIE5vZGUgd291bGQgcmVzb2x2ZSBhZ2Fpbi5cbiAgdHJlZXNoYWtlOiB0cnVlLFxuICByZW1vdmVOb2RlUHJvdG9jb2w6IGZhbHNlLFxuICBiYW5uZXIsXG59O1xuXG4vKiogVGhlIEVTIG1vZHVsZXMuIEluIHRoZW0sIGBzcmMvYm9keS50c2AgaXMgbG9hZGVkIG9uIHRoZSBmaXJzdCBjYWxsIG9mIGl0cyBgbG9hZGAuICovXG5leHBvcnQgY29uc3QgbW9kdWxlcyA9IHtcbiAgLi4uY29tbW9uLFxuICBlbnRyeTogZW50cmllc09mKFwianNcIiksXG4gIGZvcm1hdDogXCJlc21cIixcbiAgZGVmaW5lOiB7IFwiaW1wb3J0Lm1ldGEucmVsZWFzZVwiOiBKU09OLnN0cmluZ2lmeShgJHtuYW1lfUAke3ZlcnNpb259YCkgfSxcbiAgZXNidWlsZFBsdWdpbnM6IFtyYXdJbXBvcnRzLCByZWRpcmVjdCgvXlxcLlxcL2JvZHlcXC5qcyQvLCBcIi4vbG9hZC5janNcIildLFxuICAvLyBBbiBhZGFwdGVyJ3MgZW50cnkgcG9pbnRzIGltcG9ydCBlYWNoIG90aGVyLCBpbiBwbGFjZSBvZiBzaGFyaW5nIGEgY2h1bmsuXG4gIC4uLihuYW1lLmluY2x1ZGVzKFwiL2FkYXB0ZXItXCIpICYmIHtcbiAgICBzcGxpdHRpbmc6IGZhbHNlLFxuICAgIGV4dGVybmFsOiBPYmplY3Qua2V5cyhlbnRyaWVzT2YoXCJqc1wiKSkubWFwKChmaWxlKSA9PiBgLi8ke2ZpbGV9LmpzYCksXG4gIH0pLFxufTtcblxuLyoqIFRyZWUgc2hha2luZyBwYXNzZXMgdGhyb3VnaCBhbiBFUyBtb2R1bGUsIGluIHdoaWNoIGVzYnVpbGQgaGlkZXMgYHJlcXVpcmVgIGZyb20gYSBwcm9ncmFtJ3MgYnVuZGxlci4gKi9cbmNvbnN0IHBsYWluUmVxdWlyZSA9IHtcbiAgbmFtZTogXCJwbGFpbi1yZXF1aXJlXCIsXG4gIHJlbmRlckNodW5rOiAoY29kZTogc3RyaW5nKSA9PiAoeyBjb2RlOiBjb2RlLnJlcGxhY2VBbGwoJ19fcmVxdWlyZShcIicsICdyZXF1aXJlKFwiJykgfSksXG59O1xuXG4vKiogV2hhdCBpcyBsb2FkZWQgbGF0ZSwgYW5kIHdoYXQgdGhhdCBuZWVkcyBvZiBvdGhlciBwYWNrYWdlcy4gKi9cbmV4cG9ydCBjb25zdCBib2RpZXMgPSB7XG4gIC4uLmNvbW1vbixcbiAgZW50cnk6IGVudHJpZXNPZihcImNqc1wiKSxcbiAgZm9ybWF0OiBcImNqc1wiLFxuICBzcGxpdHRpbmc6IGZhbHNlLFxuICBkZWZpbmU6IHsgXCJpbXBvcnQubWV0YS51cmxcIjogXCJfX2ZpbGVuYW1lXCIgfSxcbiAgZXNidWlsZFBsdWdpbnM6IFtyYXdJbXBvcnRzXSxcbiAgcGx1Z2luczogW3BsYWluUmVxdWlyZV0sXG59O1xuXG5leHBvcnQgZGVmYXVsdCBbbW9kdWxlcywgYm9kaWVzXS5maWx0ZXIoKHsgZW50cnkgfSkgPT4gT2JqZWN0LmtleXMoZW50cnkpLmxlbmd0aCA+IDApO1xuIl0sCiAgIm1hcHBpbmdzIjogIjtBQUE0SyxTQUFTLFlBQVksV0FBVyxjQUFjLFFBQVEscUJBQXFCO0FBQ3ZQLFNBQVMsWUFBWTtBQUdyQixJQUFNO0FBQUEsRUFDSjtBQUFBLEVBQ0E7QUFBQSxFQUNBO0FBQUEsRUFDQSxNQUFNLENBQUM7QUFBQSxFQUNQLGtCQUFrQixDQUFDO0FBQ3JCLElBQUksS0FBSyxNQUFNLGFBQWEsZ0JBQWdCLE1BQU0sQ0FBQztBQUVuRCxTQUFTLFVBQVUsUUFBc0I7QUFDdkMsUUFBTSxRQUFRLEtBQUssVUFBVSxDQUFDLFNBQVMsR0FBRyxDQUFDLEVBQUUsU0FBUywrQkFBK0I7QUFDckYsUUFBTSxRQUFRLENBQUMsR0FBRyxLQUFLLEVBQUUsT0FBTyxDQUFDLFVBQVUsTUFBTSxDQUFDLE1BQU0sTUFBTSxFQUFFLElBQUksQ0FBQyxDQUFDLEVBQUUsSUFBSSxNQUFNLElBQUk7QUFDdEYsU0FBTyxPQUFPLFlBQVksTUFBTSxJQUFJLENBQUMsU0FBUyxDQUFDLE1BQU0sT0FBTyxJQUFJLEtBQUssQ0FBQyxDQUFDO0FBQ3pFO0FBR0EsSUFBTSxlQUFlO0FBQUEsRUFDbkIsaUJBQWlCO0FBQUEsRUFDakIsTUFBTTtBQUFBLEVBQ04sT0FBTztBQUFBLEVBQ1AsT0FBTztBQUFBLEVBQ1AsUUFBUTtBQUFBLEVBQ1IsZ0JBQWdCO0FBQUEsRUFDaEIsdUJBQXVCO0FBQ3pCO0FBQ0EsSUFBTSxXQUFXLE9BQU8sUUFBUSxZQUFZLEVBQ3pDLE9BQU8sQ0FBQyxDQUFDLE9BQU8sTUFBTSxXQUFXLGVBQWUsRUFDaEQ7QUFBQSxFQUNDLENBQUMsQ0FBQyxTQUFTLElBQUksTUFBTSxHQUFHLE9BQU8sS0FBSyxhQUFhLGdCQUFnQixPQUFPLElBQUksSUFBSSxJQUFJLE1BQU0sQ0FBQztBQUM3RjtBQUdGLElBQU0sYUFBYTtBQUFBLEVBQ2pCLE1BQU07QUFBQSxFQUNOLE1BQU0sT0FBTztBQUNYLFVBQU0sVUFBVSxFQUFFLFFBQVEsU0FBUyxHQUFHLENBQUMsRUFBRSxZQUFZLEtBQUssT0FBTztBQUFBLE1BQy9ELE1BQU0sS0FBSyxZQUFZLEtBQUssTUFBTSxHQUFHLENBQUMsT0FBTyxNQUFNLENBQUM7QUFBQSxNQUNwRCxRQUFRO0FBQUEsSUFDVixFQUFFO0FBQ0YsVUFBTTtBQUFBLE1BQU8sRUFBRSxRQUFRLFFBQVE7QUFBQSxNQUFHLENBQUMsRUFBRSxNQUFNLE9BQU8sTUFDaEQsV0FBVyxTQUFTLEVBQUUsVUFBVSxhQUFhLElBQUksR0FBRyxRQUFRLE9BQU8sSUFBSTtBQUFBLElBQ3pFO0FBQUEsRUFDRjtBQUNGO0FBR08sSUFBTSxXQUFXLENBQUMsUUFBZ0IsVUFBa0I7QUFBQSxFQUN6RCxNQUFNO0FBQUEsRUFDTixNQUFNLE9BQU87QUFDWCxVQUFNO0FBQUEsTUFBVSxFQUFFLE9BQU87QUFBQSxNQUFHLENBQUMsRUFBRSxLQUFLLE1BQ2xDLFNBQVMsZ0JBQWdCLFNBQVksRUFBRSxNQUFNLFVBQVUsS0FBSztBQUFBLElBQzlEO0FBQUEsRUFDRjtBQUNGO0FBTU8sU0FBUyxZQUFZQSxVQUF1QztBQUNqRSxRQUFNLFFBQVEsT0FBTyxRQUFRQSxRQUFPLEVBQUU7QUFBQSxJQUNwQyxDQUFDLENBQUNDLE9BQU0sTUFBTSxNQUFNLFdBQVdBLEtBQUkscUJBQXFCLE1BQU07QUFBQTtBQUFBLEVBQ2hFO0FBQ0EsZ0JBQWMsaUJBQWlCO0FBQUEsRUFBa0IsTUFBTSxLQUFLLEVBQUUsQ0FBQyxFQUFFO0FBQ25FO0FBR0EsT0FBTyxRQUFRLEVBQUUsV0FBVyxNQUFNLE9BQU8sS0FBSyxDQUFDO0FBQy9DLFVBQVUsTUFBTTtBQUVoQixXQUFXLFFBQVEsT0FBTyxLQUFLLFVBQVUsS0FBSyxDQUFDO0FBQzdDLGdCQUFjLFFBQVEsSUFBSSxVQUFVLG9CQUFvQixJQUFJO0FBQUEsQ0FBUztBQUN2RSxJQUFJLFdBQVcsYUFBYSxFQUFHLGFBQVksRUFBRSxNQUFNLGFBQWEsQ0FBQztBQUVqRSxJQUFNLFNBQ0osU0FBUyxTQUFTLElBQUksRUFBRSxJQUFJO0FBQUE7QUFBQTtBQUFBLEVBQStCLFNBQVMsS0FBSyxJQUFJLENBQUMsS0FBSyxJQUFJO0FBRXpGLElBQU0sU0FBUztBQUFBLEVBQ2IsUUFBUTtBQUFBO0FBQUEsRUFFUixXQUFXO0FBQUEsRUFDWCxvQkFBb0I7QUFBQSxFQUNwQjtBQUNGO0FBR08sSUFBTSxVQUFVO0FBQUEsRUFDckIsR0FBRztBQUFBLEVBQ0gsT0FBTyxVQUFVLElBQUk7QUFBQSxFQUNyQixRQUFRO0FBQUEsRUFDUixRQUFRLEVBQUUsdUJBQXVCLEtBQUssVUFBVSxHQUFHLElBQUksSUFBSSxPQUFPLEVBQUUsRUFBRTtBQUFBLEVBQ3RFLGdCQUFnQixDQUFDLFlBQVksU0FBUyxrQkFBa0IsWUFBWSxDQUFDO0FBQUE7QUFBQSxFQUVyRSxHQUFJLEtBQUssU0FBUyxXQUFXLEtBQUs7QUFBQSxJQUNoQyxXQUFXO0FBQUEsSUFDWCxVQUFVLE9BQU8sS0FBSyxVQUFVLElBQUksQ0FBQyxFQUFFLElBQUksQ0FBQyxTQUFTLEtBQUssSUFBSSxLQUFLO0FBQUEsRUFDckU7QUFDRjtBQUdBLElBQU0sZUFBZTtBQUFBLEVBQ25CLE1BQU07QUFBQSxFQUNOLGFBQWEsQ0FBQyxVQUFrQixFQUFFLE1BQU0sS0FBSyxXQUFXLGVBQWUsV0FBVyxFQUFFO0FBQ3RGO0FBR08sSUFBTSxTQUFTO0FBQUEsRUFDcEIsR0FBRztBQUFBLEVBQ0gsT0FBTyxVQUFVLEtBQUs7QUFBQSxFQUN0QixRQUFRO0FBQUEsRUFDUixXQUFXO0FBQUEsRUFDWCxRQUFRLEVBQUUsbUJBQW1CLGFBQWE7QUFBQSxFQUMxQyxnQkFBZ0IsQ0FBQyxVQUFVO0FBQUEsRUFDM0IsU0FBUyxDQUFDLFlBQVk7QUFDeEI7QUFFQSxJQUFPLHNCQUFRLENBQUMsU0FBUyxNQUFNLEVBQUUsT0FBTyxDQUFDLEVBQUUsTUFBTSxNQUFNLE9BQU8sS0FBSyxLQUFLLEVBQUUsU0FBUyxDQUFDOyIsCiAgIm5hbWVzIjogWyJtb2R1bGVzIiwgIm5hbWUiXQp9Cg==
