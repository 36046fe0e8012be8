import { catalogue } from "../words/catalogue.ts";

/** `name` is a model's name. `key`, `url` and `model` are the names of settings, such as CHAT_MODEL. */
export const FAULT_WORDS = catalogue("model-fault", {
  "timed-out": "{name} did not answer in time. Try again later.",
  unreachable: "{name} could not be reached. Check the network and {url}.",
  garbled: "{name} sent an answer that made no sense. If this lasts, check {url}.",
  "rate-limited": "{name} is getting too many requests (HTTP {status}). Try again later.",
  outage: "{name} is out of service (HTTP {status}). Try again later.",
  declined: "{name} declined to answer. Try another course.",
  "too-many-options": "The question was too big for {name}. Lower JEV_MAX_OPTIONS.",
  "too-long":
    "The question was too big for the context of {name}. Give it a longer context (OLLAMA_CONTEXT_LENGTH in Ollama; -c, or -np 1, in llama.cpp), or change {model}.",
  "cut-off":
    "The answer of {name} was cut off at its context or output limit. Raise the limit on its server, turn its thinking off, or change {model}.",
  "only-thinking":
    "{name} sent its thinking and no answer. Its server may have put the answer in the reasoning field: check the server’s reasoning parser, or change {model}.",
  "bad-key": "The key for {name} was refused. Check {key}.",
  "budget-spent": "The budget for {name} is used up. Raise it in the account behind {key}.",
  "no-credit": "There is no credit left for {name}. Add credit to the account behind {key}.",
  "no-card": "{name} needs a card on file. Add one to the account behind {key}.",
  "wrong-tier":
    "This account’s tier may not use {name}. Upgrade the account behind {key}, or change {model}.",
  forbidden: "The service behind {name} forbade the request (HTTP {status}).",
  "not-found": "{name} was not found. Check {model} and {url}.",
  "bad-request": "{name} refused the request (HTTP {status}). Check {model}.",
  overspent: "{name} was stopped, because too little of the day’s model budget is left.",
  badJevRequest: "{name} refused the request (HTTP {status}). Check {model} and JEV_MAX_OPTIONS.",
  reason: "The service said: “{reason}”",
});

export const COST_WORDS = catalogue("cost", {
  /** Stands in place of a sum of money, when a model's service gave no price. */
  unpriced: "unpriced",
});
