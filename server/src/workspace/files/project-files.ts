import { readFileSync, statSync } from "node:fs";
import { sep } from "node:path";
import type { ProjectFiles } from "../../engine/project";
import { MAX_SQL_FILE_BYTES } from "../../limits";
import { Document } from "../../source/document";
import { launchFormatOf } from "../../source/launch";
import { isSqlFile } from "../../source/open";
import { isWithin, portableRelative } from "../../source/paths";
import { statedReason } from "../failure";
import { discover, isSource } from "./discovery";
import type { DocumentStore } from "./document-store";
import { Folders } from "./folders";
import { existsIn } from "./letter-case";
import type { Root } from "./roots";

/** What has been read of the disk since it last changed. */
interface Seen {
  /** Sources and SQL outside what the config excludes, and whether that left anything out. */
  included?: { readonly paths: ReadonlySet<string>; readonly isAll: boolean };
  all?: readonly string[];
  sql?: readonly Document[];
  readonly listings: Map<string, readonly string[]>;
  /** Why each of these files cannot be read; nothing if it is not there. */
  readonly troubles: Map<string, string | undefined>;
}

export class FolderFiles implements ProjectFiles {
  readonly root: string;
  private seen: Seen = { listings: new Map(), troubles: new Map() };

  constructor(
    private readonly extent: Root,
    private readonly documents: DocumentStore,
    private readonly isExcluded: (path: string) => boolean,
    private readonly folders: Folders = new Folders(),
  ) {
    this.root = extent.folder;
  }

  diskChanged(): void {
    this.folders.diskChanged();
    this.seen = { listings: new Map(), troubles: new Map() };
  }

  list(): readonly string[] {
    return this.listing("code", isCode, false);
  }

  launchFiles(): readonly string[] {
    return this.listing("launch", (path) => launchFormatOf(path) !== undefined, false);
  }

  excluded(): readonly string[] {
    return this.listing("excluded", isCode, true);
  }

  /** `exclude` says what is not checked, so it does not hide these. */
  sqlFiles(): readonly Document[] {
    return (this.seen.sql ??= this.all()
      .filter(isSqlFile)
      .flatMap((path) => {
        try {
          const isDump = statSync(path).size > MAX_SQL_FILE_BYTES;
          return isDump ? [] : new Document(path, "python", readFileSync(path, "utf8"), { cells: [] });
        } catch (error) {
          if (statedReason(error) === undefined) throw error;
          return [];
        }
      }));
  }

  /** The disk is walked once, when first asked. Unsaved files come and go. */
  private listing(name: string, isWanted: (path: string) => boolean, ofExcluded: boolean): readonly string[] {
    const onDisk =
      this.seen.listings.get(name) ??
      (ofExcluded ? this.all().filter(this.isExcluded) : [...this.included().paths]).filter(isWanted);
    this.seen.listings.set(name, onDisk);
    const isListed = (path: string): boolean =>
      isWithin(this.root, path) && !this.isBeyond(path) && isWanted(path) && this.isExcluded(path) === ofExcluded;
    const unsaved = this.documents.bufferPaths().filter((path) => !onDisk.includes(path) && isListed(path));
    return unsaved.length === 0 ? onDisk : [...onDisk, ...unsaved].toSorted();
  }

  private included(): NonNullable<Seen["included"]> {
    if (this.seen.included) return this.seen.included;
    let isAll = true;
    const paths = new Set(this.walk((path) => this.isExcluded(path) && !(isAll = false)));
    return (this.seen.included = { paths, isAll });
  }

  private all(): readonly string[] {
    const { paths, isAll } = this.included();
    return (this.seen.all ??= isAll ? [...paths] : this.walk(() => false));
  }

  private walk(isLeftOut: (path: string) => boolean): readonly string[] {
    const isSought = (path: string): boolean => isSource(path) || isSqlFile(path);
    return discover([this.root], (path) => this.isBeyond(path) || isLeftOut(path), isSought, this.folders).files;
  }

  private isBeyond(path: string): boolean {
    const { folder, only } = this.extent;
    if (!only) return false;
    const [child = "", ...below] = portableRelative(folder, path).split("/");
    return (below.length > 0 || path.endsWith(sep)) && !only.includes(child);
  }

  read(path: string): Document | undefined {
    const opened = this.open(path);
    return typeof opened === "string" ? undefined : opened;
  }

  whyUnreadable(path: string): string | undefined {
    const opened = this.open(path);
    return typeof opened === "string" ? opened : undefined;
  }

  private open(path: string): Document | string | undefined {
    const { troubles, included } = this.seen;
    if (this.documents.holds(path)) troubles.delete(path);
    else {
      // Most look-ups of a module fail, and an error is slow to make.
      if (!troubles.has(path) && !included?.paths.has(path) && !existsIn(this.root, path))
        troubles.set(path, undefined);
      if (troubles.has(path)) return troubles.get(path);
    }
    try {
      return this.documents.open(path);
    } catch (error) {
      const reason = statedReason(error);
      if (reason === undefined) throw error;
      if (!this.documents.holds(path)) troubles.set(path, reason);
      return reason;
    }
  }
}

/** An unsaved file may have any name. */
function isCode(path: string): boolean {
  return launchFormatOf(path) === undefined && !isSqlFile(path);
}
