import { afterAll, describe, expect, test } from "vitest";
import { ATLAS, COFFEE } from "../support/atlas.ts";
import { haveMediaWiki, startMediaWiki } from "../support/mediawiki.ts";
import { walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const wikitext = Object.fromEntries([
  ...Object.entries(ATLAS.articles).map(([title, { links }]) => {
    const linked = Object.values(links)
      .flat()
      .map((link) => `[[${link}]]`);
    return [title, `'''${title}''' is an article. ${linked.join(", ")}`];
  }),
  ...Object.entries(ATLAS.redirects ?? {}).map(([from, to]) => [from, `#REDIRECT [[${to}]]`]),
]);

describe.runIf(haveMediaWiki())("against a real MediaWiki", () => {
  let started: ReturnType<typeof startMediaWiki> | undefined;
  afterAll(async () => (await started)?.close());

  onBothPlatforms(
    (world) => {
      test("the channel watches Jev's race", async () => {
        const { ann, channel, shown } = await world.table();
        await ann.command(channel, "race", { ...COFFEE, watch: true });
        expect((await shown("Jev arrived in 3 hops.")).text).toContain(
          "Coffee → Ottoman Empire → Egypt → Napoleon",
        );
        // The red link is not offered.
        expect((await shown("Hop 1")).text).toContain("9 links");
        expect(world.wiki.requests).toEqual([]);
      });

      test("a player wins through a redirect", async () => {
        const { ann, race, shown } = await world.table();
        const { panels } = await race([ann]);
        const back = await walk(ann, panels[0], "Coffee bean");
        await walk(ann, back, "Brazil", "Portugal", "Napoleon Bonaparte");
        await shown("Ann wins in 3 hops");
      });
    },
    {
      async env() {
        started ??= startMediaWiki(wikitext);
        return (await started).env;
      },
    },
  );
});
