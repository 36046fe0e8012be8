import fc from "fast-check";
import { expect, test } from "vitest";
import { routeMap } from "./route-map.ts";

/** Each letter is a page, and Z is the target. A stop is its page, its track and its routes. */
test.each([
  ["equal routes run as one", ["ABZ", "ABZ"], "A0:01 B0:01 Z0:01"],
  ["routes part and meet", ["ABDZ", "ACDZ"], "A0:01 C1:1 B0:0 D0:01 Z0:01"],
  ["routes advance side by side", ["ABCZ", "ADEZ"], "A0:01 D1:1 B0:0 E1:1 C0:0 Z0:01"],
  ["a page that is come back to has a second stop", ["ABAZ"], "A0:0 B0:0 A0:0 Z0:0"],
  ["pages in opposite orders meet once", ["ABCZ", "ACBZ"], "A0:01 B0:0 C0:01 B1:1 Z0:01"],
  ["the target is last, reached or not", ["ABCD", "AZ"], "A0:01 B0:0 C0:0 D0:0 Z1:1"],
  ["nobody arrives", ["AB"], "A0:0 B0:0 Z0:"],
])("%s", (_, routes, expected) => {
  const { stops } = routeMap(
    routes.map((route) => [...route]),
    "Z",
  );
  const drawn = stops.map(({ title, track, routes }) => `${title}${track}:${routes.join("")}`);
  expect(drawn.join(" ")).toBe(expected);
});

test("every line runs down through its own pages, and never through another's stop", () => {
  const route = fc
    .tuple(fc.array(fc.constantFrom(..."ABCDEF"), { minLength: 1, maxLength: 12 }), fc.boolean())
    .map(([pages, arrives]) => ["A", ...pages, ...(arrives ? ["Z"] : [])]);
  fc.assert(
    fc.property(fc.array(route, { minLength: 1, maxLength: 6 }), (routes) => {
      const { stops, lines } = routeMap(routes, "Z");
      expect(lines.map((legs) => ["A", ...legs.map(({ to }) => stops[to]?.title)])).toEqual(routes);
      for (const { from, to, track } of lines.flat()) {
        expect(to).toBeGreaterThan(from);
        expect(stops.slice(from + 1, to).map((stop) => stop.track)).not.toContain(track);
      }
    }),
  );
});
