import { label } from "../../reading/content.ts";
import { durationText } from "../../words/quantities.ts";
import { english, type Text } from "../../words/text.ts";
import type { Unread } from "./hunt.ts";
import { OBSTACLE_WORDS as WORDS } from "./words.ts";

/** Why a page could not be read, as a sentence about `page`. `site` names its wiki. */
export function obstacleText(
  page: Text,
  { obstacle, values }: Pick<Unread, "obstacle" | "values">,
  site?: Text,
): Text {
  const { httpStatus: status, mediaType, host, errorCode, wiki, limit } = values ?? {};
  switch (obstacle) {
    case "not-text":
      return mediaType
        ? WORDS.notText({ page, mediaType: label(mediaType) })
        : WORDS.noMediaType({ page });
    case "needs-javascript":
      return WORDS.needsJavaScript({ page });
    case "refused":
      return status ? WORDS.refusedWith({ page, status }) : WORDS.refused({ page });
    case "robots":
      return status ? WORDS.robotsFailing({ page, status }) : WORDS.robots({ page });
    case "off-site":
      return host ? WORDS.offSite({ page, host: label(host) }) : WORDS.offTheWeb({ page });
    case "not-public":
      return WORDS.notPublic({ page });
    case "too-large":
      return limit
        ? WORDS.tooLarge({ page, megabytes: limit / 1e6 })
        : WORDS.tooMuchMarkup({ page });
    case "too-slow":
      return limit
        ? WORDS.slowerThan({ page, time: durationText(limit) })
        : WORDS.tooSlow({ page });
    case "too-many-redirects":
      return limit ? WORDS.moreRedirectsThan({ page, limit }) : WORDS.tooManyRedirects({ page });
    case "missing":
      if (wiki) return WORDS.noText({ page, wiki: site ?? wiki });
      return status ? WORDS.missingWith({ page, status }) : WORDS.missing({ page });
    case "unreachable":
      if (status) return WORDS.failing({ page, status });
      return errorCode ? WORDS.unreachableWith({ page, errorCode }) : WORDS.unreachable({ page });
    case "already-read":
      return WORDS.alreadyRead({ page });
  }
}

/** The same in English, with no page and no full stop: "is not text (application/pdf)". */
export function obstacleReason(unread: Pick<Unread, "obstacle" | "values">): string {
  return english(obstacleText("", unread)).trim().replace(/\.$/, "");
}
