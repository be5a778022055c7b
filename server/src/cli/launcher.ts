#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { loadBundle } from "./bundle";

void loadBundle(__dirname).main.run(process.argv.slice(2), setFlagsFromString);
