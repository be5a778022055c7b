import type { Rule } from "../rule";
import { aqeDisabled } from "./aqe-disabled";
import { lateStaticConfig } from "./late-static-config";
import { misspeltConfig } from "./misspelt-config";
import { riskyConfig } from "./risky-config";

export const SETTINGS_RULES: readonly Rule[] = [lateStaticConfig, misspeltConfig, aqeDisabled, riskyConfig];
