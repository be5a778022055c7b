import type { Launches } from "../../ir/launch";
import type { Cell } from "../../source/document";
import { readConfigure } from "./configure";
import { readProperties } from "./properties";
import { readShell } from "./shell";

const READERS: Partial<Record<Cell["language"], (cell: Cell) => Launches>> = {
  shell: readShell,
  properties: readProperties,
  configure: readConfigure,
};

/** Nothing for a cell of code. */
export function readLaunches(cell: Cell): Launches | undefined {
  return READERS[cell.language]?.(cell);
}
