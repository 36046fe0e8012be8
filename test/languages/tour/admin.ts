import type { Leg } from "./visit.ts";

export const settings: Leg = async ({ ann, bob, space, type, move }) => {
  await type(bob, "settings");
  await type(ann, "settings");
  for (const change of [
    { "hop-limit": "99" },
    { ban: "Cofee" },
    { ban: "@Bob" },
    { unban: "Tea" },
    { "time-zone": "IST" },
    { language: "?" },
    { language: "it" },
    { "channel-language": `<#${space.channel().id}> en` },
    { sites: "on", hosts: space.role("Jazz").mention, channels: "here" },
  ])
    await type(ann, "settings", change);
  await type(ann, "race");
  await type(bob, "cancel");
  move();
  await type(bob, "race");
};

export const moderation: Leg = async (visit) => {
  const { ann, bob, cyd, type, press, finish } = visit;
  for (const deed of ["log", "void", "restore", "export"]) await type(ann, `admin ${deed}`);
  await type(bob, "admin log");
  await type(ann, "race");
  await press(bob, "join");
  await press(ann, "go");
  for (const person of [ann, bob]) await finish(person);
  await type(ann, "admin void", { game: "Cofee" });
  await type(ann, "admin void", { user: cyd });
  for (const whose of [{ user: bob }, {}]) {
    for (const deed of ["void", "restore"]) {
      const question = await type(ann, `admin ${deed}`, whose);
      await press(ann, "confirm confirm", question);
      await visit.wait(0);
      await type(bob, "history");
    }
  }
  await type(ann, "admin export");
  await press(ann, "confirm");
  for (const deed of ["bar", "unbar"]) {
    await type(ann, `admin ${deed}`, { user: cyd });
    await press(ann, "confirm");
    await type(ann, `admin ${deed}`, { user: cyd });
    await type(cyd, "daily");
    await type(cyd, "forget");
  }
  await type(ann, "admin log");
  await type(bob, "forget");
  await press(bob, "forget");
  await type(ann, "leaderboard");
};
