/** Writes Python modules with enums, models and a function, from a seed. */
import { randomOf } from "../../oracle/random";

const IMPORTS = `import dataclasses, datetime, decimal, enum, pathlib, typing, uuid
from typing import Annotated, Any, ClassVar, Dict, List, Literal, Optional, Sequence, Union
from typing_extensions import NotRequired, TypedDict
import pydantic
from annotated_types import Ge, MaxLen
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, HttpUrl, PositiveInt, WithJsonSchema, conint, conlist, constr
from pydantic.alias_generators import to_camel
`;

const SCALARS = [
  ...["str", "int", "float", "bool", "bytes", "Any", "list", "dict", "decimal.Decimal", "pathlib.Path", "uuid.UUID"],
  ...["datetime.datetime", "datetime.date", "datetime.time", "datetime.timedelta", "HttpUrl", "PositiveInt"],
  ...["pydantic.AnyUrl", "pydantic.SecretStr", "pydantic.NonNegativeFloat", "pydantic.UUID4", "pydantic.StrictInt"],
  ...['Literal["a"]', 'Literal["a", "b"]', "Literal[1, 2]", 'Literal["a", 1, None]', "Literal[True]", "Literal[1.0]"],
  ...["conint(gt=-1, le=9)", "constr(max_length=4)", "conlist(int, min_length=2)", "Annotated[int, Ge(2)]"],
  ...['Annotated[str, "A note"]', 'Annotated[str, MaxLen(3), Field(description="Short")]', "Count"],
  ...["Annotated[int, AfterValidator(abs)]", 'Annotated[int, WithJsonSchema({"type": "string"})]'],
];

/** Types with the constraints and defaults that suit them. */
const CONSTRAINED = [
  { type: "int", constraints: ["ge=1", "gt=0, lt=10", "le=5", "multiple_of=2", "ge=None"], defaults: ["4", "-2"] },
  { type: "float", constraints: ["ge=0.5", "lt=1"], defaults: ["0.75"] },
  { type: "str", constraints: ["min_length=1", "max_length=9", 'pattern=r"^\\w+$"'], defaults: ['"x"', '""'] },
  { type: "list[str]", constraints: ["min_length=1", "min_length=2, max_length=3"], defaults: ["[]", '["a"]'] },
  { type: "dict[str, int]", constraints: ["max_length=3"], defaults: ["{}", '{"a": 1}'] },
  { type: "Union[int, float]", constraints: ["ge=1"], defaults: ["1"] },
];

const NOTES = [
  ...['description="What it is"', 'description="What it is"', 'title="Shown"', "examples=[]", "deprecated=True"],
  ...['alias="$NAME"', 'validation_alias="NAME[]", alias="other_NAME"', 'serialization_alias="out"'],
  ...['json_schema_extra={"x-kind": "k"}', "json_schema_extra=lambda schema: schema.clear()", "frozen=True"],
];

const CONFIGS = [
  'model_config = ConfigDict(extra="forbid")',
  'model_config = {"extra": "allow"}',
  'model_config = ConfigDict(extra="ignore", title="Titled", populate_by_name=True)',
  "model_config = ConfigDict(alias_generator=to_camel)",
  "model_config = ConfigDict(str_max_length=5)",
  'class Config:\n        extra = "forbid"',
  "_cache: int = 0\n    LIMIT: ClassVar[int] = 3",
];

const NAMES = ["city", "max_count", "item2go", "title_of", "when", "is_open"];

