import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { test } from "node:test";
import { WordStates } from "../../../tools/models/taggers/word-states.js";
import { tinyBert } from "./tiny-bert.js";

const first = [["word", "abc", "place"]];
const second = [["person", "xy"]];
const options = { threads: 1 };

test("a follower gives its own states from its leader's work, and loads no model", async () => {
  const model = tinyBert("followed");
  const leader = await WordStates.fit(model, first, options);
  const alone = await WordStates.fit(model, second, options);
  const expected = [await alone.of(first, false), await alone.of(second, false)];
  const follower = new WordStates(alone.spec, options);
  follower.follow(leader);
  assert.notDeepEqual(await leader.of(first, false), expected[0]);
  renameSync(model, `${model}-gone`);
  assert.deepEqual(await follower.of([...second, ...first], false), expected.toReversed().flat());
  for (const encoder of [leader, alone]) await encoder.close();
  assert.deepEqual(await follower.of(first, false), expected[0]);
});

test("an encoder of other layers is not followed", async () => {
  const model = tinyBert("unlike");
  const leader = await WordStates.fit(model, first, { ...options, layers: 1 });
  const other = await WordStates.fit(model, first, { ...options, layers: 2 });
  const expected = await other.of(second, false);
  await other.close();
  other.follow(leader);
  await leader.of(second, false);
  assert.deepEqual(await other.of(second, false), expected);
  for (const encoder of [leader, other]) await encoder.close();
});
