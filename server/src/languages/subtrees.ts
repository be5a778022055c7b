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

  private readonly language: number;

  /** `root` is the id of the tree's root node. Nothing may be parsed while the reader is in use. */
  constructor(
    private readonly memory: DataView,
    root: number,
  ) {
    this.language = this.u32(root + SUBTREE_BYTES);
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
    const data = this.u32(address);
    const flags = this.u16(data + HEAP.flags);
    this.symbol = this.u16(data + HEAP.symbol);
    this.padding = this.u32(data + HEAP.padding) >>> 1;
    this.size = this.u32(data + HEAP.size) >>> 1;
    this.isVisible = (flags & HEAP_FLAGS.visible) !== 0;
    this.isExtra = (flags & HEAP_FLAGS.extra) !== 0;
    this.isMissing = (flags & HEAP_FLAGS.missing) !== 0;
    this.childCount = this.u32(data + HEAP.childCount);
    this.children = data - this.childCount * SUBTREE_BYTES;
    this.production = this.childCount > 0 ? this.u16(data + HEAP.production) : 0;
  }

  /** The symbol that a production puts in the place of a child's own, or 0. */
  aliasOf(production: number, place: number): number {
    if (production === 0) return 0;
    const row = production * this.u16(this.language + LANGUAGE.maxAliases);
    return this.u16(this.u32(this.language + LANGUAGE.aliases) + 2 * (row + place));
  }

  /** The field that a production gives a child, or 0. */
  fieldOf(production: number, place: number): number {
    const slice = this.u32(this.language + LANGUAGE.fieldSlices) + 4 * production;
    const first = this.u32(this.language + LANGUAGE.fieldEntries) + 4 * this.u16(slice);
    for (let entry = first, end = first + 4 * this.u16(slice + 2); entry < end; entry += 4) {
      // After the field comes the child's place, and then a flag for a field that a hidden child only passes up.
      if (this.u16(entry + 2) === place) return this.u16(entry);
    }
    return 0;
  }

  /** As the cursor's `nodeTypeId`. */
  typeIdOf(symbol: number): number {
    return symbol === ERROR_SYMBOL ? symbol : this.u16(this.u32(this.language + LANGUAGE.publicSymbols) + 2 * symbol);
  }

  private u16(address: number): number {
    return this.memory.getUint16(address, true);
  }

  private u32(address: number): number {
    return this.memory.getUint32(address, true);
  }
}
