import type { Rule } from "../rule";
import { droppedByLibrary } from "./dropped-by-library";
import { refusedByLibrary } from "./refused-by-library";

/** What a library does to a tool before the API sees it. */
export const LIBRARY_RULES: readonly Rule[] = [refusedByLibrary, droppedByLibrary];
