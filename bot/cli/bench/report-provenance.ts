import { createRequire } from "node:module";
import { html } from "hono/html";
import { PACKAGE } from "../../../core/package.ts";
import type { Markup } from "./charts.ts";
import type { BenchTerms } from "./out-file.ts";
import type { BenchResults } from "./print.ts";
import type { Scorecard } from "./summary.ts";

/** What it takes to run the races again. */
export interface Provenance {
  readonly terms: BenchTerms;
  readonly command: string;
}

export function howToRepeat(
  { wiki }: BenchResults,
  { terms, command }: Provenance,
  cards: readonly Scorecard[],
): Markup {
  const lines = cards.flatMap(({ runs }) => [...runs.values()]);
  const versions = new Set(lines.map(({ version }) => version));
  const ofJev = (field: "jevModel" | "maxOptions"): string => {
    const values = lines.flatMap((line) =>
      line.racer === "jev" ? (line[field] ?? "not recorded") : [],
    );
    return [...new Set(values)].join(" and ");
  };
  const sdk: { version: string } = createRequire(import.meta.url)("ai/package.json");
  const { name, snapshot, articleBase } = wiki.source;
  const facts = {
    Wiki: [`${name} (${wiki.lang})`, snapshot ?? articleBase].filter(Boolean).join(", "),
    Mode: terms.mode,
    Seed: terms.seed,
    Level: terms.level,
    JEV_MODEL: ofJev("jevModel"),
    JEV_MAX_OPTIONS: ofJev("maxOptions"),
    Versions: `wikirace ${[...versions].join(" and ") || PACKAGE.version}, AI SDK ${sdk.version}, Node ${process.versions.node}`,
    Written: new Date().toISOString().slice(0, "yyyy-mm-dd".length),
  };
  return html`<pre>${command}</pre>
<dl>${Object.entries(facts).map(([term, fact]) => fact && html`<dt>${term}</dt><dd>${fact}</dd>`)}</dl>
<p class="notes">A model may answer the same question differently each time${wiki.graph ? "" : ", and a live wiki changes"}.</p>`;
}
