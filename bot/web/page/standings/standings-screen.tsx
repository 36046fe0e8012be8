import type { JSX } from "preact";
import { say } from "../shared/locale.ts";
import { ReplyCard } from "../shared/reply-card.tsx";
import { STANDINGS_PAGE_WORDS as WORDS } from "./words.ts";

const PERIOD_KEY = "wikirace-period";

export function StandingsScreen(): JSX.Element {
  const period = sessionStorage.getItem(PERIOD_KEY) ?? undefined;
  return (
    <section class="narrow standings" data-repeats>
      <h1>{say(WORDS.heading)}</h1>
      <ReplyCard first={{ name: "leaderboard", period }} onPressed={keepPeriod} />
      <ReplyCard first={{ name: "stats" }} />
    </section>
  );
}

export function HistoryScreen(): JSX.Element {
  return (
    <section class="narrow history" data-repeats>
      <h1>{say(WORDS.history)}</h1>
      <ReplyCard first={{ name: "history" }} />
    </section>
  );
}

function keepPeriod(click: string): void {
  const [verb, period] = click.split(".");
  if (verb === "board" && period) sessionStorage.setItem(PERIOD_KEY, period);
}
