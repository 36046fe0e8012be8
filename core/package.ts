import { createRequire } from "node:module";

/** Required and not imported, since the compiler would copy an imported package.json into dist/. */
export const PACKAGE: {
  readonly name: string;
  readonly version: string;
  readonly description: string;
} = createRequire(import.meta.url)("#package.json");

/** The contact is the operator's own, never this project's. */
export function userAgent(contact: string | undefined): string {
  return `${PACKAGE.name}/${PACKAGE.version}${contact ? ` (${contact})` : ""}`;
}
