import { describe, expect, test } from "vitest";
import { CONVERSATION_RULES } from "../../server/src/rules/conversation";
import { alarms } from "../support/check";
import { describeWithPython } from "../support/python";
import { refusalOf } from "./history";
import { loopOf } from "./loops";
import { runJavaScript } from "./stubs/javascript";
import { runPython } from "./stubs/python";

const FIRST_SEED = Number(process.env.LOOP_SEED ?? 0);
const COUNT = Number(process.env.LOOP_COUNT ?? 80);
const isAboutLoop = (alarm) => CONVERSATION_RULES.some(({ id }) => alarm.includes(` ${id}:`));

async function judge(language, run) {
  const loops = Array.from({ length: COUNT }, (_, index) => loopOf(language, FIRST_SEED + index));
  const jobs = loops.flatMap(({ text, conversations }) =>
    conversations.map((replies) => ({ files: { [`main.${language}`]: text }, replies })),
  );
  const runs = (await run(jobs)).flat();
  const verdicts = loops.map(({ text, conversations }) => {
    const own = runs.splice(0, conversations.length);
    const refusal = own.flatMap(({ requests }) => requests.map(({ body }) => refusalOf(body))).find(Boolean);
    expect(refusal ?? own.find(({ error }) => error)?.error, text).toBe(refusal);
    return { text, refusal, raised: alarms(language, text).filter(isAboutLoop) };
  });
  const failing = verdicts.filter(({ refusal }) => refusal);
  const missed = failing.filter(({ raised }) => raised.length === 0);
  if (process.env.LOOP_COUNT) {
    console.log(missed.map(({ refusal, text }) => `Missed: ${refusal}\n${text}`).join("\n"));
    console.log(`${language}: ${COUNT - failing.length} pass, ${failing.length} fail, ${missed.length} missed`);
  }
  expect(verdicts.filter(({ refusal, raised }) => !refusal && raised.length > 0)).toEqual([]);
  expect(failing.length / COUNT).toBeGreaterThan(0.25);
  expect(failing.length / COUNT).toBeLessThan(0.75);
  expect(missed.length / failing.length).toBeLessThanOrEqual(0.2);
}

const CLAIM = "no loop that always passes is flagged, and four in five of the others are";
const TIMEOUT = 600_000;

describe("JavaScript loops", () => {
  test(CLAIM, () => judge("mjs", runJavaScript), TIMEOUT);
});

describeWithPython("Python loops", [], () => {
  test(CLAIM, () => judge("py", runPython), TIMEOUT);
});
