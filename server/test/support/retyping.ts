import assert from "node:assert/strict";
import { parseCell } from "../../src/languages/parse-cell";
import { Parsing } from "../../src/languages/parsers";
import type { Language } from "../../src/source/document";
import type { Random } from "./random";

const KEYS = [...'ab_1 .,:=()[]{}"#/\\\n'.split(""), "\n\n", "    ", "😀", '"""', "/*", " else ", "\r\n"];

/** Types a key, or deletes, repeats or indents a line. */
function edited(text: string, random: Random): string {
  const at = random(text.length);
  const [start, end] = [text.lastIndexOf("\n", at) + 1, text.indexOf("\n", at + 1) + 1 || text.length];
  const versions = [
    text.slice(0, at) + KEYS[random(KEYS.length)] + text.slice(at + random(2)),
    text.slice(0, start) + text.slice(end),
    text.slice(0, end) + text.slice(start),
    `${text.slice(0, start)}  ${text.slice(start)}`,
  ];
  return versions[Math.max(0, random(6) - 2)] ?? text;
}

/** Edits the text again and again, and holds each tree that builds on the last against a fresh one. Counts those with no error. */
export function retype(language: Language, original: string, steps: number, random: Random): number {
  let [text, whole] = [original, 0];
  for (let step = 0; step < steps; step++) {
    const next = step === 0 ? text : edited(text, random);
    const fresh = parseCell(new Parsing(language), next, 0);
    const rebuilt = parseCell(new Parsing(language, true), next, 0);
    assert.ok(JSON.stringify(rebuilt) === JSON.stringify(fresh), `another tree for:\n${next}`);
    whole += Number(fresh.errors.length === 0);
    // Errors must not pile up, since only a tree with none is built on.
    if (fresh.errors.length === 0 || random(8) === 0) text = fresh.errors.length > 1 ? original : next;
  }
  return whole;
}
