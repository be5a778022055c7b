import type {
  Connection,
  NotebookDocument,
  TextDocumentIdentifier,
  TextDocumentItem,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { OpenFiles } from "./open-files";

/** Every cell, also prose, so that cells have the numbers that they have in the file. */
export const NOTEBOOK_SYNC = { notebookSelector: [{ notebook: "jupyter-notebook" }] };

/**
 * Keeps `files` up to date with the editor's notebooks, and calls `changed` with each one's URI. The protocol library's
 * own `NotebookDocuments` would do this, but it reports no change when a cell is only moved.
 */
export function syncNotebooks(connection: Connection, files: OpenFiles, changed: (uri: string) => void): void {
  const notebooks = new Map<string, NotebookDocument>();
  const texts = new Map<string, TextDocument>();
  const sync = connection.notebooks.synchronization;

  function openCells(items: readonly TextDocumentItem[] = []): void {
    for (const { uri, languageId, version, text } of items)
      texts.set(uri, TextDocument.create(uri, languageId, version, text));
  }

  function closeCells(cells: readonly TextDocumentIdentifier[] = []): void {
    for (const { uri } of cells) {
      texts.delete(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    }
  }

  function update(notebook: NotebookDocument): void {
    notebooks.set(notebook.uri, notebook);
    files.updateNotebook(
      notebook,
      notebook.cells.map((cell) => texts.get(cell.document)),
    );
    changed(notebook.uri);
  }

  sync.onDidOpenNotebookDocument(({ notebookDocument, cellTextDocuments }) => {
    openCells(cellTextDocuments);
    update(notebookDocument);
  });

  sync.onDidChangeNotebookDocument(({ notebookDocument: { uri }, change }) => {
    const notebook = notebooks.get(uri);
    if (!notebook) return;
    const { structure, data = [], textContent = [] } = change.cells ?? {};
    // A cell whose language changes is closed and opened again.
    closeCells(structure?.didClose);
    openCells(structure?.didOpen);
    for (const { document, changes } of textContent) {
      const text = texts.get(document.uri);
      if (text) TextDocument.update(text, changes, document.version);
    }
    const { start = 0, deleteCount = 0, cells: added = [] } = structure?.array ?? {};
    const cells = notebook.cells
      .toSpliced(start, deleteCount, ...added)
      .map((cell) => data.find((other) => other.document === cell.document) ?? cell);
    update({ ...notebook, metadata: change.metadata ?? notebook.metadata, cells });
  });

  sync.onDidCloseNotebookDocument(({ notebookDocument: { uri }, cellTextDocuments }) => {
    closeCells(cellTextDocuments);
    notebooks.delete(uri);
    files.close(uri);
    changed(uri);
  });
}
