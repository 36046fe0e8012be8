import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readFetchedText } from "../../core/wiki/page-reader.ts";
import type { Site } from "../../core/wiki/site.ts";
import type { ArticleText } from "../../core/wiki/wiki.ts";
import { sharedData } from "./needs.ts";

/** The namespaces that the recorded pages link to. */
export const RECORDED_SITE: Site = {
  articlePath: "/wiki/",
  namespaces: `special talk wikipedia file template help category portal book datei kategorie
    خاص ملف تصنيف بوابة ويكيبيديا قالب مساعدة
    spezial hilfe spécial fichier aide catégorie portail modèle wikipédia projet discussion
    特別 ファイル プロジェクト template‐ノート`.split(/\s+/),
};

export function recordedPageNames(folder = "pages"): string[] {
  return readdirSync(sharedData(folder)).map((file) => file.replace(".html.gz", ""));
}

export function recordedPage(name: string, folder = "pages"): string {
  return gunzipSync(readFileSync(sharedData(`${folder}/${name}.html.gz`))).toString();
}

/** Every recorded page, as its name and its folder. */
export function allRecordedPages(): [name: string, folder: string][] {
  return ["pages", "more-pages"].flatMap((folder) =>
    recordedPageNames(folder).map((name): [string, string] => [name, folder]),
  );
}

export function articleTextOf(html: string): ArticleText {
  const text = readFetchedText(Buffer.from(html), RECORDED_SITE);
  if (!text) throw new Error("That HTML is not an article.");
  return text;
}
