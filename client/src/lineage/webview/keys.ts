import type { Box } from "./boxes";
import type { Drawing } from "./drawing";

/** Where a key leads: up and down along the edges, left and right along the row. Every box can be reached. */
export function neighbourOf(drawing: Drawing, box: Box, key: string): Box | undefined {
  const places = new Map([...drawing.buttons].map(([each, button]) => [each, button.getBoundingClientRect()]));
  const x = (each: Box): number => places.get(each)?.x ?? 0;
  const y = (each: Box): number => Math.round(places.get(each)?.y ?? 0);
  const distance = (each: Box): number => Math.hypot(x(each) - x(box), y(each) - y(box));
  const nearest = (boxes: readonly Box[]): Box | undefined => boxes.toSorted((a, b) => distance(a) - distance(b))[0];
  const rows = inReadingOrder(drawing);
  switch (key) {
    case "ArrowUp":
      return nearest(box.inputs) ?? nearest(rows.filter((each) => y(each) < y(box)));
    case "ArrowDown":
      return nearest(box.readers) ?? nearest(rows.filter((each) => y(each) > y(box)));
    case "ArrowLeft":
      return rows[rows.indexOf(box) - 1];
    case "ArrowRight":
      return rows[rows.indexOf(box) + 1];
    case "Home":
      return rows[0];
    case "End":
      return rows.at(-1);
    default:
      return undefined;
  }
}

export function inReadingOrder(drawing: Drawing): Box[] {
  return [...drawing.buttons]
    .map(([box, button]) => ({ box, place: button.getBoundingClientRect() }))
    .sort((a, b) => Math.round(a.place.y - b.place.y) || a.place.x - b.place.x)
    .map(({ box }) => box);
}
