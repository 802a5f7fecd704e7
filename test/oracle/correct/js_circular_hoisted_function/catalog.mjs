import { model } from "./choice.mjs";
export var pinned = "claude-3-opus-20240229";
export function latest() { return "claude-opus-5"; }
export const describe = () => model;
