import { expect, test } from "vitest";
import { billed } from "./billing.ts";

function ledger() {
  const booked = [];
  const rt = {
    metrics: { spentUsd: { inc() {} } },
    budget: { charge: async (_game, usd) => void booked.push(usd) },
  };
  return { booked, bill: (work) => billed(rt, { id: "race" }, work) };
}

test("a hop's calls are booked together, after its work", async () => {
  const { booked, bill } = ledger();
  await bill(async (onCost) => {
    onCost(1);
    onCost(2);
    expect(booked).toEqual([]);
  });
  expect(booked).toEqual([3]);
});

test("a heat that answers after another has failed the hop is booked too", async () => {
  const { booked, bill } = ledger();
  const lateHeats = [];
  const hop = bill(async (onCost) => {
    onCost(1);
    lateHeats.push(() => onCost(2));
    throw new Error("No credit.");
  });
  await expect(hop).rejects.toThrow("No credit.");
  for (const answer of lateHeats) answer();
  expect(booked).toEqual([1, 2]);
});
