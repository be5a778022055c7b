import assert from "node:assert/strict";
import { GIVEN } from "../../src/catalog/evidence";
import type { Finding } from "../../src/engine/finding";
import { boundNames, descendants, namesIn } from "../../src/ir/walk";
import { insert } from "../../src/languages/formatting";
import { lowerDocument } from "../../src/languages/lower";
import { parseCell } from "../../src/languages/parse-cell";
import { Parsing } from "../../src/languages/parsers";
import type { Syntax } from "../../src/languages/syntax";
import type { Document } from "../../src/source/document";
import { oncePer } from "../../src/source/once-per";
import { applyEdits, contains, type Span, type TextEdit } from "../../src/source/span";
import type { Checked, Workspace } from "../../src/workspace/workspace";
import type { Random } from "./random";

/** Gives a file's new content. */
export type Mutation = (document: Document, random: Random) => string;

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** A Jupyter notebook stays valid JSON: the change is to each of its cells. */
function eachSource(change: (code: string, random: Random) => string): Mutation {
  return (document, random) => {
    if (!document.path.endsWith(".ipynb")) return change(document.text, random);
    const notebook = JSON.parse(document.edited([])) as { cells: { source: string | string[]; outputs?: [] }[] };
    for (const cell of notebook.cells) {
      cell.source = linesOf(change([cell.source].flat().join(""), random));
      cell.outputs = [];
    }
    return JSON.stringify(notebook, null, 1);
  };
}

/** After these, anything may be found, but nothing may break. */
export const DAMAGE: Record<string, Mutation> = {
  "cut short": eachSource((text, random) => text.slice(0, random(text.length))),
  "with lines deleted": eachSource((text, random) => {
    const lines = linesOf(text);
    for (let left = 1 + random(8); left > 0; left--) lines.splice(random(lines.length), 1);
    return lines.join("");
  }),
  "with lines swapped": eachSource((text, random) => {
    const lines = linesOf(text);
    for (let left = 1 + random(8); left > 0; left--) {
      const [a, b] = [random(lines.length), random(lines.length)];
      [lines[a], lines[b]] = [lines[b] ?? "", lines[a] ?? ""];
    }
    return lines.join("");
  }),
};

/** The tokens of the cells that parse, each with the node around it. Strings count as one token. */
const tokensOf = oncePer((document: Document) => {
  const tokens: { token: Syntax; parent: Syntax; isScala: boolean }[] = [];
  for (const { language, code, start, end } of document.cells) {
    if ((language !== "python" && language !== "scala") || code !== document.text.slice(start, end)) continue;
    const isScala = language === "scala";
    const { root, errors } = parseCell(new Parsing(language), code, start);
    const pending = errors.length === 0 ? [root] : [];
    for (const parent of pending) {
      for (const token of parent.children) {
        if (token.children.length > 0 && !token.type.includes("string")) pending.push(token);
        else tokens.push({ token, parent, isScala });
      }
    }
  }
  return tokens;
});

