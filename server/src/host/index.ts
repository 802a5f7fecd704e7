export { createDiskHost, type DiskHost } from "./disk";
export { type Failure, type FoundFiles, findFiles } from "./find";
export { isUri, normalizePath } from "./paths";
export { decodeSource, readSource, type Source, tooLarge } from "./read";
export { isInInstalledFolder } from "./skips";
export { liesWithin, sourceToChange, withBom, writeChange } from "./write";
