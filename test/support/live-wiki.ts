import { expect, onTestFinished } from "vitest";
import { createAllowance } from "../../core/wiki/mediawiki/allowance.ts";
import { localCache } from "../../core/wiki/mediawiki/cache.ts";
import { warmConnections } from "../../core/wiki/mediawiki/connection.ts";
import { type MediaWikiSetting, mediaWikis } from "../../core/wiki/mediawiki/mediawiki.ts";
import { localMeter } from "../../core/wiki/mediawiki/meter.ts";
import { startWikipedia, type WikipediaOptions } from "../stand-ins/wikipedia.ts";

/** The real client on a stand-in, with a clock to wind on. The test fails on any violation. */
export async function liveWiki(options: WikipediaOptions, setting: Partial<MediaWikiSetting> = {}) {
  const server = await startWikipedia(options);
  const dispatcher = warmConnections();
  const clock = { now: 0 };
  const counted: string[] = [];
  const wikis = mediaWikis({
    url: server.env.WIKI_URL,
    userAgent: "wikirace/1.0 (operator@example.org)",
    timeoutMs: 10_000,
    dispatcher,
    allowance: createAllowance(localMeter(Date.now), undefined),
    cache: localCache(),
    textCache: localCache(),
    pools: {},
    now: () => clock.now,
    count: (what) => counted.push(what),
    ...setting,
  });
  onTestFinished(async () => {
    await dispatcher.destroy();
    await server.close();
    expect(server.violations).toEqual([]);
  });
  return { server, wikis, wiki: wikis("en"), clock, counted };
}
