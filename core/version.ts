import { createRequire } from "node:module";

/** Required and not imported, since the compiler would copy an imported package.json into dist/. */
export const { version: VERSION }: { version: string } = createRequire(import.meta.url)(
  "#package.json",
);
