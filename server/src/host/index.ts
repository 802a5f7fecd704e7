export type { Overrides } from "../config/config";
export { type ConfigStatus, createDiskHost, type DiskHost } from "./disk";
export { type Failure, type FindOptions, type FoundFiles, findFiles } from "./find";
export { isUri, normalizePath } from "./paths";
export { decodeSource, readSource, type Source, type SourceText, tooLarge } from "./read";
export { isInInstalledFolder } from "./skips";
export { liesWithin, sourceToChange, withBom, writeChange } from "./write";
