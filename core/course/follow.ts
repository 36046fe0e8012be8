import type { Course, FrozenPage, ReadPage } from "./course.ts";

/** Why a link that a page offers turned out not to be a hop. */
type Dud = "missing" | "same-page" | "banned";

type Landing =
  | { readonly to: string; readonly page?: FrozenPage }
  | { readonly dud: Dud; readonly to?: undefined };

/** Where a link leads, for a player or a racer. The target is never fetched only to arrive. */
export async function follow(
  course: Course,
  from: FrozenPage,
  link: string,
  read: ReadPage,
): Promise<Landing> {
  if (from.toTarget.includes(link)) return { to: course.target };
  const page = await read(link);
  if (!page) return { dud: "missing" };
  if (page.title === from.title) return { dud: "same-page" };
  if (course.banned.includes(page.title)) return { dud: "banned" };
  return { to: page.title, page };
}
