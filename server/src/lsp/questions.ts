import { setTimeout as pause } from "node:timers/promises";
import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import type { OpenFiles } from "./open-files";

interface AboutFile {
  readonly textDocument: { readonly uri: string };
}

type Handler<Params, Answer> = (params: Params, token: CancellationToken) => Promise<Answer | ResponseError<never>>;

/**
 * Answers, in order, the requests that need a file's check. A helper's check runs its callers and can take seconds, so
 * edits, cancellations and completions are let in meanwhile.
 */
export class Questions {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly files: OpenFiles) {}

  /** For a question about a whole file. After an edit, the newer text answers it. */
  ofLatestText<Params extends AboutFile, Answer>(answer: (params: Params) => Answer): Handler<Params, Answer> {
    return (params, token) => this.inTurn(params, token, () => false, answer);
  }

  /** For a question about places, which mean nothing after an edit. */
  ofSameText<Params extends AboutFile, Answer>(answer: (params: Params) => Answer): Handler<Params, Answer> {
    return (params, token) => {
      const { uri } = params.textDocument;
      const asked = this.files.find(uri);
      return this.inTurn(params, token, () => this.files.find(uri) !== asked, answer);
    };
  }

  private inTurn<Params extends AboutFile, Answer>(
    params: Params,
    token: CancellationToken,
    isOutdated: () => boolean,
    answer: (params: Params) => Answer,
  ): Promise<Answer | ResponseError<never>> {
    const answered = this.last.then(async () => {
      for (;;) {
        if (token.isCancellationRequested) return new ResponseError<never>(LSPErrorCodes.RequestCancelled, "cancelled");
        if (isOutdated()) return new ResponseError<never>(LSPErrorCodes.ContentModified, "the text has changed");
        if (!this.files.prepare(params.textDocument.uri)) return answer(params);
        // A message takes several turns of the event loop to reach its handler, so one turn would not do.
        await pause();
      }
    });
    this.last = answered.catch(() => undefined);
    return answered;
  }
}
