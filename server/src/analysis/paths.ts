/** Paths here are absolute with forward slashes, so they are taken apart as text. */

export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folder and those above it, nearest first. */
export function upFrom(folder: string): string[] {
  const folders: string[] = [];
  for (let current = folder; current; current = parentOf(current)) folders.push(current);
  return folders;
}

export function join(folder: string, relative: string): string {
  return relative
    .split("/")
    .reduce(
      (path, part) => (part === ".." ? parentOf(path) : part === "." || part === "" ? path : `${path}/${part}`),
      folder,
    );
}
