/** The types whose schema is always the same, by their imported names. */
import type { Keywords } from "./keywords";

const formatted = (format: string, more: Keywords = {}): Keywords => ({ type: "string", format, ...more });

export const SCALARS: ReadonlyMap<string, Keywords> = new Map(
  Object.entries({
    "builtins.str": { type: "string" },
    "builtins.int": { type: "integer" },
    "builtins.float": { type: "number" },
    "builtins.bool": { type: "boolean" },
    "builtins.bytes": formatted("binary"),
    "builtins.object": {},
    "typing.Any": {},
    "datetime.datetime": formatted("date-time"),
    "datetime.date": formatted("date"),
    "datetime.time": formatted("time"),
    "datetime.timedelta": formatted("duration"),
    "uuid.UUID": formatted("uuid"),
    "pathlib.Path": formatted("path"),
    "ipaddress.IPv4Address": formatted("ipv4"),
    "ipaddress.IPv6Address": formatted("ipv6"),
    "pydantic.StrictStr": { type: "string" },
    "pydantic.StrictInt": { type: "integer" },
    "pydantic.StrictFloat": { type: "number" },
    "pydantic.StrictBool": { type: "boolean" },
    "pydantic.PositiveInt": { type: "integer", exclusiveMinimum: 0 },
    "pydantic.NegativeInt": { type: "integer", exclusiveMaximum: 0 },
    "pydantic.NonNegativeInt": { type: "integer", minimum: 0 },
    "pydantic.NonPositiveInt": { type: "integer", maximum: 0 },
    "pydantic.PositiveFloat": { type: "number", exclusiveMinimum: 0 },
    "pydantic.NegativeFloat": { type: "number", exclusiveMaximum: 0 },
    "pydantic.NonNegativeFloat": { type: "number", minimum: 0 },
    "pydantic.NonPositiveFloat": { type: "number", maximum: 0 },
    "pydantic.AwareDatetime": formatted("date-time"),
    "pydantic.EmailStr": formatted("email"),
    "pydantic.UUID4": formatted("uuid4"),
    "pydantic.FilePath": formatted("file-path"),
    "pydantic.DirectoryPath": formatted("directory-path"),
    "pydantic.SecretStr": formatted("password", { writeOnly: true }),
    "pydantic.AnyUrl": formatted("uri", { minLength: 1 }),
    "pydantic.AnyHttpUrl": formatted("uri", { minLength: 1 }),
    "pydantic.HttpUrl": formatted("uri", { minLength: 1, maxLength: 2083 }),
  }),
);

/** Functions that make a type with constraints. */
export const CONSTRAINED: ReadonlyMap<string, string> = new Map([
  ["pydantic.conint", "integer"],
  ["pydantic.confloat", "number"],
  ["pydantic.constr", "string"],
  ["pydantic.conlist", "array"],
]);

export const COLLECTIONS: ReadonlyMap<string, "list" | "set" | "tuple" | "dict"> = new Map([
  ["builtins.list", "list"],
  ["typing.List", "list"],
  ["typing.Sequence", "list"],
  ["collections.Sequence", "list"],
  ["builtins.set", "set"],
  ["builtins.frozenset", "set"],
  ["typing.Set", "set"],
  ["typing.FrozenSet", "set"],
  ["builtins.tuple", "tuple"],
  ["typing.Tuple", "tuple"],
  ["builtins.dict", "dict"],
  ["typing.Dict", "dict"],
  ["typing.Mapping", "dict"],
  ["collections.Mapping", "dict"],
]);