/** Leaves alone continued lines, and the line after a comment that may speak of it. */
const commented: Mutation = (document, random) => {
  const { text } = document;
  const edits = tokensOf(document).flatMap(({ token, isScala }) => {
    const lineStart = text.lastIndexOf("\n", token.start) + 1;
    const indent = text.slice(lineStart, token.start);
    const above = text.slice(text.lastIndexOf("\n", lineStart - 2) + 1, lineStart);
    if (lineStart === 0 || !/^[ \t]*$/.test(indent) || /\\\s*$|^\s*(#|\/\/)/.test(above)) return [];
    if (document.cells.some(({ start }) => start === lineStart)) return [];
    const comment = `${indent}${isScala ? "//" : "#"} don't (df.cache().collect() "é😀\n`;
    // In Scala a blank line ends a statement that a bracket or an operator on the next line would continue.
    const blank = isScala && !/[\w.]/.test(text.charAt(token.start)) ? "" : "\n";
    return insert(lineStart, [comment, blank, ""][random(3)] ?? "");
  });
  return document.edited(edits);
};

/** Breaks lines in argument lists, before dots and before Scala's bodies, joins arguments' lines, and pads commas. */
const reformatted: Mutation = (document, random) => {
  const edits = tokensOf(document).flatMap(({ token, parent, isScala }): TextEdit[] => {
    const indent = " ".repeat(120 + random(8));
    if (random(3) > 0) return [];
    if (
      token.type === "{" &&
      parent.type === "block" &&
      /^(body|value|consequence|alternative)$/.test(parent.field ?? "")
    ) {
      const before = document.text.slice(document.text.lastIndexOf("\n", token.start) + 1, token.start);
      return /\S/.test(before) ? [insert(token.start, `\n${/^\s*/.exec(before)?.[0] ?? ""}`)] : [];
    }
    if (token.type === "." && /^(attribute|field_expression)$/.test(parent.type)) {
      const isOnItsLine = /\S/.test(document.text.charAt(token.start - 1));
      return isOnItsLine ? [insert(token.start, `${isScala ? "" : " \\"}\n${indent}`)] : [];
    }
    if (!/^argument(s|_list)$/.test(parent.type) || (token.type !== "," && token.type !== "(")) return [];
    const gap = /^\s*/.exec(document.text.slice(token.end, token.end + 200))?.[0] ?? "";
    const isBeforeComment = /[#/\\]/.test(document.text.charAt(token.end + gap.length));
    const text = ["", "  ", `\n${indent}`][random(3)] ?? "";
    return isBeforeComment ? [] : [{ start: token.end, end: token.end + gap.length, text }];
  });
  return document.edited(edits);
};

/** Renames variables that are nothing else anywhere in the file, and that no other file can see. */
const renamed: Mutation = (document, random) =>
  document.edited(
    renamingsOf(document)
      .filter(() => random(4) > 0)
      .flat(),
  );

/** The edits for each such variable. */
const renamingsOf = oncePer((document: Document): TextEdit[][] => {
  const { cells, syntaxErrors } = lowerDocument(document);
  const nodes = syntaxErrors.length === 0 ? cells.flatMap((cell) => [...descendants(cell)]) : [];
  const functions = nodes.filter(({ kind }) => kind === "function");
  const nameNodes = new Map(nodes.flatMap((node) => (node.kind === "name" ? [[node.start, node.name] as const] : [])));
  const assigned = nodes.flatMap((node) =>
    (node.kind === "assign" || node.kind === "loop") && node.target ? boundNames(node.target) : [],
  );
  // Nothing calls into a script, and one that runs no notebook shares its variables with none.
  const isScript =
    !nodes.some(({ kind }) => kind === "class") &&
    !functions.some((each) => "name" in each && each.name) &&
    !document.text.includes("%run");
  const assignedAt = new Set<number | undefined>(
    nodes.flatMap((node) =>
      node.kind === "assign" && node.value && !namesIn(node.value).has(boundNames(node.target)[0] ?? "")
        ? node.target.start
        : [],
    ),
  );
  return [...new Set(assigned)].map((name, place) => {
    if (!/^[a-z]\w*$/.test(name) || GIVEN.has(name)) return [];
    const uses = Array.from(document.text.matchAll(new RegExp(`\\b${name}\\b`, "g")), ({ index }) => ({
      start: index,
      end: index + name.length,
      // A name's last word may be a sign of size.
      text: `other${place}_${name}`,
    }));
    // Each use lies in a function that binds the name, so none of them means a builtin or an import.
    const binders = functions.filter((each) =>
      [...descendants(each)].some((node) => node.kind === "assign" && boundNames(node.target).includes(name)),
    );
    const isLocal = (use: Span) => nameNodes.get(use.start) === name && binders.some((each) => contains(each, use));
    const isScripts = (use: Span) => isScript && nameNodes.get(use.start) === name && assignedAt.has(uses[0]?.start);
    return uses.every(isLocal) || uses.every(isScripts) ? uses : [];
  });
});

/** After these, the findings are the same. */
export const RESTYLING: Record<string, Mutation> = {
  "with comments and blank lines added": commented,
  reformatted,
  "with its variables renamed": renamed,
};

export function check(workspace: Workspace, path: string, what: string): Checked {
  const result = workspace.check(path);
  if (result.kind === "failed") assert.fail(`${what}\n${result.stack ?? result.reason}`);
  return result;
}

export function assertRangesInside(findings: readonly Finding[], what: string) {
  const assertInside = ({ start, end }: Span, { text }: Document) =>
    assert.ok(0 <= start && start <= end && end <= text.length, `${start}-${end} is outside the text of ${what}`);
  for (const finding of findings) {
    for (const span of [finding, finding.statement, ...finding.fixes.flatMap(({ edits }) => edits)])
      assertInside(span, finding.document);
    for (const place of finding.related) assertInside(place, place.document);
  }
}

/** Without places and names, and without fixes, since one that would delete a comment is withheld. */
export function gist({ rule, severity, message }: Finding) {
  return { rule, severity, message: message.replaceAll(/\d+/g, "N").replaceAll(/`[^`]*`/g, "NAME") };
}

/** The same with the names in its message and its fingerprint, which only renaming changes. */
export function gistWithNames(finding: Finding) {
  return { ...gist(finding), message: finding.message.replaceAll(/\d+/g, "N"), fingerprint: finding.fingerprint };
}

export function inFull({ document, related, ...rest }: Finding) {
  return { ...rest, path: document.path, related: related.map((each) => ({ ...each, document: each.document.path })) };
}

/** A keystroke, a deletion, or a paste of some of the same text. */
export function randomEdit(text: string, random: Random): TextEdit {
  const lineStart = () => text.lastIndexOf("\n", random(text.length)) + 1;
  const lineAt = (start: number) => text.slice(start, text.indexOf("\n", start) + 1 || text.length);
  const [at, line] = [random(text.length + 1), lineStart()];
  const edits = [
    insert(at, "(\"'.x \n)#"[random(9)] ?? ""),
    { start: at, end: Math.min(text.length, at + 1 + random(5)), text: "" },
    { start: line, end: line + lineAt(line).length, text: "" },
    insert(line, lineAt(lineStart())),
  ];
  return edits[random(edits.length)] ?? insert(0, "");
}

export function randomlyEdited(text: string, random: Random): string {
  return applyEdits(text, [randomEdit(text, random)]);
}
