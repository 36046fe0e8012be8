import type { ComponentChildren } from "preact";
import { inWords, type Locale, spansOf, type Text } from "../../../../core/words/text.ts";

/** The server writes the page's one locale into its HTML. */
export const LOCALE: Locale = JSON.parse(document.documentElement.dataset.locale ?? "");

export function say(text: Text): string {
  return inWords(text, LOCALE);
}

/** A sentence whose values are elements, such as links, wherever its language puts them. */
export function sayWith<Name extends string>(
  message: (values: Record<NoInfer<Name>, Text>) => Text,
  values: Record<Name, ComponentChildren>,
): ComponentChildren {
  const elements = new Map<string, ComponentChildren>(Object.entries(values));
  // A marked value stays apart from the words round it. `fromEntries` forgets its keys' type.
  const marks = Object.fromEntries<Text>([...elements.keys()].map((text) => [text, { text }]));
  return spansOf(message(marks as Record<Name, Text>), LOCALE).map((span) =>
    typeof span === "string" ? span : elements.get(span.text),
  );
}
