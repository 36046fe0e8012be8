// What one hop costs us, apart from any waiting. Usage: npx tsx bench/hop-overhead.ts
// The models' answers are recorded from the stand-in and replayed, so this times our code and the SDK's.
import { drawTable } from "../bot/cli/draw.ts";
import { createRacers } from "../bot/racers.ts";
import { readSettings } from "../bot/settings.ts";
import type { Racer } from "../core/hop/racer.ts";
import { takeHop } from "../core/hop/step.ts";
import { startModels } from "../test/stand-ins/models.ts";
import { manyLinks, sketchTurn } from "../test/support/hops.ts";

const SIZES = [50, 255, 700, 1500];
const HOPS = 101;

const recorded = new Map<string, string>();
const overTheWire = fetch;
globalThis.fetch = async (url, init): Promise<Response> => {
  const request = String(init?.body);
  const answer = recorded.get(request) ?? (await (await overTheWire(url, init)).text());
  recorded.set(request, answer);
  return new Response(answer);
};

async function medianHop(racer: Racer, size: number): Promise<string> {
  const pages = { Start: manyLinks(size, "History of France"), Target: manyLinks(size, "Paris") };
  const turn = sketchTurn(racer, { pages });
  const times: number[] = [];
  for (let hop = 0; hop < HOPS; hop++) {
    const startedAt = performance.now();
    await takeHop(turn);
    times.push(performance.now() - startedAt);
  }
  return `${times.sort((a, b) => a - b)[HOPS >> 1].toFixed(2)} ms`;
}

const models = await startModels();
const racers = createRacers(readSettings(models.env));
const rows = [["Median hop", ...SIZES.map((size) => `${size} links`)]];
for (const [id, strategy] of [
  ["jev", "full"],
  ["jev", "first255"],
  ["chat", "full"],
  ["scout", "full"],
] as const) {
  const racer = racers.racer(id, strategy);
  if (!racer) throw new Error(`The stand-in did not turn ${id} on.`);
  const row = [`${id}, ${strategy}`];
  for (const size of SIZES) row.push(await medianHop(racer, size));
  rows.push(row);
}
console.log(drawTable(rows).join("\n"));
await models.close();
