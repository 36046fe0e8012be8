import { Parser } from "htmlparser2";
import { Redis } from "ioredis";
import { readSettings } from "../bot/settings.ts";
import { openWikis } from "../bot/wikis.ts";
import { readPage } from "../core/wiki/page-reader.ts";
import { startWikipedia } from "../test/stand-ins/wikipedia.ts";
import { RECORDED_SITE, recordedPage, recordedPageNames } from "../test/support/recorded-pages.ts";
import { startRedis } from "../test/support/redis.ts";

const TARGET_MB_PER_SECOND = 15;

async function medianMs(rounds: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
  }
  return times.sort((a, b) => a - b)[rounds >> 1] ?? Number.NaN;
}

const pages = new Map(recordedPageNames().map((name) => [name, recordedPage(name)]));
const articles = new Map(
  [...pages].map(([name, html]) => [name.replaceAll("_", " "), { links: [], html }]),
);
const [wikipedia, server] = await Promise.all([startWikipedia({ articles }), startRedis()]);
const redis = new Redis(server.url);
const { wikis, close } = await openWikis(readSettings(wikipedia.env), { redis });

const rows = [];
for (const [name, html] of pages) {
  const megabytes = Buffer.byteLength(html) / 1e6;
  const readerMs = await medianMs(15, () => readPage(html, RECORDED_SITE));
  const bareMs = await medianMs(15, () => new Parser({ onopentag() {} }).end(html));
  const cachedMs = await medianMs(201, () => wikis("en").page(name.replaceAll("_", " "), "racer"));
  rows.push({
    page: name,
    MB: Number(megabytes.toFixed(2)),
    "MB/s": Math.round((1000 * megabytes) / readerMs),
    "× bare parse": Number((readerMs / bareMs).toFixed(2)),
    "from Redis, ms": Number(cachedMs.toFixed(2)),
  });
}
console.table(rows);

redis.disconnect();
await Promise.all([close(), wikipedia.close(), server.close()]);
if (rows.some((row) => row["MB/s"] < TARGET_MB_PER_SECOND)) {
  console.error(`The reader is under ${TARGET_MB_PER_SECOND} MB/s on some page.`);
  process.exitCode = 1;
}
