import * as v from "valibot";

export const SETTINGS_SECTION = "sparkvet";

/** Each is on unless it is set to false. */
export interface Settings {
  readonly shuffleHints: boolean;
  readonly actionHints: boolean;
  readonly recomputedLens: boolean;
  readonly methodHover: boolean;
  readonly frameHover: boolean;
}

/** From the editor's `sparkvet` section, whatever that holds. */
export function settingsOf(section: unknown): Settings {
  const isOn = (group: string, name: string): boolean =>
    !v.is(v.object({ [group]: v.object({ [name]: v.literal(false) }) }), section);
  return {
    shuffleHints: isOn("inlayHints", "shuffles"),
    actionHints: isOn("inlayHints", "actions"),
    recomputedLens: isOn("codeLens", "recomputed"),
    methodHover: isOn("hover", "methods"),
    frameHover: isOn("hover", "frames"),
  };
}
