import type { LineageGraph, LineageNode } from "../../../../protocol/lineage";
import type { Line } from "../protocol";

/** A node as it is drawn. */
export interface Box {
  /** Unlike the node's id, it outlasts an edit elsewhere in the file. */
  readonly key: string;
  readonly node: LineageNode;
  readonly graph: LineageGraph;
  /** The key of the fold that it is, or is a step of. */
  readonly fold?: string;
  readonly inputs: Box[];
  readonly readers: Box[];
}

export function boxesOf(graph: LineageGraph, isOpen: (fold: string) => boolean): Box[] {
  const uses = new Map<string, number>();
  const keyOf = ({ label, name }: LineageNode): string => {
    const words = `${graph.name} ${label} ${name}`;
    uses.set(words, (uses.get(words) ?? 0) + 1);
    return `${words} ${uses.get(words)}`;
  };
  const boxOf = (node: LineageNode, key: string, fold?: string): Box => ({
    key,
    node,
    graph,
    fold,
    inputs: [],
    readers: [],
  });

  const boxes = graph.nodes.flatMap((node) => {
    if (!node.steps) return boxOf(node, keyOf(node));
    const keys = node.steps.map(keyOf);
    // A fold shares its first step's key, so the focus stays in place as it opens and shuts.
    const [fold = ""] = keys;
    return isOpen(fold)
      ? node.steps.map((step, place) => boxOf(step, keys[place] ?? "", fold))
      : boxOf(node, fold, fold);
  });
  const byId = new Map(boxes.map((box) => [box.node.id, box]));
  for (const box of boxes) {
    box.inputs.push(...box.node.inputs.flatMap(({ from }) => byId.get(from) ?? []));
    for (const input of box.inputs) input.readers.push(box);
  }
  return boxes;
}

/** The box, and all that `next` leads to from it. */
export function reachedFrom(first: Box, next: (box: Box) => readonly Box[]): Set<Box> {
  const reached = new Set([first]);
  for (const box of reached) for (const other of next(box)) reached.add(other);
  return reached;
}

/** Pipelines that share nothing are laid out apart, so that they can wrap in a narrow panel. */
export function pipelinesOf(boxes: readonly Box[]): Box[][] {
  const left = new Set(boxes);
  const pipelines: Box[][] = [];
  for (const first of left) {
    const joined = reachedFrom(first, (box) => [...box.inputs, ...box.readers]);
    pipelines.push(boxes.filter((box) => joined.has(box)));
    for (const box of joined) left.delete(box);
  }
  return pipelines;
}

export function isAt(node: LineageNode, { uri, line }: Line): boolean {
  return (node.steps ?? [node]).some(({ location }) => location.uri === uri && location.range.start.line === line);
}
