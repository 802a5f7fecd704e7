/** The versions of a library that a project may be using, as an npm range: `4.0.60`, `^4.0.0`, `>=2.5 <3`. */
export type VersionRange = string;

/** Loaded on first use, so that a file that asks for no version never pays for it. */
function semver(): typeof import("semver") {
  return require("semver");
}

/** Undefined for text that is no range, and for one that says nothing. */
export function versionRange(written: string): VersionRange | undefined {
  const range = semver().validRange(written, { loose: true });
  return range === null || range === "*" ? undefined : range;
}

/** Whether the version in use is within `wanted`. Undefined where it may or may not be. */
export function isWithin(used: VersionRange | undefined, wanted: VersionRange): boolean | undefined {
  if (used === undefined) return undefined;
  const options = { includePrerelease: true };
  if (semver().subset(used, wanted) || semver().satisfies(used, wanted, options)) return true;
  return semver().intersects(used, wanted, options) ? undefined : false;
}

/** Undefined where the range spans several. */
export function majorOf(used: VersionRange | undefined): number | undefined {
  const major = used === undefined ? undefined : semver().minVersion(used)?.major;
  return major !== undefined && isWithin(used, `${major}.x`) ? major : undefined;
}
