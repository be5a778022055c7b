import { Document, type Language } from "./document";

export function languageOf(path: string): Language | undefined {
  if (path.endsWith(".py")) return "python";
  return path.endsWith(".scala") ? "scala" : undefined;
}

export function openDocument(path: string, content: string, language: Language): Document {
  return new Document(path, language, content, [{ start: 0, end: content.length, language, code: content }]);
}
