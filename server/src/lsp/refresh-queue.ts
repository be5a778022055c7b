/** Long enough to skip the keystrokes within a word, short enough to feel immediate. */
const DEBOUNCE_MS = 120;

/** Refreshes files one at a time after a pause in the changes, and lets requests in between them. */
export class RefreshQueue {
  private waiting: string[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly refresh: (uri: string) => void,
    private readonly finished?: () => void,
  ) {}

  /** Replaces whatever was waiting. */
  restart(uris: readonly string[]): void {
    this.waiting = [...new Set(uris)];
    this.continueAfter(DEBOUNCE_MS);
  }

  private continueAfter(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const uri = this.waiting.shift();
      if (uri === undefined) return this.finished?.();
      this.continueAfter(0);
      this.refresh(uri);
    }, delay);
  }
}
