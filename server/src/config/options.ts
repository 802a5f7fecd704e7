import type { Catalog } from "../catalog/types";
import type { Declared } from "../requests/request";
import type { Severity } from "../values/severity";

/** All that configuration decides for one file. */
export interface FileOptions {
  readonly catalog: Catalog;
  readonly declared: Declared;
  readonly severities: Readonly<Record<string, Severity | "off">>;
}
