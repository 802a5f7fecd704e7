import { beforeAll, describe, expect, test } from "vitest";
import { checkRequest } from "../../server/src/api";
import { TODAY } from "../support/project";
import { describeWithPython } from "../support/python";
import { generate } from "./generate";
import { isAlarm, judge, judgePrograms, shareCaught } from "./judge";
import { LANGUAGES } from "./languages";
import { THEMES } from "./themes";

const COUNT = 200;

/** The share of mistakes caught in those programs. Raise it when the evaluator improves. */
const FLOOR = { js: 0.4, py: 0.3 };

function suiteOf(name) {
  let verdicts = [];
  const listed = (key) => verdicts.flatMap((each) => each[key].map((text) => `seed ${each.program.seed}: ${text}`));

  beforeAll(async () => {
    verdicts = await judgePrograms(LANGUAGES[name], 1, COUNT);
  });

  test("every program runs, sends a request and can be read", () => expect(listed("failures")).toEqual([]));

  test("some run bears out every error and warning", () => expect(listed("falseAlarms")).toEqual([]));

  test("the share of mistakes caught does not fall", () => {
    const { mistakes, share } = shareCaught(verdicts);
    expect(mistakes).toBeGreaterThan(COUNT / 5);
    expect(share).toBeGreaterThanOrEqual(FLOOR[name]);
  });
}

describe("generated JavaScript", () => suiteOf("js"));
describeWithPython("generated Python", [], () => suiteOf("py"));

function requestOf({ betas = [], ...parameters }) {
  const body = { max_tokens: 9, messages: [{ role: "user", content: "Hi" }], ...parameters };
  return { body, headers: { "anthropic-beta": betas.join(",") }, today: TODAY };
}

describe("the oracle itself", () => {
  test("a seed gives the same program every time", () => {
    expect(generate(LANGUAGES.js, 7)).toEqual(generate(LANGUAGES.js, 7));
    expect(generate(LANGUAGES.js, 7).files).not.toEqual(generate(LANGUAGES.js, 8).files);
  });

  test.each(THEMES)("theme %# is accepted when good and refused when bad", ({ fixed, subjects }) => {
    const alarmsWhen = (side) => {
      const values = Object.fromEntries(subjects.map((subject) => [subject.parameter, subject[side]]));
      return checkRequest(requestOf({ ...fixed, ...values })).filter(isAlarm);
    };
    expect(alarmsWhen("good")).toEqual([]);
    expect(alarmsWhen("bad")).toHaveLength(1);
  });

  test("an alarm is false unless a recorded request breaks its rule", () => {
    const retired = "claude-3-opus-20240229";
    const text = `import anthropic\nanthropic.Anthropic().messages.create(model="${retired}", max_tokens=9, messages=[])`;
    const sending = (model) => judge({ files: { "main.py": text } }, [{ requests: [requestOf({ model })] }]);
    expect(sending(retired)).toMatchObject({ falseAlarms: [], caught: ["retired-model"] });
    expect(sending("claude-opus-5")).toMatchObject({
      falseAlarms: [expect.stringContaining("retired-model")],
      caught: [],
    });
  });
});
