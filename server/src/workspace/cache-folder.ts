import { randomUUID } from "node:crypto";
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { digestOf } from "../engine/keeping";
import { unlessRefused } from "./failure";

const DAY = 24 * 60 * 60 * 1000;
const NEWLINE = 10;

/** The folder may hold other things, which are never removed. */
const OWN_FILE = /^[\w-]{43}\.(answers|code)(\.[\w-]{36}\.tmp)?$/;

export interface CacheLimits {
  readonly days: number;
  readonly bytes: number;
  readonly files: number;
}

/**
 * Bytes that are kept by name. A file is replaced in one step and starts with its own digest, so runs that overlap or are
 * killed leave a whole one. Trouble with it only costs time.
 */
export class CacheFolder {
  constructor(
    private readonly folder: string,
    private readonly suffix: "answers" | "code",
    private readonly limits: CacheLimits,
  ) {}

  read(name: string): Buffer | undefined {
    const bytes = unlessRefused(() => readFileSync(this.fileOf(name)));
    if (!bytes) return undefined;
    const body = bytes.subarray(bytes.indexOf(NEWLINE) + 1);
    return bytes.toString("latin1", 0, bytes.length - body.length) === `${digestOf(body)}\n` ? body : undefined;
  }

  /** `make` is not called where nothing can be written. */
  write(name: string, make: () => Buffer): void {
    const file = this.fileOf(name);
    const temporary = `${file}.${randomUUID()}.tmp`;
    unlessRefused(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      closeSync(openSync(temporary, "wx", 0o600));
      try {
        const body = make();
        writeFileSync(temporary, Buffer.concat([Buffer.from(`${digestOf(body)}\n`), body]), { flag: "r+" });
        renameSync(temporary, file);
      } finally {
        rmSync(temporary, { force: true });
      }
    });
  }

  /** Keeps the newest files that fit the limits. */
  prune(): void {
    unlessRefused(() => {
      const files = readdirSync(this.folder)
        .filter((name) => OWN_FILE.test(name))
        .flatMap((name) => {
          const path = join(this.folder, name);
          const stats = statSync(path, { throwIfNoEntry: false });
          return stats ? { path, size: stats.size, time: stats.mtimeMs } : [];
        });
      let bytes = 0;
      for (const [place, { path, size, time }] of files.sort((a, b) => b.time - a.time).entries())
        if ((bytes += size) > this.limits.bytes || place >= this.limits.files || this.isExpired(time))
          rmSync(path, { force: true });
    });
  }

  isExpired(time: number): boolean {
    return Date.now() - time > this.limits.days * DAY;
  }

  private fileOf(name: string): string {
    return join(this.folder, `${digestOf(name)}.${this.suffix}`);
  }
}
