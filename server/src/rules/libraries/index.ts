import type { Rule } from "../rule";
import { droppedByLibrary } from "./dropped-by-library";
import { invalidToolList } from "./invalid-tool-list";
import { refusedByLibrary } from "./refused-by-library";

/** What a library does to tools before the API sees them, and what it hands over in their place. */
export const LIBRARY_RULES: readonly Rule[] = [refusedByLibrary, droppedByLibrary, invalidToolList];
