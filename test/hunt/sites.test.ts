// Scout on small sites of awkward kinds. In sites/, ORIGIN stands for the server's address.
import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createFetcher } from "../../core/crawl/fetcher.ts";
import { outcome } from "../../core/games/hunt/progress.ts";
import { behindCookie, startSite, status } from "../stand-ins/site.ts";
import { scoutHunts } from "./scout-hunts.ts";

const folder = new URL("sites/", import.meta.url);
const read = (file) => readFileSync(new URL(file, folder));
const cases = readdirSync(folder)
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => JSON.parse(String(read(file))).map((each) => ({ file, ...each })));

const moved = {
  file: "llms.txt",
  name: "beside where the start leads",
  question: "When does the ferry leave?",
  want: "07:40",
  routes: {
    "/": { body: '<meta http-equiv="refresh" content="0; url=/v2/">' },
    "/v2/": { body: "<p>Welcome to our small harbour town." },
    "/v2/llms.txt": { type: "text/plain", body: "- [Ferry](ferry.md)" },
    "/v2/ferry.md": { type: "text/markdown", body: "The ferry leaves at 07:40." },
  },
};
const worded = (name, question, text) => {
  const routes = { "/": { body: `<p>Welcome<p>${text}` } };
  return { file: "words", name, question, want: "07:40", routes };
};

test.each([
  ...cases,
  moved,
  worded("Thai", "เรือออกกี่โมง", "เรือออกเวลา 07:40 ทุกเช้า"),
  worded("Chinese", "渡船什么时候出发？", "渡船每天07:40出发。"),
  worded("Korean", "여객선 출발 시간", "여객선의 출발 시간은 07:40입니다."),
  worded("Russian endings", "Отправление парома", "Паром: время отправления 07:40."),
])("$file: $name", async ({ question, routes, start = "/", want }) => {
  const site = await startSite();
  const fetcher = createFetcher({ allowLocal: true });
  onTestFinished(() => Promise.all([site.close(), fetcher.close()]));
  for (const [path, { body, file, type = "text/html", cookie }] of Object.entries(routes)) {
    const bytes = file ? read(file) : body.replaceAll("ORIGIN", site.origin);
    const served = status(200, { "content-type": type }, bytes);
    site.pages[path] = cookie ? behindCookie(cookie, served) : served;
  }
  const wiki = { lang: "en", source: { kind: "pack", name: "no wiki" } };
  const { readings } = await scoutHunts({ question, site: site.origin + start }, wiki, fetcher);
  expect(outcome(readings).answer?.span).toContain(want);
});
