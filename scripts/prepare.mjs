// npm runs this when it installs from a checkout or a git URL. A global install has no devDependencies at that point.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --global=false --prefix=. --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio: ["ignore", 2, 2],
  });
}
execSync("npm run --silent --global=false --prefix=. build", { stdio: ["ignore", 2, 2] });
