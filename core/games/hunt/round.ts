import type { Fetcher } from "../../crawl/fetcher.ts";
import type { Decider } from "../../models/decide.ts";
import { type Meter, startMeter } from "../../models/meter.ts";
import type { Purse } from "../../models/purse.ts";
import { TOP_COUNT } from "../../racers/hop.ts";
import type { Link } from "../../reading/content.ts";
import { Unreadable } from "../../reading/unreadable.ts";
import type { RetryPolicy } from "../../retry.ts";
import { ServiceError } from "../../service-error.ts";
import { articleUrl, type Wiki } from "../../wiki/wiki.ts";
import { isScout, type NextLead, type Quest, type Reading, type Unread } from "./hunt.ts";
import { jevJudges } from "./hunters/jev.ts";
import { MAX_LINKS } from "./hunters/jev-prompts.ts";
import { type Judgement, shortlist } from "./hunters/leads.ts";
import { scoutJudges } from "./hunters/scout.ts";
import { type HuntPage, loadArticle, loadWebPage } from "./load.ts";
import { nextSteps, tried, triesLeft } from "./progress.ts";

export interface HuntParts {
  /** In the quest's language. */
  readonly wiki: Wiki;
  readonly fetcher: Fetcher;
  /** Absent when no key is set. */
  readonly decider: Decider | undefined;
  readonly retry: RetryPolicy;
  /** By default, no cap applies. */
  readonly purse?: Purse;
}

/**
 * Opens the next leads together, and returns the readings to append: none when the hunt is over.
 * It fails with a `ServiceError` when the wiki or the model does, and can then be run again.
 */
export async function huntRound(
  quest: Quest,
  readings: readonly Reading[],
  parts: HuntParts,
): Promise<Reading[]> {
  const steps = nextSteps(quest, readings);
  const landed = tried(readings);
  const opening = new Set(steps.map(({ lead }) => lead.address));
  const keep = Math.max(TOP_COUNT, triesLeft(quest, readings) - steps.length);

  async function read(step: NextLead, meter: Meter): Promise<Reading> {
    const { address } = step.lead;
    const page =
      quest.on === "wiki"
        ? await loadArticle(address, parts.wiki, meter)
        : await loadWebPage(address, parts.fetcher, meter, step.from === undefined);
    if (landed.has(page.address)) throw new Unreadable("already-read");
    landed.add(page.address);

    const isNew = (link: Link): boolean => !landed.has(link.address) && !opening.has(link.address);
    // Checking a link against a long robots.txt is slow, so only the shortlist is checked.
    const own = await shortlist(quest, page.links.filter(isNew), MAX_LINKS);
    const listed = page.listed.filter(isNew);
    const offered = listed.length > 0 ? await shortlist(quest, [...own, ...listed], Infinity) : own;
    const links = offered.filter(page.allows);
    const { leads, ...judged } = await judge(quest, { ...page, links }, parts, meter);
    const visit = { ...step, address: page.address, url: page.url, title: page.title };
    return {
      status: "read",
      ...visit,
      ...judged,
      leads: leads.slice(0, keep),
      links: links.length,
      ...meter.usage(),
    };
  }

  return Promise.all(
    steps.map((step) => {
      const meter = startMeter(parts.retry, parts.purse);
      return read(step, meter).catch((error): Unread => {
        if (!(error instanceof Unreadable)) throw error;
        const { address, title } = step.lead;
        const url = quest.on === "wiki" ? articleUrl(parts.wiki.source, address) : address;
        const visit = { ...step, address, url, title, pageMs: meter.usage().pageMs };
        return { status: "unread", ...visit, obstacle: error.obstacle, values: error.values };
      });
    }),
  );
}

/** The quest's own hunter judges every page, so that nobody's numbers go under another's name. */
async function judge(
  quest: Quest,
  page: HuntPage,
  parts: HuntParts,
  meter: Meter,
): Promise<Judgement> {
  if (isScout(quest)) return scoutJudges(quest, page, parts.wiki, meter);
  if (parts.decider) return jevJudges(quest, page, parts.decider, meter);
  const message = `${quest.hunter.name} began this hunt, but its key is no longer set. Ask again.`;
  throw new ServiceError(message, { service: "jev", transient: false });
}
