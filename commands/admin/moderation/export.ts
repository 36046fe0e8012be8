import { buttons, say, text } from "../../../core/cards/card.ts";
import { writeClick } from "../../../core/cards/click.ts";
import { spaceOf } from "../../../core/place.ts";
import { standingsCsv } from "../../../core/standings/csv.ts";
import { spanText } from "../../../core/standings/span.ts";
import { bold, dotted } from "../../../core/words/text.ts";
import type { Runtime } from "../../../jobs/runtime.ts";
import type { Caller, Reply } from "../../command.ts";
import { localeOf } from "../../locale.ts";
import { Refused } from "../../refusals.ts";
import { spanOf } from "../../standings/standings.ts";
import { doneBy } from "./actions.ts";
import { ADMIN_LOG_WORDS as WORDS } from "./words.ts";

export async function askToExport(rt: Runtime, caller: Caller, typed = ""): Promise<Reply> {
  const span = await spanOf(rt, caller, typed);
  const [first] = await rt.standings.top(spaceOf(caller.place), span.name, 1);
  if (!first) throw new Refused("no-results", WORDS.nothingToExport);
  const click = writeClick({ do: "confirm", deed: "export", on: span.name, whose: undefined });
  return {
    card: say(
      WORDS.askToExport,
      text(bold(spanText(span))),
      buttons({ label: WORDS.export, click, style: "primary" }),
    ),
  };
}

export async function confirmExport(rt: Runtime, caller: Caller, table: string): Promise<Reply> {
  const space = spaceOf(caller.place);
  const span = await spanOf(rt, caller, table);
  const standings = await rt.standings.top(space, span.name);
  const names = await rt.people.names(
    space,
    standings.map(({ id }) => id),
  );
  const content = standingsCsv(span, standings, { names }, await localeOf(rt, caller));
  const done = await doneBy(rt, caller);
  await rt.moderation.record(space, { do: "export", table: span.name, ...done });
  return {
    card: say(dotted(WORDS.exported, spanText(span))),
    file: { name: `standings-${span.name}.csv`, content },
  };
}
