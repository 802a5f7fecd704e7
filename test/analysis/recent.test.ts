import { expect, test } from "vitest";
import { Recent } from "../../server/src/values/recent";

test("a store of recent values drops the oldest, and keeps the newest however large", () => {
  const recent = new Recent(4, (text) => text.length);
  for (const key of ["a", "b", "a", "c", "d"]) recent.put(key, "12");
  expect([...recent.keys()]).toEqual(["a", "c", "d"]);
  recent.put("e", "too large");
  expect(recent.get("e")).toBe("too large");
  recent.put("f", "");
  expect([...recent.keys()]).toEqual(["f"]);
});
