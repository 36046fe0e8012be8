import { skipToMonthsEnd } from "../../support/season.ts";
import { DAY, type Leg } from "./visit.ts";

export const challenges: Leg = async (visit) => {
  const { ann, bob, cyd, type, press, hop, finish, wait } = visit;
  await type(ann, "challenge", { opponent: ann });
  await type(ann, "challenge", { opponent: bob });
  await finish(ann);
  await press(cyd, "join");
  await type(cyd, "history");
  await press(bob, "decline");
  await type(ann, "challenge");
  await finish(ann);
  await press(ann, "share details");
  await type(ann, "leaderboard");
  await type(ann, "history");
  await press(bob, "join");
  await finish(bob);
  await press(cyd, "join");
  await hop(cyd);
  await wait(DAY);
  await type(bob, "stats", { user: ann });
  await type(bob, "history", { user: cyd });
  await type(bob, "history", { user: bob });
};

export const season: Leg = async (visit) => {
  const { world, ann, bob, cyd, type, press, finish, wait } = visit;
  await skipToMonthsEnd(world);
  for (const period of ["week", "champions", "2999-01"]) await type(ann, "leaderboard", { period });
  await type(ann, "history");
  await type(ann, "stats");
  await type(ann, "stats", { user: cyd });
  await type(ann, "daily");
  await finish(ann);
  await press(ann, "remind");
  await type(ann, "settings", { "daily-channel": "here" });
  await type(ann, "daily");
  const result = await visit.find(ann, "share");
  await press(ann, "share share", result);
  await press(ann, "remind remind remind");
  await type(bob, "daily");
  await finish(bob);
  await wait(DAY);
  for (const period of ["last month", "last week", "champions"])
    await type(cyd, "leaderboard", { period });
  await press(cyd, "post post", await type(cyd, "leaderboard", { period: "all" }));
  await type(bob, "daily");
  await finish(bob, 1);
  await type(ann, "stats");
  await wait(DAY);
  await wait(((8 - new Date(world.now()).getUTCDay()) % 7) * DAY);
  await type(ann, "leaderboard", { period: "last week" });
  await type(ann, "history");
};
