import betas from "../../../schemas/catalog/betas.json";
import constraints from "../../../schemas/catalog/constraints.json";
import factories from "../../../schemas/catalog/factories.json";
import features from "../../../schemas/catalog/features.json";
import fields from "../../../schemas/catalog/fields.json";
import models from "../../../schemas/catalog/models.json";
import platforms from "../../../schemas/catalog/platforms.json";
import sources from "../../../schemas/catalog/sources.json";
import tokens from "../../../schemas/catalog/tokens.json";
import tools from "../../../schemas/catalog/tools.json";
import { createCatalog } from "./create";
import type { CatalogData } from "./entries";
import type { Catalog } from "./types";

/** The data by the file of schemas/catalog that holds it. */
export const builtinFiles = {
  betas,
  constraints,
  factories,
  features,
  fields,
  models,
  platforms,
  sources,
  tokens,
  tools,
};

// Imported JSON has no literal types, so the tests check the data's shape in the compiler's place.
export const builtinData: CatalogData = Object.assign({}, ...Object.values(builtinFiles));

export const builtinCatalog: Catalog = createCatalog(builtinData);
