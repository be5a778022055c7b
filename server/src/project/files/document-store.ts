import { readFileSync } from "node:fs";
import type { Document, Language } from "../../source/document";
import { launchFormatOf } from "../../source/launch";
import { languageOf, openDocument } from "../../source/open";
import { Refusal } from "../../source/refusal";

interface UnsavedText {
  readonly content: string;
  readonly language: Language | undefined;
}

interface Opened {
  readonly content: string;
  readonly document: Document;
}

/** The current document at each path: the editor's unsaved text if there is one, else the file's. */
export class DocumentStore {
  private readonly buffers = new Map<string, UnsavedText>();
  private readonly opened = new Map<string, Opened>();
  /** Paths in `opened` that need no new look at their content. */
  private readonly current = new Set<string>();
  private standIn: Document | undefined;

  /** Gives the same object for as long as the content is the same, so that what is derived from it can be kept. */
  open(path: string): Document {
    if (this.standIn?.path === path) return this.standIn;
    const known = this.opened.get(path);
    if (known && this.current.has(path)) return known.document;
    const buffer = this.buffers.get(path);
    const language = languageOf(path) ?? (launchFormatOf(path) ? "python" : buffer?.language);
    if (!language) throw new Refusal("not a Python or Scala file, or a notebook");
    const content = buffer?.content ?? readFileSync(path, "utf8");
    const document = known?.content === content ? known.document : openDocument(path, content, language);
    this.opened.set(path, { content, document });
    this.current.add(path);
    return document;
  }

  hasBuffer(path: string): boolean {
    return this.buffers.has(path);
  }

  /** Has `document` stand in for the file at its path while `work` runs. */
  standingIn<T>(document: Document, work: () => T): T {
    this.standIn = document;
    try {
      return work();
    } finally {
      this.standIn = undefined;
    }
  }

  bufferPaths(): string[] {
    return [...this.buffers.keys()];
  }

  setBuffer(path: string, content: string, language?: Language): void {
    this.buffers.set(path, { content, language });
    this.current.delete(path);
  }

  forget(path: string): void {
    this.buffers.delete(path);
    this.opened.delete(path);
    this.current.delete(path);
  }

  diskChanged(): void {
    this.current.clear();
  }
}
