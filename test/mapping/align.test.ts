import assert from "node:assert/strict";
import { test } from "node:test";
import { alignSpaces, mean, openVectors, rotatedCopy } from "../../lib/index.js";
import "../support.js";

for (const method of ["self-learning", "sinkhorn", "wgan", "adversarial"] as const)
  test(`${method} recovers a known rotation under noise`, async () => {
    const source = (await openVectors("english")).head(1000);
    const { translations } = await alignSpaces(source, rotatedCopy(source, 0.1), {
      method,
      steps: 30,
    });
    assert.ok(mean(translations.map((to, row) => Number(to === row))) > 0.95);
  });
