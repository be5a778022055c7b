import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import { Document } from "../source/document";
import { oncePer } from "../source/once-per";
import type { Keeping } from "./queries";

// The ways in which answers are kept.

export function digestOf(text: string | Buffer): string {
  return hash("sha256", text, "base64url");
}

/** Of all that the analysis sees of a file. */
export const documentDigest = oncePer(({ text, makeUp }: Document) =>
  digestOf(JSON.stringify(makeUp) + digestOf(text)),
);

/** For JSON that quotes no more of the code than the names of its files, modules and definitions. */
export function plain<T>(): Keeping<T> {
  return {
    write: (answer) => (answer === undefined ? "" : JSON.stringify(answer)),
    read: (text) => ({ answer: (text === "" ? undefined : JSON.parse(text)) as T }),
  };
}

/** For an answer that is cheap to work out again. `outline` gives JSON that differs wherever the answer does. */
export function byDigest<T>(outline: (answer: T) => unknown): Keeping<T> {
  return { write: (answer) => digestOf(JSON.stringify([outline(answer)])) };
}

const CIPHER = "aes-256-gcm";
const [NONCE, TAG] = [12, 16];

/**
 * For an answer that holds documents, and may quote them, passwords and all. It is encrypted with a key that is made from
 * their text, so only someone who has those files can read it.
 */
export function sealed<T>(documentAt: (path: string) => Document | undefined): Keeping<T> {
  return {
    // It must not outlive a document that it holds, however like the new one.
    isSame: () => false,
    write(answer) {
      const { json, documents } = encoded(answer);
      if (documents.length === 0) return `[]\n${json}`;
      const nonce = randomBytes(NONCE);
      const cipher = createCipheriv(CIPHER, keyOf(documents), nonce);
      const body = Buffer.concat([nonce, cipher.update(json), cipher.final(), cipher.getAuthTag()]);
      return `${JSON.stringify(documents.map(({ path }) => path))}\n${body.toString("base64")}`;
    },
    read(text) {
      const [head = "", body = ""] = text.split("\n");
      const documents = (JSON.parse(head) as string[]).map(documentAt);
      if (!documents.every((document) => document !== undefined)) return undefined;
      return { answer: decoded(documents.length === 0 ? body : opened(body, documents), documents) as T };
    },
  };
}

/** It must not follow from the digests that are stored beside it. */
function keyOf(documents: readonly Document[]): Buffer {
  return hash("sha256", documents.map(keyPartOf).join(), "buffer");
}

const keyPartOf = oncePer(({ text }: Document) => digestOf(`key ${text}`));

function opened(body: string, documents: readonly Document[]): string {
  const bytes = Buffer.from(body, "base64");
  const decipher = createDecipheriv(CIPHER, keyOf(documents), bytes.subarray(0, NONCE));
  decipher.setAuthTag(bytes.subarray(-TAG));
  return Buffer.concat([decipher.update(bytes.subarray(NONCE, -TAG)), decipher.final()]).toString();
}

/** What JSON has no form for. A string in a set, or among a map's keys, is written once and then referred to. */
type Tagged =
  | { readonly $: "document"; readonly place: number }
  | { readonly $: "number"; readonly text: string }
  | { readonly $: "set"; readonly keys: readonly Key[] }
  | { readonly $: "map"; readonly keys: readonly Key[]; readonly values: readonly unknown[] };

type Key = number | readonly [place: number];

function encoded(answer: unknown): { json: string; documents: Document[] } {
  const documents: Document[] = [];
  const strings = new Map<string, number>();
  const keyFor = (key: string | number): Key => {
    if (typeof key === "number") return key;
    if (!strings.has(key)) strings.set(key, strings.size);
    return [strings.get(key) as number];
  };
  const tagged = (value: unknown): Tagged | undefined => {
    if (typeof value === "number") return Number.isFinite(value) ? undefined : { $: "number", text: String(value) };
    if (value instanceof Set) return { $: "set", keys: Array.from(value as Set<string>, keyFor) };
    if (value instanceof Map)
      return {
        $: "map",
        keys: Array.from((value as Map<string, unknown>).keys(), keyFor),
        values: [...value.values()],
      };
    if (!(value instanceof Document)) return undefined;
    const place = documents.findIndex(({ path }) => path === value.path);
    return { $: "document", place: place < 0 ? documents.push(value) - 1 : place };
  };
  const body = JSON.stringify(answer, (_, value: unknown) => tagged(value) ?? value);
  return { json: `[${JSON.stringify([...strings.keys()])},${body}]`, documents };
}

function decoded(json: string, documents: readonly Document[]): unknown {
  const [strings, answer] = JSON.parse(json) as [readonly string[], unknown];
  const keyAt = (key: Key): unknown => (typeof key === "number" ? key : strings[key[0]]);
  const revived = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const own = value as Tagged | { readonly $?: undefined };
    switch (own.$) {
      case "document":
        return documents[own.place];
      case "number":
        return Number(own.text);
      case "set":
        return new Set(own.keys.map(keyAt));
      case "map":
        return new Map(own.keys.map((key, place) => [keyAt(key), revived(own.values[place])]));
      case undefined: {
        const members = value as Record<string, unknown>;
        for (const name of Object.keys(members)) members[name] = revived(members[name]);
        return members;
      }
    }
  };
  return revived(answer);
}
