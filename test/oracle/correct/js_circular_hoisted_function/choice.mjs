import { pinned, latest } from "./catalog.mjs";
export const model = pinned ?? latest();
