import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import type * as Main from "./main";

export interface Bundle {
  readonly main: typeof Main;
  readonly script: Script;
}

/** V8's bytecode for the bundle, which the build saves. It serves only the engine and the kind of machine that made it. */
export function bytecodePath(dist: string): string {
  return join(dist, `main-${process.versions.v8}-${process.platform}-${process.arch}.bytecode`);
}

/** Loads dist/main.js as `require` would, but from its bytecode: compiling it takes as long as Node takes to start. */
export function loadBundle(dist: string): Bundle {
  const filename = join(dist, "main.js");
  const cachedData = existsSync(bytecodePath(dist)) ? readFileSync(bytecodePath(dist)) : undefined;
  const source = `(function (module, require, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as (...context: unknown[]) => void)(module, createRequire(filename), dist);
  return { main: module.exports as typeof Main, script };
}
