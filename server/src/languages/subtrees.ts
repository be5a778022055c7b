/**
 * Reads a tree-sitter tree where it lies in WebAssembly's memory. The cursor crosses into WebAssembly seven times for
 * each node, which costs as much as the parse. The offsets are those of the structs in tree-sitter's subtree.h and
 * parser.h on wasm32; a test compares what is read here with the cursor, so a release that moves one fails there.
 */

/** A subtree is eight bytes: a small leaf in itself, or a pointer. */
export const SUBTREE_BYTES = 8;
const INLINE = { flag: 1, visible: 2, extra: 8, missing: 32, symbol: 1, padding: 6, size: 7 } as const;
const HEAP = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 } as const;
const HEAP_FLAGS = { visible: 1, extra: 4, missing: 512 } as const;
const LANGUAGE = { maxAliases: 36, fieldSlices: 64, fieldEntries: 68, publicSymbols: 76, aliases: 84 } as const;
const ERROR_SYMBOL = 0xffff;

/** Holds one subtree at a time. Lengths are in UTF-16 units. */
export class SubtreeReader {
  symbol = 0;
  padding = 0;
  size = 0;
  isVisible = false;
  /** A comment or the like, which has no place among its parent's fields and aliases. */
  isExtra = false;
  isMissing = false;
  childCount = 0;
  /** The address of the first. */
  children = 0;
  production = 0;

  private readonly maxAliases: number;
  private readonly aliases: number;
  private readonly fieldSlices: number;
  private readonly fieldEntries: number;
  private readonly publicSymbols: number;

  /** `root` is the id of the tree's root node. Nothing may be parsed while the reader is in use. */
  constructor(
    private readonly memory: DataView,
    root: number,
  ) {
    const language = memory.getUint32(root + SUBTREE_BYTES, true);
    this.maxAliases = memory.getUint16(language + LANGUAGE.maxAliases, true);
    this.aliases = memory.getUint32(language + LANGUAGE.aliases, true);
    this.fieldSlices = memory.getUint32(language + LANGUAGE.fieldSlices, true);
    this.fieldEntries = memory.getUint32(language + LANGUAGE.fieldEntries, true);
    this.publicSymbols = memory.getUint32(language + LANGUAGE.publicSymbols, true);
  }

  read(address: number): void {
    const { memory } = this;
    const first = memory.getUint8(address);
    if (first & INLINE.flag) {
      this.symbol = memory.getUint8(address + INLINE.symbol);
      this.padding = memory.getUint8(address + INLINE.padding) >>> 1;
      this.size = memory.getUint8(address + INLINE.size) >>> 1;
      this.isVisible = (first & INLINE.visible) !== 0;
      this.isExtra = (first & INLINE.extra) !== 0;
      this.isMissing = (first & INLINE.missing) !== 0;
      this.childCount = 0;
      return;
    }
    const data = memory.getUint32(address, true);
    const flags = memory.getUint16(data + HEAP.flags, true);
    this.symbol = memory.getUint16(data + HEAP.symbol, true);
    this.padding = memory.getUint32(data + HEAP.padding, true) >>> 1;
    this.size = memory.getUint32(data + HEAP.size, true) >>> 1;
    this.isVisible = (flags & HEAP_FLAGS.visible) !== 0;
    this.isExtra = (flags & HEAP_FLAGS.extra) !== 0;
    this.isMissing = (flags & HEAP_FLAGS.missing) !== 0;
    this.childCount = memory.getUint32(data + HEAP.childCount, true);
    this.children = data - this.childCount * SUBTREE_BYTES;
    this.production = this.childCount > 0 ? memory.getUint16(data + HEAP.production, true) : 0;
  }

  /** The symbol that a production puts in the place of a child's own, or 0. */
  aliasOf(production: number, place: number): number {
    if (production === 0) return 0;
    const row = production * this.maxAliases;
    return this.memory.getUint16(this.aliases + 2 * (row + place), true);
  }

  /** The field that a production gives a child, or 0. */
  fieldOf(production: number, place: number): number {
    const slice = this.fieldSlices + 4 * production;
    const first = this.fieldEntries + 4 * this.memory.getUint16(slice, true);
    for (let entry = first, end = first + 4 * this.memory.getUint16(slice + 2, true); entry < end; entry += 4) {
      // After the field comes the child's place, and then a flag for a field that a hidden child only passes up.
      if (this.memory.getUint16(entry + 2, true) === place) return this.memory.getUint16(entry, true);
    }
    return 0;
  }

  /** As the cursor's `nodeTypeId`. */
  typeIdOf(symbol: number): number {
    return symbol === ERROR_SYMBOL ? symbol : this.memory.getUint16(this.publicSymbols + 2 * symbol, true);
  }
}
