import { Document } from "./document";

/** The files that hold no Spark code, but start Spark with settings. */
export type LaunchFormat = "shell" | "properties";

const STARTS_SPARK = /\bspark\d?[-_](submit|shell|sql)\b|\bpyspark["']?[ \t]+[-\\]/i;

/** By the name alone. Most shell scripts have nothing to do with Spark. */
export function launchFormatOf(path: string): LaunchFormat | undefined {
  if (/\.(sh|bash)$/i.test(path)) return "shell";
  return /(^|[\\/])spark-defaults\.conf$/.test(path) ? "properties" : undefined;
}

export function startsSpark(script: string): boolean {
  return STARTS_SPARK.test(script) && !script.includes("\0");
}

/** It is taken for a Python file with no Python in it, whose comments also start with `#`. */
export function openLaunchFile(path: string, text: string, format: LaunchFormat): Document {
  const matters = format === "properties" || startsSpark(text);
  return new Document(path, "python", text, {
    cells: matters ? [{ start: 0, end: text.length, language: format, code: text }] : [],
  });
}
