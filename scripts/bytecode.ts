// Checks some code with the built bundle, and saves the bytecode of every function that this has compiled.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { bytecodePath, loadBundle } from "../server/src/cli/bundle";

const dist = resolve("dist");
const { main, script } = loadBundle(dist);
// V8 takes bytecode only under the flags that it was saved under, so none are set.
await main.run(["check", "examples", "--isolated", "--output-format", "full"], () => undefined);
writeFileSync(bytecodePath(dist), script.createCachedData());
process.exitCode = 0;
