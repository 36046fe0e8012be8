import { z } from "zod";

/** A Wikipedia's language code. It goes into a host name, so nothing else may pass. */
export const Language = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^([a-z]{2,3}(-[a-z]{1,9}){0,2}|simple)$/, "a language code, such as en or de");
