import { createHash } from "node:crypto";

/** Chance that its name decides. Each actor has its own, so that timing cannot reorder the draws. */
export function createDice(name: string) {
  let throws = 0;
  const random = () =>
    createHash("sha256").update(`${name}:${throws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (n: number) => Math.floor(random() * n);
  return {
    random,
    below,
    chance: (p: number) => random() < p,
    oneOf: <T>(items: readonly T[]) => items[below(items.length)],
  };
}

export type Dice = ReturnType<typeof createDice>;
