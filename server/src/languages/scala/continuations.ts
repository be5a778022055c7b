import type { Syntax } from "../syntax";

const BINARY = /^(?:&&|\|\||\+\+?|-|\/|===?|=!=|!=|<=?>?|>=?|and|or|union|unionAll|unionByName)$/;
const GAP = /(?:\s|\/\/.*)*/y;

/**
 * The grammar ends `a === b &&` at the line's end, where Scala reads on. Gives `code` with each such line break blanked,
 * or nothing if there is none. `code` starts at `offset` in its document.
 */
export function withContinuationsJoined(root: Syntax, code: string, offset: number): string | undefined {
  const ends: number[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const sign = node.type === "postfix_expression" ? node.children.at(-1) : undefined;
    if (sign && BINARY.test(code.slice(sign.start - offset, sign.end - offset))) ends.push(sign.end - offset);
    for (const child of node.children) pending.push(child);
  }
  if (ends.length === 0) return undefined;
  let joined = "";
  for (const end of ends.sort((a, b) => a - b)) {
    GAP.lastIndex = end;
    joined += code.slice(joined.length, end) + " ".repeat(GAP.exec(code)?.[0].length ?? 0);
  }
  return joined + code.slice(joined.length);
}
