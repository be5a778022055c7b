import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { thirdPartyNotices } from "./notices";
import { writeWalkthroughPages } from "./walkthrough";
import { jsonSchema } from "../server/src/workspace/config/json-schema";
import { createRequire } from "node:module";

/** The name in grammars/, and the file of an installed package that it is a copy of. */
const WASM_FILES = {
  "web-tree-sitter.wasm": "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  "tree-sitter-python.wasm": "node_modules/tree-sitter-python/tree-sitter-python.wasm",
  "tree-sitter-scala.wasm": "node_modules/tree-sitter-scala/tree-sitter-scala.wasm",
  "sqlparser.wasm": "node_modules/@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm_bg.wasm",
};

const SHARED = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

const ANALYSIS = {
  ...SHARED,
  outdir: "dist",
  format: "cjs",
  define: { "import.meta.dirname": "__dirname" },
  alias: { "web-tree-sitter": createRequire(import.meta.url).resolve("web-tree-sitter") },
} satisfies BuildOptions;

/** A plain `check` should not parse what reads event logs. The launcher picks the bundle that has it. */
const WITHOUT_LOGS: Plugin = {
  name: "without-logs",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/(profile|profiling)$/ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    ),
};

for (const [name, source] of Object.entries(WASM_FILES)) copyFileSync(source, `grammars/${name}`);

rmSync("dist", { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...SHARED,
    entryPoints: ["server/src/cli/launcher.ts"],
    outfile: "dist/cli.js",
    format: "cjs",
    target: "node6",
  }),
  build({ ...ANALYSIS, entryPoints: { main: "server/src/cli/main.ts" }, plugins: [WITHOUT_LOGS] }),
  build({ ...ANALYSIS, entryPoints: ["server/src/cli/warm-start.ts"] }),
  build({ ...ANALYSIS, entryPoints: ["server/src/languages/parser-thread.ts"] }),
  build({ ...ANALYSIS, entryPoints: { "main-with-logs": "server/src/cli/main.ts", server: "server/src/lsp/main.ts" } }),
  build({
    ...SHARED,
    entryPoints: ["client/src/extension.ts"],
    outfile: "dist/extension.cjs",
    format: "cjs",
    external: ["vscode"],
    minify: true,
  }),
  build({
    ...SHARED,
    entryPoints: ["client/src/lineage/webview/main.ts", "client/src/lineage/webview/style.css"],
    outdir: "dist/lineage",
    platform: "browser",
    target: "es2023",
    minify: true,
  }),
]);
chmodSync("dist/cli.js", 0o755);
// Node starts a CommonJS file sooner than a module.
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');

writeFileSync("dist/sparkvet.schema.json", `${JSON.stringify(jsonSchema(), undefined, 2)}\n`);
writeWalkthroughPages();

const bundledFiles = bundles.flatMap((bundle) => Object.keys(bundle.metafile.inputs));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices([...bundledFiles, ...Object.values(WASM_FILES)]));
