import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { have, haveSharedData, sharedData } from "../support/needs.ts";

const DOCS = {
  postgres: "/usr/share/doc/postgresql-doc-15/html",
  python: "/usr/share/doc/python3.11/html",
};

export function haveRealPages() {
  const installed = Object.values(DOCS).every((folder) => existsSync(folder));
  return have("postgresql-doc-15 and python3.11-doc", installed) && haveSharedData();
}

/** The HTML of "postgres/…", "python/…" or "pages/…", or undefined where there is none. */
export function realPage(path: string) {
  const [site, ...rest] = path.split("/");
  const file = site === "pages" ? sharedData(`${path}.html.gz`) : [DOCS[site], ...rest].join("/");
  if (!file.match(/\.html(\.gz)?$/) || !existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  return String(site === "pages" ? gunzipSync(bytes) : bytes);
}