/** The module defines the model `Root` and, after `decorator`, the function `look_up`. */
export function generateModule(seed, { decorator = "", firstParameter = "" } = {}) {
  const { below, chance, pick } = randomOf(seed);
  const classes = ["Colour", "Level", "Point", "Options", "Cat"];

  function type(depth = 0) {
    if (depth > 1 || chance(0.55)) return chance(0.3) ? pick(classes) : pick(SCALARS);
    const [one, other] = [type(depth + 1), type(depth + 1)];
    return pick([
      ...[
        `list[${one}]`,
        `List[${one}]`,
        `Sequence[${one}]`,
        "set[int]",
        `Optional[${one}]`,
        `typing.Optional[${one}]`,
      ],
      ...[`Union[${one}, ${other}]`, `Union[None, ${one}, ${other}]`, "int | str | None", "Cat | None"],
      ...[`dict[str, ${one}]`, `Dict[Colour, ${one}]`, `tuple[${one}, ${other}]`, `tuple[${one}, ...]`],
    ]);
  }

  function member(name) {
    const note = chance(0.5) ? [pick(NOTES).replaceAll("NAME", name)] : [];
    if (chance(0.05)) return `${name}: Union[Cat, Dog] = Field(discriminator="kind")`;
    if (chance(0.05)) return `${name}: Colour = Colour.RED`;
    if (chance(0.55))
      return `${name}: ${type()}${pick(["", "", " = None", ` = Field(${note})`, ` = Field(..., ${note})`])}`;
    const { type: plain, constraints, defaults } = pick(CONSTRAINED);
    const written = chance(0.3) ? `Optional[${plain}]` : plain;
    const settings = [pick(constraints), ...note].join(", ");
    const fallback = pick(defaults);
    return pick([
      `${name}: ${written} = ${fallback}`,
      `${name}: ${written} = Field(${settings})`,
      `${name}: ${written} = Field(${fallback}, ${settings})`,
      `${name}: ${written} = pydantic.Field(default_factory=lambda: ${fallback}, ${settings})`,
      `${name}: Annotated[${written}, Field(${settings})] = ${fallback}`,
      `${name}: Annotated[${written}, Field(default=${fallback}, ${settings})]`,
      `${name}: Optional[Annotated[${plain}, Field(${pick(constraints)})]] = None`,
    ]);
  }

  const someNames = () => NAMES.filter(() => chance(0.45));

  function model(name, bases) {
    const lines = [
      ...(chance(0.5) ? [`"""The ${name} of it.\n\n    More on that.\n    """`] : []),
      ...(chance(0.4) ? [pick(CONFIGS)] : []),
      ...someNames().map(member),
      ...(chance(0.12) ? [`children: ${pick([`list["${name}"]`, `"Optional[${name}]"`])} = None`] : []),
    ];
    classes.push(name, name);
    return `class ${name}(${pick(bases)}):\n${[...lines, "pass"].map((line) => `    ${line}\n`).join("")}`;
  }

  const models = [model("Inner", ["BaseModel", 'BaseModel, extra="forbid"']), model("Root", ["BaseModel", "Inner"])];
  const names = someNames();
  const parameters = names.map((name) => (chance(0.05) ? `${name}=${below(3)}` : member(name)));
  const described = names.filter((name, index) => parameters[index].startsWith(`${name}:`) && chance(0.7));
  const section = described.map(
    (name) => `        ${name}${pick(["", " (str)"])}: The ${name},\n            at length.\n`,
  );
  const doc = pick([
    "Looks it up.",
    `Looks it up.\n\n    Then says so.\n\n    Args:\n${section.join("")}\n    Returns:\n        The result.\n    `,
    `\n    Looks it up\n    on two lines.\n\n    Args:\n${section.join("")}    `,
    `Looks it up.\n\n${described.map((name) => `    :param ${name}: The ${name}.\n`).join("")}    `,
  ]);
  return `${IMPORTS}
Count = Annotated[int, Field(ge=0)]

class Colour(${pick(["str, enum.Enum", "enum.Enum"])}):
    ${pick(['"""A colour."""', ""])}
    RED = "red"
    GREEN = ${pick(['"green"', '"green"', '"red"'])}

class Level(enum.IntEnum):
    LOW = 1
    HIGH = ${pick(["2", "enum.auto()"])}

@dataclasses.dataclass
class Point:
    ${pick(['"""A place."""', ""])}
    x: int
    y: float = ${pick(["1.5", "dataclasses.field(default=2.5)"])}

class Options(TypedDict${pick(["", ", total=False"])}):
    ${pick(['"""Some options."""', ""])}
    depth: int
    label: NotRequired[str]

class Cat(BaseModel):
    kind: Literal["cat"]

class Dog(BaseModel):
    kind: Literal["dog"]

${models.join("\n")}
${decorator}
def look_up(${[firstParameter, parameters.length > 0 ? "*" : "", ...parameters].filter(Boolean).join(", ")}):
    """${doc}"""
`;
}
