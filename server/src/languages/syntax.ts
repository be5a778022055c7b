import type { Span } from "../source/span";

/** A plain copy of a tree-sitter node. Walking these costs a fiftieth of walking the tree in WebAssembly. */
export interface Syntax extends Span {
  readonly type: string;
  readonly named: boolean;
  /** The role that the grammar gives this node in its parent. */
  readonly field: string | undefined;
  readonly children: readonly Syntax[];
}

export function field(node: Syntax, name: string): Syntax | undefined {
  return node.children.find((child) => child.field === name && child.named);
}

export function fields(node: Syntax, name: string): Syntax[] {
  return node.children.filter((child) => child.field === name && child.named);
}

export function named(node: Syntax | undefined): Syntax[] {
  return node ? node.children.filter((child) => child.named) : [];
}

export function child(node: Syntax | undefined, type: string): Syntax | undefined {
  return node?.children.find((candidate) => candidate.type === type);
}
