import { expect, test } from "vitest";
import { obstacleReason } from "./obstacles.ts";

// Scripts read these words as `reason` in the command line's JSON.
test.each([
  ["not-text", { mediaType: "application/pdf" }, "is not text (application/pdf)"],
  ["not-text", {}, "is not text (no type)"],
  ["needs-javascript", {}, "needs JavaScript to show its text"],
  ["refused", { httpStatus: 403 }, "refused us (HTTP 403)"],
  ["robots", {}, "is off limits by the site's robots.txt"],
  ["robots", { httpStatus: 500 }, "is off limits while its robots.txt fails (HTTP 500)"],
  ["off-site", { host: "other.org" }, "redirects off the site, to other.org"],
  ["off-site", {}, "redirects to something that is not a web page"],
  ["not-public", {}, "is not a public address"],
  ["too-large", { limit: 10_000_000 }, "is larger than 10 MB"],
  ["too-large", {}, "has too much markup to read"],
  ["too-slow", { limit: 10_000 }, "took more than 10 s"],
  ["too-many-redirects", { limit: 5 }, "redirects more than 5 times"],
  ["missing", { httpStatus: 404 }, "does not exist (HTTP 404)"],
  ["missing", { wiki: "Wikipedia" }, "has no text on Wikipedia"],
  ["unreachable", { httpStatus: 503 }, "is failing (HTTP 503)"],
  ["unreachable", { errorCode: "ENOTFOUND" }, "could not be reached (ENOTFOUND)"],
  ["unreachable", {}, "could not be reached"],
  ["already-read", {}, "leads to a page that was already read"],
])("%s with %o", (obstacle, values, words) => {
  expect(obstacleReason({ obstacle, values })).toBe(words);
});
