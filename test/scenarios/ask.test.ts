import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createFetcher } from "../../core/crawl/fetcher.ts";
import { worstCaseUsd } from "../../core/games/hunt/hunters/jev.ts";
import { believing } from "../hunt/believing.ts";
import { loopbackResolver, page, type Site, startSite } from "../stand-ins/site.ts";
import { outage } from "../support/hold.ts";
import { onBothPlatforms } from "../support/world.ts";

const BOILING = { question: "What is the boiling point of mercury?", site: "Tennis" };
const PRICE = "What does the cheapest plan cost?";

const wiki = {
  articles: {
    Tennis: { links: ["Nylon", "Wimbledon"] },
    Wimbledon: { links: ["Tennis"] },
    Tin: { links: ["Nylon"] },
    Nylon: { links: ["Mercury (element)"] },
    "Mercury (element)": {
      links: ["Nylon", "Tin"],
      paragraphs: ["Mercury boils at 356.73 °C under normal pressure."],
    },
  },
};
const mercury = believing({
  links: { Nylon: 0.6, Mercury: 0.9 },
  passages: { boils: 0.97 },
  spans: ["356.73 °C"],
});

let site: Site;
beforeAll(async () => {
  site = await startSite({
    "/": page("Acme", "<p>Acme makes anvils for every purpose.</p>", { "/pricing": "Pricing" }),
    "/pricing": page(
      "**Plans** @everyone",
      "<p>The cheapest plan costs $10 a month, &lt;!channel&gt;.</p>",
    ),
  });
});
afterAll(() => site.close());

