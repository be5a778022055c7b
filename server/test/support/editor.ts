import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { CLI } from "./built";

const CAPABILITIES: lsp.ClientCapabilities = {
  workspace: { workspaceEdit: { documentChanges: true }, didChangeWatchedFiles: { dynamicRegistration: true } },
};

/** The editor's end of a real connection to the built server. */
export class Editor {
  private readonly server = spawn(process.execPath, [CLI, "server", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  readonly connection = lsp.createProtocolConnection(this.server.stdout, this.server.stdin);
  private readonly documents = new Map<string, TextDocument>();
  private readonly published = new EventEmitter();
  private cellOrder: string[] = [];
  readonly registrations: lsp.Registration[] = [];

  private constructor(private readonly folder: string) {}

  static async start(folder: string, capabilities = CAPABILITIES): Promise<Editor> {
    const editor = new Editor(folder);
    const { connection } = editor;
    connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
      editor.published.emit(uri, diagnostics);
    });
    connection.onRequest(lsp.RegistrationRequest.type, ({ registrations }) => {
      editor.registrations.push(...registrations);
    });
    connection.listen();
    const workspaceFolders = [{ name: "jobs", uri: URI.file(folder).toString() }];
    await connection.sendRequest(lsp.InitializeRequest.type, {
      processId: process.pid,
      rootUri: null,
      capabilities,
      workspaceFolders,
    });
    await connection.sendNotification(lsp.InitializedNotification.type, {});
    return editor;
  }

  /** Gives the server's exit status. */
  async stop(): Promise<number | null> {
    const exited = once(this.server, "exit");
    await this.connection.sendRequest(lsp.ShutdownRequest.type);
    await this.connection.sendNotification(lsp.ExitNotification.type);
    await exited;
    this.connection.dispose();
    return this.server.exitCode;
  }

  /** Of a file or, after a `#`, of one of its cells. */
  uri(name: string): string {
    if (name.startsWith("untitled:")) return name;
    const [file = "", fragment] = name.split("#");
    const uri = URI.file(join(this.folder, file));
    return (fragment ? uri.with({ scheme: "vscode-notebook-cell", fragment }) : uri).toString();
  }

  async openNotebook(name: string, texts: Record<string, string>): Promise<void> {
    const { cells, opened } = this.cellsOf(name, texts);
    this.cellOrder = Object.keys(texts);
    await this.connection.sendNotification(lsp.DidOpenNotebookDocumentNotification.type, {
      notebookDocument: { uri: this.uri(name), notebookType: "jupyter-notebook", version: 1, cells },
      cellTextDocuments: opened,
    });
  }

  /** A cell that is taken out and put back is moved. */
  async spliceCells(name: string, start: number, deleteCount: number, texts: Record<string, string>): Promise<void> {
    const { cells, opened } = this.cellsOf(name, texts);
    const removed = this.cellOrder.splice(start, deleteCount, ...Object.keys(texts)).filter((cell) => !(cell in texts));
    const didClose = removed.map((cell) => ({ uri: this.uri(`${name}#${cell}`) }));
    await this.connection.sendNotification(lsp.DidChangeNotebookDocumentNotification.type, {
      notebookDocument: { uri: this.uri(name), version: 2 },
      change: { cells: { structure: { array: { start, deleteCount, cells }, didOpen: opened, didClose } } },
    });
  }

  private cellsOf(name: string, texts: Record<string, string>) {
    const opened: lsp.TextDocumentItem[] = [];
    const cells = Object.entries(texts).map(([cell, text]) => {
      const key = `${name}#${cell}`;
      if (!this.documents.has(key)) opened.push({ uri: this.uri(key), languageId: "python", version: 1, text });
      this.documents.set(key, TextDocument.create(this.uri(key), "python", 1, text));
      return { kind: lsp.NotebookCellKind.Code, document: this.uri(key) };
    });
    return { cells, opened };
  }

  /** The diagnostics that the server publishes next for the file. */
  nextDiagnostics(name: string): Promise<lsp.Diagnostic[]> {
    return new Promise((resolve) => this.published.once(this.uri(name), resolve));
  }

  async open(name: string, text: string): Promise<lsp.Diagnostic[]> {
    const item = { uri: this.uri(name), languageId: name.endsWith(".scala") ? "scala" : "python", version: 1, text };
    this.documents.set(name, TextDocument.create(item.uri, item.languageId, item.version, text));
    const diagnostics = this.nextDiagnostics(name);
    await this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument: item });
    return diagnostics;
  }

  /** Sends a change and does not wait for its diagnostics. */
  async change(name: string, change: lsp.TextDocumentContentChangeEvent): Promise<void> {
    const document = this.document(name);
    TextDocument.update(document, [change], document.version + 1);
    await this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges: [change],
    });
  }

  async close(name: string): Promise<lsp.Diagnostic[]> {
    const diagnostics = this.nextDiagnostics(name);
    const textDocument = { uri: this.uri(name) };
    await this.connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument });
    return diagnostics;
  }

  async changedOnDisk(name: string): Promise<void> {
    const changes: lsp.FileEvent[] = [{ uri: this.uri(name), type: lsp.FileChangeType.Changed }];
    await this.connection.sendNotification(lsp.DidChangeWatchedFilesNotification.type, { changes });
  }

  async hover(name: string, word: string): Promise<string | undefined> {
    const position = this.rangeOf(name, word).start;
    const textDocument = { uri: this.uri(name) };
    const hover = await this.connection.sendRequest(lsp.HoverRequest.type, { textDocument, position });
    return lsp.MarkupContent.is(hover?.contents) ? hover.contents.value : undefined;
  }

  async actions(name: string, word: string, only?: string[]): Promise<lsp.CodeAction[]> {
    const actions = await this.connection.sendRequest(lsp.CodeActionRequest.type, {
      textDocument: { uri: this.uri(name) },
      range: this.rangeOf(name, word),
      context: { diagnostics: [], only },
    });
    return (actions ?? []).filter((action): action is lsp.CodeAction => "edit" in action);
  }

  /** The file's text after the action. Like an editor, it refuses an edit that was made for another version. */
  applied(name: string, action: lsp.CodeAction | undefined): string {
    const document = this.document(name);
    const change = action?.edit?.documentChanges?.find(
      (each) => lsp.TextDocumentEdit.is(each) && each.textDocument.uri === document.uri,
    );
    if (!lsp.TextDocumentEdit.is(change)) throw new Error("the action has no versioned edit");
    if (change.textDocument.version !== document.version) throw new Error("the edit is for another version");
    return TextDocument.applyEdits(
      document,
      change.edits.filter((edit) => lsp.TextEdit.is(edit)),
    );
  }

  /** Where the word first stands. */
  rangeOf(name: string, word: string): lsp.Range {
    const document = this.document(name);
    const start = document.getText().indexOf(word);
    if (start < 0) throw new Error(`${name} does not hold "${word}"`);
    return { start: document.positionAt(start), end: document.positionAt(start + word.length) };
  }

  private document(name: string): TextDocument {
    const document = this.documents.get(name);
    if (!document) throw new Error(`${name} is not open`);
    return document;
  }
}
