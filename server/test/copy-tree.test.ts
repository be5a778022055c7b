import assert from "node:assert/strict";
import { join } from "node:path";
import { Language, type Node, Parser } from "web-tree-sitter";
import { parse, startParsers } from "../src/languages/parsers";
import type { Syntax } from "../src/languages/syntax";
import { GRAMMARS } from "./support/built";
import { fixtureFiles } from "./support/fixtures";
import { seeded } from "./support/random";

const isComment = ({ type }: Node) => type.endsWith("comment");

/** The same tree through tree-sitter's own cursor. */
function throughCursor(root: Node) {
  const comments: object[] = [];
  const errors: object[] = [];
  const cursor = root.walk();
  const visit = (): Syntax[] => {
    const node = cursor.currentNode;
    const span = { start: node.startIndex, end: node.endIndex };
    const field = cursor.currentFieldName ?? undefined;
    if (node.isError || node.isMissing) errors.push(span);
    if (isComment(node)) comments.push(span);
    if (isComment(node) || node.type === "line_continuation") return [];
    const children: Syntax[] = [];
    if (node.isNamed && node.type !== "identifier" && cursor.gotoFirstChild()) {
      do children.push(...visit());
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    return [{ type: node.type, named: node.isNamed, field, ...span, children }];
  };
  const [copy] = visit();
  cursor.delete();
  return { root: copy, comments, errors };
}

describe("a tree that is read from the parser's memory", () => {
  before(() => startParsers(GRAMMARS));

  for (const [language, suffix] of [
    ["python", ".py"],
    ["scala", ".scala"],
  ] as const) {
    it(`is what the cursor shows, in whole and in broken ${language}`, async () => {
      const parser = new Parser().setLanguage(await Language.load(join(GRAMMARS, `tree-sitter-${language}.wasm`)));
      let errors = 0;
      for (const { name, text } of fixtureFiles().filter(({ name }) => name.endsWith(suffix))) {
        const cut = seeded(name)(text.length);
        for (const code of [text, text.slice(0, cut), `${text.slice(0, cut)}😀 (${text.slice(cut + 9)}`]) {
          const tree = parser.parse(code);
          assert.ok(tree);
          const copy = parse(language, code, 0);
          assert.deepEqual(copy, throughCursor(tree.rootNode));
          errors += copy.errors.length;
          tree.delete();
        }
      }
      assert.ok(errors > 0);
    });
  }
});
