import { Draft } from "../disk/draft.ts";
import type { IndexWriter } from "../disk/index-file.ts";
import { groupByKey, NIL, NumberList } from "../disk/lists.ts";
import type { WikiIndex } from "../disk/wiki-index.ts";
import { writeIndex } from "../disk/write-index.ts";
import type { PackSink } from "./pack-files.ts";

interface PackIndexer extends PackSink {
  finish(): void;
}

/** Makes an index of a pack's rows. Its texts go in too, so the pack is never read again. */
export function packIndexer(out: IndexWriter): PackIndexer {
  const draft = new Draft();
  const { titles, leadsTo } = draft;
  const [sources, targets, places] = [new NumberList(), new NumberList(), new NumberList()];
  const textStarts = [0];
  let last = { source: "", title: NIL };

  return {
    link(source, target) {
      if (source !== last.source) last = { source, title: titles.add(source) };
      leadsTo.set(last.title, last.title);
      sources.push(last.title);
      targets.push(titles.add(target));
    },
    hasLinks(source) {
      const title = titles.add(source);
      return leadsTo.at(title) === title;
    },
    redirect: (source, end) => draft.addRedirect(titles.add(source), titles.add(end)),
    text(title, paragraphs) {
      const json = Buffer.from(JSON.stringify(paragraphs));
      out.write("texts", json);
      places.set(titles.add(title), textStarts.length - 1);
      textStarts.push((textStarts.at(-1) ?? 0) + json.length);
    },
    finish() {
      out.write("textStarts", Float64Array.from(textStarts));
      const { starts, members } = groupByKey(sources.all(), titles.texts.length);
      const links = members.map((row) => targets.at(row));
      for (let title = 0; title < titles.texts.length; title++) {
        if (![NIL, title].includes(leadsTo.at(title))) continue;
        draft.addArticle(title, places.at(title), links.subarray(starts[title], starts[title + 1]));
      }
      writeIndex(draft, out);
    },
  };
}

export function paragraphsIn({ file, placeOf }: WikiIndex, article: number): readonly string[] {
  const place = placeOf(article);
  if (place === NIL) return [];
  const range = file.bytes("textStarts", 8 * place, 8 * place + 16);
  return JSON.parse(file.bytes("texts", range.readDoubleLE(0), range.readDoubleLE(8)).toString());
}
