import type { AdminClick } from "../../../core/cards/click.ts";
import type { Runtime } from "../../../jobs/runtime.ts";
import type { Caller, Reply } from "../../command.ts";
import { Refused } from "../../refusals.ts";
import { confirmBar } from "./bar.ts";
import { confirmExport } from "./export.ts";
import { showLog } from "./log.ts";
import { pressVoid } from "./void.ts";
import { MODERATION_COMMAND_WORDS as WORDS } from "./words.ts";

/** A button under a reply to `/race-admin`. Whoever was asked may no longer be an admin. */
export async function pressAsAdmin(rt: Runtime, caller: Caller, click: AdminClick): Promise<Reply> {
  if (!(await caller.isAdmin())) throw new Refused("not-admin", WORDS.adminsOnly);
  const { deed, on, whose } = click;
  switch (deed) {
    case "void":
    case "restore":
      return pressVoid(rt, caller, { deed, id: on, player: whose }, click.do === "confirm");
    case "bar":
    case "unbar":
      return confirmBar(rt, caller, deed, on, whose);
    case "export":
      return confirmExport(rt, caller, on);
    case "log":
      return showLog(rt, caller, Number(on) || 0);
  }
}
