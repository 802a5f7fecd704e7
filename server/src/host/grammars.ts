import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { GrammarLoader } from "../syntax/parsers";

/** They lie beside the bundle. */
export const loadGrammar: GrammarLoader = (fileName) => readFileSync(join(__dirname, fileName));
