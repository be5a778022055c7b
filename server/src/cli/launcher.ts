#!/usr/bin/env node
// Built for Nodes far older than the rest, so that they get as far as the message.
import nodeModule from "node:module";
import { engines } from "../../../package.json";
import { EXIT } from "./exit-status";
import type * as Main from "./main";

const needed = engines.node.replace(">=", "");
const found = process.versions.node;

/** Orders versions by their first two parts. */
function rankOf(version: string): number {
  const parts = version.split(".");
  return Number(parts[0]) * 1000 + Number(parts[1]);
}

function bundleFor(args: readonly string[]): string {
  if (args.some((arg) => /^(profile$|--event-log)/.test(arg))) return "./main-with-logs.js";
  return args[0] === "check" && !args.includes("--no-cache") ? "./warm-start.js" : "./main.js";
}

if (rankOf(found) < rankOf(needed)) {
  process.stderr.write(
    `error: sparkvet needs Node.js ${needed} or later, but this is ${found} (${process.execPath})\n`,
  );
  process.exitCode = EXIT.trouble;
} else {
  const args = process.argv.slice(2);
  void (nodeModule.createRequire(__filename)(bundleFor(args)) as typeof Main).run(args);
}
