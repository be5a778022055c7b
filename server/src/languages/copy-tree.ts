import { MAX_NESTING, tooDeep } from "../source/limits";
import type { Span } from "../source/span";
import { SUBTREE_BYTES, SubtreeReader } from "./subtrees";
import type { Syntax } from "./syntax";

/** What a grammar's ids stand for. */
export interface Vocabulary {
  readonly types: readonly string[];
  readonly isNamed: readonly boolean[];
  readonly fields: readonly (string | null)[];
}

export interface Parsed {
  readonly root: Syntax;
  readonly comments: Span[];
  readonly errors: Span[];
}

interface Growing extends Syntax {
  start: number;
  end: number;
  children: readonly Syntax[];
}

/** A subtree whose children are being read. Those of a hidden one go to the nearest visible node above it. */
interface Open {
  readonly outer: Open | undefined;
  /** Absent if the subtree is hidden. */
  readonly node: Growing | undefined;
  /** Where the children of that nearest visible node start among the pending nodes. */
  readonly firstChild: number;
  readonly production: number;
  readonly end: number;
  readonly field: number;
  readonly nesting: number;
  next: number;
  place: number;
  /** Where the next child's leading space starts. */
  position: number;
}

const NO_CHILDREN: Syntax[] = [];

/** Copies the visible nodes under the node with the id `root`, whose text starts at `offset` in its document. */
export function copyTree(memory: DataView, root: number, vocabulary: Vocabulary, offset: number): Parsed {
  const reader = new SubtreeReader(memory, root);
  const comments: Span[] = [];
  const errors: Span[] = [];
  // One stack for all, so that each node gets a list of just the length that it needs.
  const pending: Syntax[] = [];
  let open: Open | undefined = {
    outer: undefined,
    node: undefined,
    firstChild: 0,
    production: 0,
    end: root + SUBTREE_BYTES,
    field: 0,
    nesting: 0,
    next: root,
    place: 0,
    position: offset,
  };
  while (open) {
    if (open.next === open.end) {
      if (open.node) open.node.children = pending.splice(open.firstChild);
      open = open.outer;
      continue;
    }
    reader.read(open.next);
    const { position, production } = open;
    const start = position + reader.padding;
    const end = start + reader.size;
    const alias = reader.isExtra ? 0 : reader.aliasOf(production, open.place);
    let field: number = reader.isExtra ? 0 : reader.fieldOf(production, open.place++) || open.field;
    let { firstChild, nesting }: Open = open;
    let node: Growing | undefined;
    open.next += SUBTREE_BYTES;
    open.position = end;

    if (reader.isVisible || alias !== 0 || !open.outer) {
      const id = reader.typeIdOf(alias || reader.symbol);
      const type = vocabulary.types[id] ?? "ERROR";
      if (type === "ERROR" || reader.isMissing) errors.push({ start, end });
      if (type === "comment" || type === "block_comment") {
        comments.push({ start, end });
        continue;
      }
      if (type === "line_continuation") continue;
      // A chain hangs off first children and is walked with a loop, so only the others count.
      if (pending.length > firstChild && ++nesting > MAX_NESTING) throw tooDeep();
      const named = vocabulary.isNamed[id] ?? true;
      node = { type, named, field: vocabulary.fields[field] ?? undefined, start, end, children: NO_CHILDREN };
      firstChild = pending.push(node);
      if (!named || type === "identifier") continue;
      field = 0;
    }
    if (reader.childCount === 0) continue;
    open = {
      outer: open,
      node,
      firstChild,
      production: reader.production,
      end: reader.children + reader.childCount * SUBTREE_BYTES,
      field,
      nesting,
      next: reader.children,
      place: 0,
      position,
    };
  }
  return { root: pending[0] as Syntax, comments, errors };
}

/** The same for text that now lies `distance` further on. The nodes are changed in place. */
export function moved({ root, comments, errors }: Parsed, distance: number): Parsed {
  const pending = distance === 0 ? [] : [root];
  for (let node: Growing | undefined = pending.pop(); node; node = pending.pop()) {
    node.start += distance;
    node.end += distance;
    for (const child of node.children) pending.push(child);
  }
  const later = ({ start, end }: Span): Span => ({ start: start + distance, end: end + distance });
  return { root, comments: comments.map(later), errors: errors.map(later) };
}
