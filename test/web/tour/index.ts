import * as alone from "./alone.ts";
import * as together from "./together.ts";

export { tourIn } from "./visitor.ts";

/** Each leg has a site of its own. */
export const LEGS = Object.entries({ ...alone, ...together });
