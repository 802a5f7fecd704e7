import constraints from "../../../schemas/catalog/constraints-usage.json";

/** The API's limits and fixed values. Each `source` is a key of the catalog's sources table. */
export const CONSTRAINTS = constraints;
