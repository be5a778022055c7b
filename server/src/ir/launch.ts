import type { Span } from "../source/span";

/** A setting that is written outside the program. Its span is the key, or the option that stands for it. */
export interface LaunchSetting extends Span {
  readonly key: string;
  /** Absent where it holds a variable. */
  readonly value: string | undefined;
  /** The command, line or entry that it is in. */
  readonly statement: Span;
}

/** What a shell script, a `spark-defaults.conf` or a `%%configure` cell says. */
export interface Launches {
  /** The settings of each application that it starts. */
  readonly applications: readonly (readonly LaunchSetting[])[];
  readonly comments: readonly Span[];
}
