// A hundred races at once, and then a thousand, with the stand-ins' limits lifted. Then a hundred
// on big pages, until the last card is posted.
// Usage: npm run bench -- load [discord|slack] [hops|cards]

import { chosen, target } from "./support/figures.ts";
import { measureLoad } from "./support/watched-races.ts";

const platforms = chosen("discord", "slack");

async function measureHops(): Promise<void> {
  const pairs = [];
  for (const platform of platforms) {
    const few = await measureLoad(platform, { races: 100, links: 100 });
    pairs.push([few, await measureLoad(platform, { races: 1000, links: 100 })] as const);
  }
  console.table(pairs.flat());

  const big = pairs.map(([, many]) => many);
  target(
    "500 hops a second",
    big.every((row) => row["hops/s"] >= 500),
  );
  target(
    "acknowledgements within 250 ms at p99",
    big.every((row) => row["ack p99 ms"] <= 250),
  );
  target(
    "under 400 MB a process",
    big.every((row) => Math.max(row["bot MB"], row["worker MB"]) < 400),
  );
  for (const cost of ["seconds", "worker MB", "Redis MB"] as const) {
    target(
      `ten times the races, at most ten times the ${cost}`,
      pairs.every(([few, many]) => many[cost] <= 10 * few[cost]),
    );
  }
}

async function measureCards(): Promise<void> {
  const rows = [];
  for (const platform of platforms) {
    rows.push(await measureLoad(platform, { races: 100, links: 700, toLastCard: true }));
  }
  console.table(rows);
}

for (const part of chosen("hops", "cards")) await (part === "hops" ? measureHops : measureCards)();
