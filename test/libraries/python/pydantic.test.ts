import { describe, expect, test } from "vitest";
import { alarms, analyse, fixed } from "../../support/check";
import { projectOf } from "../../support/project";

const IMPORTS = `import anthropic
from typing import Annotated, Literal, Optional, Union
from pydantic import BaseModel, ConfigDict, Field, HttpUrl, PositiveInt, TypeAdapter
`;

const send = (schema, more = '"strict": True') => `
tool = {"name": "book", "description": "Books a table.", "input_schema": ${schema}, ${more}}
anthropic.Anthropic().messages.create(model="claude-sonnet-4-6", max_tokens=9, messages=[], tools=[tool])
`;
const program = (classes, schema = "Booking.model_json_schema()", more?) => IMPORTS + classes + send(schema, more);
const closed = (...fields) =>
  `class Booking(BaseModel, extra="forbid"):\n${fields.map((field) => `    ${field}\n`).join("")}`;
const messageOf = (text) => analyse("py", text).analysis.findings.find(({ severity }) => severity === "error").message;

describe("a model in a strict tool", () => {
  test.each([
    ["guests: int = Field(ge=1)", "strict-unsupported-keyword: ge"],
    ["guests: Optional[int] = Field(None, le=9)", "strict-unsupported-keyword: le"],
    ["guests: Annotated[int, Field(gt=0)]", "strict-unsupported-keyword: gt"],
    ["guests: PositiveInt", "strict-unsupported-keyword: PositiveInt"],
    ["names: list[str] = Field(min_length=2)", "strict-unsupported-keyword: min_length"],
    ["names: set[str]", "strict-unsupported-keyword: set[str]"],
    ["photo: bytes", "strict-unsupported-keyword: bytes"],
    ["notes: dict[str, str]", "strict-open-object: dict[str, str]"],
    ["notes: dict", "strict-open-object: dict"],
    ['where: str = Field(alias="$filter")', 'invalid-property-key: "$filter"'],
    ['where: str = Field(alias="fine", validation_alias="ids[]")', 'invalid-property-key: "ids[]"'],
  ])("%s", (field, expected) => {
    expect(alarms("py", program(closed(field)))).toEqual([`error ${expected}`]);
  });

  test.each([
    "guests: int = Field(description='How many.')",
    "names: list[str] = Field(min_length=1)",
    'where: str = Field(serialization_alias="$filter")',
    "_seen: set[str] = set()",
    "guests: elsewhere.Count",
    "guests: Annotated[int, Field(ge=1), elsewhere.Hidden()]",
    "guests: int = Field(ge=1, json_schema_extra=elsewhere.drop_bounds)",
  ])("leaves alone %s", (field) => {
    expect(alarms("py", program(`import elsewhere\n${closed("city: str", field)}`))).toEqual([]);
  });

  test("names the argument that adds a bound, and moves it into the description", () => {
    const text = program(closed('guests: int = Field(ge=1, description="How many.")'));
    expect(messageOf(text)).toMatch(/^`ge=1` puts `minimum` into the schema\./);
    expect(fixed("py", text)).toContain('Field(description="How many. (minimum: 1)")');
  });

  test("renames an alias", () => {
    expect(fixed("py", program(closed('where: str = Field(alias="$filter")')))).toContain('alias="filter"');
  });

  test.each([
    ["class Booking(BaseModel):\n    city: str\n", 'class Booking(BaseModel, extra="forbid"):'],
    [
      "class Booking(BaseModel):\n    model_config = ConfigDict(frozen=True)\n    city: str\n",
      'frozen=True, extra="forbid"',
    ],
    ['class Booking(BaseModel):\n    model_config = {"extra": "allow"}\n    city: str\n', '{"extra": "forbid"}'],
  ])("closes an open model: %#", (classes, expected) => {
    expect(alarms("py", program(classes))).toEqual(["error strict-open-object: Booking"]);
    expect(fixed("py", program(classes))).toContain(expected);
  });

  test("`extra` is inherited, and does not reach a nested model", () => {
    const classes = `class Base(BaseModel):
    model_config = ConfigDict(extra="forbid")
class Guest(BaseModel):
    name: str
class Booking(Base):
    guest: Guest
`;
    expect(alarms("py", program(classes))).toEqual(["error strict-open-object: Guest"]);
  });

  test("a discriminator gives `oneOf`", () => {
    const member = (name) => `class ${name}(BaseModel, extra="forbid"):\n    kind: Literal["${name}"]\n`;
    const text = program(
      member("Bar") + member("Hall") + closed('room: Union[Bar, Hall] = Field(discriminator="kind")'),
    );
    expect(alarms("py", text)).toEqual(["error strict-unsupported-keyword: discriminator"]);
    expect(fixed("py", text)).toContain("= Field()");
  });

  test.each([
    [
      "transform_schema",
      program("class Booking(BaseModel):\n    n: PositiveInt\n", "anthropic.transform_schema(Booking)"),
    ],
    [
      "a schema that is closed afterwards",
      program(
        'class Booking(BaseModel):\n    n: int\nschema = Booking.model_json_schema()\nschema["additionalProperties"] = False\n',
        "schema",
      ),
    ],
    [
      "a generator of the user's",
      program("class Booking(BaseModel):\n    n: int\n", "Booking.model_json_schema(schema_generator=Closing)"),
    ],
    ["a base out of sight", program("from lib import Strict\nclass Booking(Strict):\n    n: int\n")],
    [
      "a hook",
      program(
        "class Booking(BaseModel):\n    n: int\n    @classmethod\n    def __get_pydantic_json_schema__(cls, schema, handler): return closed(handler(schema))\n",
      ),
    ],
    ["another library's BaseModel", program("from other import BaseModel\nclass Booking(BaseModel):\n    n: int\n")],
    ["Pydantic 1", program("from pydantic.v1 import BaseModel\nclass Booking(BaseModel):\n    n: int\n")],
  ])("is not blamed with %s", (_, text) => {
    expect(alarms("py", text)).toEqual([]);
  });
});

describe("the top level", () => {
  test("of a model that refers to itself has no type", () => {
    const text = program('class Booking(BaseModel):\n    parts: list["Booking"]\n', undefined, "");
    expect(alarms("py", text).map((alarm) => alarm.split(":")[0])).toEqual(["error invalid-schema-root"]);
    expect(messageOf(text)).toMatch(/^`Booking` refers to itself/);
  });

  test.each(["list[Booking]", "Union[Booking, int]"])("of TypeAdapter(%s) is no object", (type) => {
    const text = program(closed("city: str"), `TypeAdapter(${type}).json_schema()`, "");
    expect(alarms("py", text).map((alarm) => alarm.split(":")[0])).toEqual(["error invalid-schema-root"]);
  });
});

test("an example is checked against the model", () => {
  const withExample = (example) => program(closed("city: str"), undefined, `"input_examples": [${example}]`);
  expect(alarms("py", withExample('{"city": "Oslo"}'))).toEqual([]);
  expect(alarms("py", withExample('{"city": 3}'))).toEqual(["error invalid-example: 3"]);
});

test("a model in its own module has its finding there", () => {
  const project = projectOf({
    "/app/main.py": `import anthropic\nfrom models import Booking${send("Booking.model_json_schema()")}`,
    "/app/models.py": `from pydantic import BaseModel, Field\n${closed("guests: int = Field(ge=1)")}`,
  });
  const rulesIn = (name) => project.analyze(`/app/${name}`).findings.map(({ rule }) => rule);
  expect([rulesIn("main.py"), rulesIn("models.py")]).toEqual([[], ["strict-unsupported-keyword"]]);
});
