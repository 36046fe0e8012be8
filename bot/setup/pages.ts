import { homedir } from "node:os";
import { basename } from "node:path";
import { ServiceError } from "../../core/service-error.ts";
import { InputError } from "../settings.ts";
import { checkWiki } from "../wiring/wikis.ts";
import { prepareSnapshot } from "./add-snapshot.ts";
import type { Values } from "./env-store.ts";
import { agree, ask, askChecked, dropTypedKeys, say } from "./prompts.ts";
import { type Step, settingsOf, turnOff, unset } from "./step.ts";

const ON_DISK = ["WIKI_PACK", "WIKI_SNAPSHOT"];
const LIVE = ["WIKI_CONTACT", "WIKI_URL"];

export const PAGES: Step = {
  name: "Pages",
  question: "Where should pages come from?",
  current(values) {
    if (values.WIKI_PACK) return `the pack in ${values.WIKI_PACK}`;
    const files = values.WIKI_SNAPSHOT?.split(",").map((path) => basename(path));
    if (files) return files.join(", ");
    if (!LIVE.some((name) => values[name])) return "the practice wiki";
    return `${liveName(values)} (${values.WIKI_LANG ?? "en"})`;
  },
  choices: (values) => [
    { label: liveName(values), hint: "needs only your email address", run: askLive },
    {
      label: "A snapshot of the top 50,000 English articles",
      hint: "a few GB; adds par and levels",
      run: (values) => getSnapshot(values, "wikipedia_en_top"),
    },
    { label: "Another snapshot", hint: "by name, address or file", run: askSnapshot },
    ...turnOff(values, "The practice wiki", [...ON_DISK, ...LIVE]),
  ],
};

function liveName({ WIKI_URL }: Values): string {
  const host = WIKI_URL && URL.parse(WIKI_URL.replaceAll("{lang}.", ""))?.host;
  return `${host || "Wikipedia"}, live`;
}

async function askLive(values: Values): Promise<Values | undefined> {
  const language = await askChecked({
    message: "Its language, as a code or a name",
    initialValue: values.WIKI_LANG ?? "en",
    async check(WIKI_LANG) {
      settingsOf(values, [], { WIKI_LANG });
      return [];
    },
  });
  if (language === undefined) return undefined;
  const { WIKI_LANG } = settingsOf(values, [], { WIKI_LANG: language });
  say("note", "Wikimedia asks who is calling. Your answer goes with each request to the wiki.");
  const WIKI_CONTACT = await askChecked({
    message: "Your email address or website",
    initialValue: values.WIKI_CONTACT,
    async check(WIKI_CONTACT) {
      const settings = settingsOf(values, ["WIKI_URL"], { WIKI_LANG, WIKI_CONTACT });
      say("note", "Asking for a page…");
      return [await checkWiki(settings)];
    },
  });
  return WIKI_CONTACT ? { ...unset(ON_DISK), WIKI_LANG, WIKI_CONTACT } : undefined;
}

async function askSnapshot(values: Values): Promise<Values | undefined> {
  say("note", "Give a name from Kiwix, such as wikipedia_de_all, or a .zim file or its address.");
  for (;;) {
    const source = await ask({ message: "The snapshot" });
    if (source === undefined) return undefined;
    const changes = await getSnapshot(values, source.replace(/^~(?=\/)/, homedir()));
    if (changes) return changes;
  }
}

async function getSnapshot(values: Values, source: string): Promise<Values | undefined> {
  const names = ["KIWIX_CATALOG_URL", "DATA_DIR", "WIKI_SNAPSHOT", "WIKI_LANG"];
  try {
    const changes = await prepareSnapshot(settingsOf(values, names, {}), source, {
      tell: (line) => say("note", line),
      mayDownload: () => agree("Download it? If you stop, it goes on from there next time.", true),
    });
    return changes && { WIKI_PACK: undefined, ...changes };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ServiceError)) throw error;
    say("failed", error.message);
    return undefined;
  } finally {
    await dropTypedKeys();
  }
}
