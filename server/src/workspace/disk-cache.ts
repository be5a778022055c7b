import type { Snapshot } from "../engine/queries";
import { CACHE } from "../limits";
import { CacheFolder } from "./cache-folder";

const LONG_TEXT = 500;

/** A file's first line. A long text is only its number of bytes here, and the rest of the file holds those texts in order. */
interface Head {
  /** When the first of its answers was written. */
  readonly since: number;
  readonly snapshot: Snapshot<string | number>;
}

/** The answers of earlier checks, in one file for each project and its settings. */
export class DiskCache {
  private readonly files: CacheFolder;
  private readonly ages = new Map<string, number>();

  /** `build` differs between any two versions of the program. */
  constructor(
    folder: string,
    private readonly build: string,
  ) {
    this.files = new CacheFolder(folder, "answers", CACHE);
  }

  load(name: string): Snapshot | undefined {
    const body = this.files.read(`${this.build}\0${name}`);
    if (!body) return undefined;
    let end = body.indexOf("\n") + 1;
    const { since, snapshot } = JSON.parse(body.toString("utf8", 0, end)) as Head;
    // Starting afresh drops what was asked about files that are long gone.
    if (this.files.isExpired(since)) return undefined;
    this.ages.set(name, since);
    const texts = snapshot.texts.map((text) => (typeof text === "string" ? text : body.subarray(end, (end += text))));
    return { ...snapshot, texts };
  }

  save(name: string, take: () => Snapshot): void {
    this.files.write(`${this.build}\0${name}`, () => {
      const snapshot = take();
      const long: Buffer[] = [];
      const texts = snapshot.texts.map((text) => {
        if (typeof text === "string" && text.length < LONG_TEXT) return text;
        const bytes = typeof text === "string" ? Buffer.from(text) : text;
        long.push(bytes);
        return bytes.length;
      });
      const head: Head = { since: this.ages.get(name) ?? Date.now(), snapshot: { ...snapshot, texts } };
      return Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), ...long]);
    });
  }

  prune(): void {
    this.files.prune();
  }
}
