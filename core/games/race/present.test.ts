import { expect, test } from "vitest";
import { OPENED, tabletop } from "../../../test/support/races.ts";
import { presentRace } from "./present.ts";

test.each([
  ["Moon", "The Moon is Earth’s satellite.", "Earth’s satellite."],
  ["Bird", "Birds are feathered.", "feathered."],
  ["Mercury (planet)", "Mercury is a planet.", "a planet."],
  ["Maize", "Maize, or corn, is a cereal.", "a cereal."],
  ["Layla", '"Layla" is a song.', "a song."],
  ["Tea", "Drink that is made from leaves", "Drink that is made from leaves"],
])("beside %s, “%s” is “%s”", (target, description, shown) => {
  const { race } = tabletop({ course: { ...OPENED.course, target, description } });
  expect(presentRace(race).course.description).toBe(shown);
});