onBothPlatforms(
  (world) => {
    test("each page read is a card, and the board ends with the answer and its trail", async () => {
      const { ann, channel, shown } = await world.table();
      world.models.scorer = mercury;
      await ann.command(channel, "ask", BOILING);
      const board = await shown("✅ 356.73 °C");
      expect(board.text).toContain("Mercury boils at 356.73 °C under normal pressure.");
      expect(board.text).toContain("Tennis → Nylon → Mercury (element)");
      expect(board.urls).toEqual([expect.stringMatching(/Mercury_%28element%29$/)]);
      expect((await shown("Page 1 · Tennis")).text).toMatch(
        /closeness 0% · answer 0%\n(🟧){6}.* 60% +Nylon/u,
      );
      expect((await shown(/Page \d · Mercury/)).text).toContain("closeness 97% · answer 97%");
    });

    test("the answer comes last, and only the leads that were opened are marked", async () => {
      const { ann, channel, shown } = await world.table();
      world.models.scorer = believing({
        links: { Nylon: 0.6, Wimbledon: 0.5, Mercury: 0.9, Tin: 0.3 },
        passages: { boils: 0.97 },
        spans: ["356.73 °C"],
      });
      await ann.command(channel, "ask", BOILING);
      expect((await shown("Page 1 · Tennis")).text).toMatch(/🟧.*Nylon.*\n.*🟧.*Wimbledon/u);
      expect((await shown(/Page \d · Mercury/)).text).toMatch(/🟦.*Tin/u);
      await expect.poll(() => channel.messages().at(-1)?.text).toContain("✅ 356.73 °C");
    });

    test("a refused key says how to ask Scout, which shows passages and no answer score", async () => {
      const { ann, channel, shown } = await world.table();
      world.models.fault = () => "bad-key";
      await ann.command(channel, "ask", BOILING);
      await shown(/key for Jev was refused.*ask again with rival:scout/s);
      await ann.command(channel, "ask", { ...BOILING, rival: "scout" });
      await shown(/closest .*may not answer.*Mercury boils at 356.73/s);
      expect((await shown(/Page \d · Mercury/)).text).not.toContain("answer");
    });

    test("Scout's question and answer are in the channel, and its pages in their thread", async () => {
      const { ann, channel, shown } = await world.table();
      await ann.command(channel, "ask", {
        question: "When does mercury boil under normal pressure?",
        rival: "scout",
      });
      await shown("Mercury boils at 356.73");
      expect((await shown(/Page \d · Mercury/)).inThread).toBe(true);
      const texts = (messages) => messages.map(({ text }) => text);
      expect(texts(channel.messages().filter(({ inThread }) => !inThread))).toEqual([
        expect.stringContaining("When does mercury boil"),
        expect.stringContaining("Mercury boils at 356.73"),
      ]);
      expect(
        texts(channel.messages())
          .join()
          .match(/356\.73/g),
      ).toHaveLength(1);
    });

    test("what Scout cannot answer leads with “Not found”", async () => {
      const { ann, channel, shown } = await world.table();
      const question = "Which Roman temple was sacred to Mercury?";
      const unsearchable = await ann.command(channel, "ask", { question, rival: "scout" });
      expect(unsearchable.text).toMatch(/^Not found\./);
      await ann.command(channel, "ask", { question, site: "Mercury (element)", rival: "scout" });
      await shown(/Mercury\?\s+Not found\..*may not answer.*Mercury boils/s);
    });

    test("three long passages in Japanese fit one message", async () => {
      const { ann, admin, channel, shown } = await world.table();
      const path = `/${encodeURIComponent("港".repeat(100))}`;
      const paragraphs = [1, 2, 3].map((n) => `<p>渡船${n}${"出発時刻".repeat(145)}`);
      site.pages[path] = page("港".repeat(120), paragraphs.join(""));
      await admin.command(channel, "settings", { sites: "on" });
      const address = `http://acme.example.com:${site.port}${path}`;
      await ann.command(channel, "ask", { question: "渡船", site: address, rival: "scout" });
      await shown(/渡船1.*渡船2.*渡船3/s);
    });

    test("when the wiki does not say, neither does the board", async () => {
      const { ann, channel, shown } = await world.table();
      world.models.scorer = believing({ links: { Nylon: 0.6 } });
      await ann.command(channel, "ask", BOILING);
      await shown(/Not found. Jev read 2 pages of .*, and none answers that/);
    });

    test("other sites are off until an admin allows them, and their text stays text", async () => {
      const { ann, admin, channel, shown } = await world.table();
      const options = { question: PRICE, site: `http://acme.example.com:${site.port}/` };
      const asked = site.requests.length;
      expect((await ann.command(channel, "ask", options)).text).toContain("are off here");
      expect(site.requests).toHaveLength(asked);

      await admin.command(channel, "settings", { sites: "on" });
      world.models.scorer = believing({
        links: { Pricing: 0.9 },
        passages: { cheapest: 0.9 },
        spans: ["$10 a month", "$10"],
      });
      await ann.command(channel, "ask", options);
      const board = await shown("✅ $10");
      expect(board.text).toContain("$10 a month, <!channel>.");
      expect(board.text).toContain("Acme → **Plans** @everyone");
    });

    test("a hunt says what it is waiting for, and can be cancelled", async () => {
      const { ann, channel, shown } = await world.table();
      const jev = outage("429", "429");
      onTestFinished(jev.release);
      world.models.fault = jev.answer;
      await ann.command(channel, "ask", BOILING);
      await shown("Waiting for Jev");
      await ann.command(channel, "cancel");
      await shown("Cancelled by its starter.");
    });

    test("a question past the limit is refused", async () => {
      const { ann, channel } = await world.table();
      expect((await ann.command(channel, "ask", { question: "why ".repeat(100) })).text).toContain(
        "too long",
      );
    });

    test("hunts may use half of a space's budget, and races the rest", async () => {
      const { ann, channel } = await world.table();
      const quest = {
        on: "wiki",
        pages: 15,
        hunter: { name: "Jev", basis: "probabilities" },
        question: BOILING.question,
      };
      Object.assign(world.bot.runtime.caps, { spaceUsd: worstCaseUsd(quest as never) * 1.5 });
      expect((await ann.command(channel, "ask", BOILING)).text).toMatch(
        /needs \$0\.12 .* allows it \$0\.09.*rival:scout/,
      );
      expect(
        (await ann.command(channel, "race", { start: "Tennis", target: "Nylon", watch: true }))
          .text,
      ).toContain("is on");
      Object.assign(world.bot.runtime.caps, { spaceUsd: 0 });
      const withScout = await ann.command(channel, "ask", { ...BOILING, rival: "scout" });
      expect(withScout.text).toContain("Scout is on its way");
    });
  },
  {
    wiki,
    replace: {
      fetcher: createFetcher({
        allowLocal: false,
        resolver: loopbackResolver,
        isPublic: () => true,
      }),
    },
  },
);

describe("with the guard as it ships", () =>
  onBothPlatforms((world) => {
    test("a local address is not fetched from chat", async () => {
      const { ann, admin, channel, shown } = await world.table();
      await admin.command(channel, "settings", { sites: "on" });
      const asked = site.requests.length;
      await ann.command(channel, "ask", { question: PRICE, site: site.origin });
      await shown(/Not found.*public/);
      expect(site.requests).toHaveLength(asked);
    });
  }));
