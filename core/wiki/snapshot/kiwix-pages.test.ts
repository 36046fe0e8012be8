import { expect, test } from "vitest";
import { kiwixPages } from "./kiwix-pages.ts";

test.each([
  ["./Who_Framed_Roger_Rabbit?#Plot", "Who Framed Roger Rabbit?"],
  ["./What?_(film)#Who's_who?", "What? (film)"],
  ["./Who%3F#Cast", "Who?"],
  ["./&quot;Heroes&quot;#Side_one", '"Heroes"'],
  ["./100%_Pure#Use", "100% Pure"],
])("a redirect to the section %s is followed", (address, redirect) => {
  const html = `<html><head><meta http-equiv="refresh" content="0;URL='${address}'" /></head></html>`;
  const zim = { namespace: "C", mainEntry: 0, entries: 0, content: () => Buffer.from(html) };
  expect(kiwixPages(zim).read({ path: "Alias" })).toEqual({ redirect });
});
