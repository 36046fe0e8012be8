import { createFetcher } from "../../../core/crawl/fetcher.ts";
import { languageOfTag } from "../../../core/words/locales.ts";
import { loopbackResolver } from "../../stand-ins/site.ts";
import { PRACTICE } from "../../support/drawn.ts";
import type { WorldOptions } from "../../support/world.ts";
import * as admin from "./admin.ts";
import { modelDown, oddPages, smallWiki, wikiDown } from "./failures.ts";
import { hunts, otherSites } from "./hunts.ts";
import * as matches from "./matches.ts";
import * as platforms from "./platforms.ts";
import * as races from "./races.ts";
import * as refusals from "./refusals.ts";
import * as standings from "./standings.ts";
import type { Leg } from "./visit.ts";

/** The tour's legs, with the world that each needs. The bot's own language is the visitors'. */
export function tourIn(locale: string): { options: WorldOptions; legs: Record<string, Leg> }[] {
  const defaultLang = languageOfTag(locale);
  const fetcher = createFetcher({
    allowLocal: false,
    resolver: loopbackResolver,
    isPublic: () => true,
  });
  return [
    {
      options: { env: PRACTICE, replace: { defaultLang } },
      legs: { ...races, ...matches, ...standings, ...admin, ...refusals, hunts, ...platforms },
    },
    {
      options: {
        wiki: smallWiki(defaultLang),
        replace: { defaultLang, fetcher, retry: { firstDelayMs: 20, totalMs: 500 } },
      },
      legs: { oddPages, wikiDown, modelDown, otherSites },
    },
  ];
}
