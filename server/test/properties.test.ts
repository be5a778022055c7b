import assert from "node:assert/strict";
import { join, sep } from "node:path";
import { startParsers } from "../src/languages/parsers";
import { NearestConfigs } from "../src/project/config/nearest";
import type { Finding } from "../src/project/finding";
import { type Checked, Workspace } from "../src/project/workspace";
import type { Document } from "../src/source/document";
import type { Span } from "../src/source/span";
import { GRAMMARS } from "./support/built";
import { fixtureFiles, FIXTURES } from "./support/fixtures";
import { scratchCopy } from "./support/scratch";
import { type Random, ROUNDS, seeded } from "./support/random";

const linesOf = (text: string) => text.split(/(?<=\n)/);

const DAMAGE: Record<string, (text: string, random: Random) => string> = {
  "cut short": (text, random) => text.slice(0, random(text.length)),
  "with lines deleted": (text, random) => {
    const lines = linesOf(text);
    for (let left = 1 + random(8); left > 0; left--) lines.splice(random(lines.length), 1);
    return lines.join("");
  },
  "with lines swapped": (text, random) => {
    const lines = linesOf(text);
    for (let left = 1 + random(8); left > 0; left--) {
      const [a, b] = [random(lines.length), random(lines.length)];
      [lines[a], lines[b]] = [lines[b] ?? "", lines[a] ?? ""];
    }
    return lines.join("");
  },
};

/** A Jupyter notebook stays valid JSON: the change is to each of its cells. */
function changed(path: string, text: string, change: (code: string) => string): string {
  if (!path.endsWith(".ipynb")) return change(text);
  const notebook = JSON.parse(text) as { cells: { source: string[] }[] };
  for (const cell of notebook.cells) cell.source = linesOf(change(cell.source.join("")));
  return JSON.stringify(notebook, null, 1);
}

/** Leaves alone strings, continued lines, magics, and the line after a comment that may speak of it. */
function commented(code: string, marker: string, random: Random): string {
  if (code.startsWith("%")) return code;
  let inString = false;
  return linesOf(code)
    .map((line, index, lines) => {
      const isFree = !inString && index > 0 && !/\\\s*$|^\s*(#|\/\/)/.test(lines[index - 1] ?? "");
      if (line.split(/"""|'''/).length % 2 === 0) inString = !inString;
      if (!isFree || /^\s*(%|(#|\/\/) MAGIC)/.test(line)) return line;
      const comment = `${/^[ \t]*/.exec(line)?.[0] ?? ""}${marker} don't (df.cache().collect() "é😀\n`;
      // In Scala a blank line ends a statement that a bracket or an operator on the next line would continue.
      const blank = marker === "//" && !/^\s*[\w.]/.test(line) ? "" : "\n";
      return `${[comment, blank, ""][random(3)] ?? ""}${line}`;
    })
    .join("");
}

function check(workspace: Workspace, path: string, what: string): Checked {
  const result = workspace.check(path);
  if (result.kind === "failed") assert.fail(`${what}\n${result.stack ?? result.reason}`);
  return result;
}

function assertInside({ start, end }: Span, { text }: Document, what: string) {
  assert.ok(0 <= start && start <= end && end <= text.length, `${start}-${end} is outside the text of ${what}`);
}

/** Without places, and without fixes, since one that would delete a comment is withheld. */
function gist({ rule, severity, message, fingerprint }: Finding) {
  return { rule, severity, message: message.replaceAll(/\d+/g, "N"), fingerprint };
}

function inFull({ document, related, ...rest }: Finding) {
  return { ...rest, path: document.path, related: related.map((each) => ({ ...each, document: each.document.path })) };
}

describe("every fixture", () => {
  const roots = new Map<string, string>();
  let fixtures: { name: string; text: string; root: string; path: string }[];

  // Each folder is a project of its own, away from this repository's other files.
  before(async () => {
    await startParsers(GRAMMARS);
    fixtures = fixtureFiles().map(({ name, text }) => {
      const [folder = "", ...rest] = name.split(sep);
      const root = roots.get(folder) ?? scratchCopy(join(FIXTURES, folder));
      roots.set(folder, root);
      return { name, text, root, path: join(root, ...rest) };
    });
  });

  for (const [kind, damage] of Object.entries(DAMAGE)) {
    it(`${kind} is checked without a crash, and has only ranges inside the text`, () => {
      let seen = 0;
      for (const { name, text, root, path } of fixtures) {
        const workspace = new Workspace({ folders: [root] });
        const random = seeded(name + kind);
        for (let round = 0; round < ROUNDS; round++) {
          const content = changed(path, text, (code) => damage(code, random));
          const what = `${name} ${kind}:\n${content}`;
          workspace.setBuffer(path, content);
          for (const finding of check(workspace, path, what).findings) {
            const own = [finding, finding.statement, ...finding.fixes.flatMap(({ edits }) => edits)];
            for (const span of own) assertInside(span, finding.document, what);
            for (const place of finding.related) assertInside(place, place.document, what);
            seen++;
          }
        }
      }
      assert.ok(seen > fixtures.length);
    });
  }

  it("has the same findings with comments and blank lines added", () => {
    for (const { name, text, root, path } of fixtures) {
      const workspace = new Workspace({ folders: [root] });
      const { document, findings } = check(workspace, path, name);
      const random = seeded(name);
      for (let round = 0; round < ROUNDS; round++) {
        const content = changed(path, text, (code) =>
          commented(code, document.language === "scala" ? "//" : "#", random),
        );
        workspace.setBuffer(path, content);
        assert.deepEqual(
          { name, found: check(workspace, path, name).findings.map(gist) },
          { name, found: findings.map(gist) },
        );
      }
    }
  });

  it("has the same findings when no file is passed over", () => {
    for (const { name, root, path } of fixtures) {
      const config = new NearestConfigs().of(join(path, ".."));
      const [quick, exhaustive] = [false, true].map((exhaustive) =>
        check(new Workspace({ folders: [root], config: { ...config, exhaustive } }), path, name).findings.map(inFull),
      );
      assert.deepEqual(quick, exhaustive);
    }
  });
});
