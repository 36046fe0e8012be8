import { catalogue } from "../words/catalogue.ts";

/** `racers` is a list of names to type. So are "all" and "chat:MODEL", which are not translated. */
export const RIVAL_WORDS = catalogue("rival", {
  noJev: "Jev needs AI_GATEWAY_API_KEY or TYPESAFE_AI_API_KEY to be set. Scout needs no key.",
  noChat: "The chat rival needs AI_GATEWAY_API_KEY or CHAT_BASE_URL to be set. Scout needs no key.",
  noneNamed: "Name a rival: {racers} or all.",
  tooMany: "A race takes up to {most, plural, one {# rival} other {# rivals}}. Name fewer.",
  unknown: "No rival called “{typed}”. Choose {racers} or all.",
  whichModel: "Say which model, as chat:MODEL, or set CHAT_MODEL.",
  unlisted: "“{typed}” is not among the bot’s CHAT_MODELS. Choose {racers} or all.",
  badId: "“{typed}” is not a model’s id. Give it as its server lists it.",
});
