import type { Finding } from "../adapter.ts";
import { checkModels } from "../wiring/racers.ts";
import type { Values } from "./env-store.ts";
import { askChecked, say } from "./prompts.ts";
import { type Step, settingsOf, turnOff, unset } from "./step.ts";

const GATEWAY_KEY = "AI_GATEWAY_API_KEY";
const DIRECT_KEY = "TYPESAFE_AI_API_KEY";
/** Either of these sends Jev's questions past the gateway. */
const DIRECT = [DIRECT_KEY, "TYPESAFE_AI_BASE_URL"];

export const JEV: Step = {
  name: "Rival",
  question: "Who should people race?",
  current(values) {
    if (isDirect(values)) return values[DIRECT_KEY] ? "Jev, from TypeSafe" : "your own model";
    return values[GATEWAY_KEY] ? "Jev, through the gateway" : "Scout, which needs no key";
  },
  choices: (values) => [
    {
      label: "Jev, with a Vercel AI Gateway key",
      hint: "also turns on the chat racer",
      run: (values) => askKey(values, GATEWAY_KEY, "Your AI Gateway key"),
    },
    {
      label: "Jev, with a TypeSafe key",
      run: (values) => askKey(values, DIRECT_KEY, "Your TypeSafe key"),
    },
    ...turnOff(values, "Scout, which needs no key", [GATEWAY_KEY, ...DIRECT]),
  ],
};

function isDirect(values: Values): boolean {
  return DIRECT.some((name) => values[name]);
}

async function askKey(values: Values, name: string, message: string): Promise<Values | undefined> {
  const direct = name === DIRECT_KEY;
  const wasOtherWay = direct ? !isDirect(values) && values[GATEWAY_KEY] : isDirect(values);
  // The two services call the model by different names.
  const dropped = wasOtherWay ? unset([...DIRECT, "JEV_MODEL"]) : {};
  const url = direct ? "TYPESAFE_AI_BASE_URL" : "AI_GATEWAY_BASE_URL";
  say(
    "note",
    `The key is tried with one question, for a fraction of a cent.\nRaces may then spend $${values.TOTAL_DAILY_BUDGET_USD ?? 10} a day in all (TOTAL_DAILY_BUDGET_USD).`,
  );
  const key = await askChecked({
    message,
    secret: name,
    async check(key) {
      const names = [
        url,
        "JEV_MODEL",
        "JEV_MAX_OPTIONS",
        ...(values.CHAT_BASE_URL ? [] : ["CHAT_MODEL"]),
      ];
      const settings = settingsOf(values, names, { ...dropped, [name]: key });
      say("note", "Asking Jev…");
      return aboutKey(await checkModels(settings));
    },
  });
  return key ? { ...dropped, [name]: key } : undefined;
}

/** A key that Jev answers to is good, whatever the chat model makes of it. */
function aboutKey(findings: readonly Finding[]): Finding[] {
  const jev = findings.filter(({ service }) => service === "Jev");
  if (jev.some(({ status }) => status === "failed")) return jev;
  return findings.map((one) => (one.status === "failed" ? { ...one, status: "warning" } : one));
}
