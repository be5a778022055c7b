import type { Document } from "../../source/document";

/** Derives something once for each document. An edit makes a new document, so nothing here goes stale. */
export function perDocument<T>(derive: (document: Document) => T): (document: Document) => T {
  const known = new WeakMap<Document, T>();
  return (document) => {
    if (!known.has(document)) known.set(document, derive(document));
    return known.get(document) as T;
  };
}
