import type { Intent } from "../ir/intents";
import type { Edits } from "./dialect";
import { replace } from "./layout";

/** From the end of a key to a `false` that is all of its value, in code, SQL, JSON, a command or a properties file. */
const FALSE_AFTER_KEY =
  /^(["']?\s*(?:,\s*(?:value\s*=)?|->|[=:\s])\s*["']?)(false)(?=["']?(?:\s*[,;)}\]]|[ \t]*(?:$|[#\\])|\s+--|(?<!["'])\s+\S*[./$]))/im;

export function renameKey(text: string, { key, to }: Intent & { kind: "rename-key" }): Edits {
  const written = text.slice(key.start, key.end);
  // Code that reads the setting back under its old name would no longer find it.
  const reads = Array.from(text.matchAll(/\bget\w*\(\s*["']([\w.-]+)/g), ([, name]) => name);
  return reads.includes(written) ? undefined : [replace(key, to)];
}

export function switchOn(text: string, { key }: Intent & { kind: "switch-on" }): Edits {
  const found = FALSE_AFTER_KEY.exec(text.slice(key.end));
  const [, between = "", value = ""] = found?.index === 0 ? found : [];
  const start = key.end + between.length;
  return value ? [replace({ start, end: start + value.length }, value === "False" ? "True" : "true")] : undefined;
}
