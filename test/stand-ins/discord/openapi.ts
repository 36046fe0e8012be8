import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { haveSharedData, sharedData } from "../../support/needs.ts";

const URI = /^[a-z][a-z\d+.-]*:([\w.~:/?#[\]@!$&'()*+,;=-]|%[\da-f]{2})*$/i;

function load() {
  const spec = JSON.parse(readFileSync(sharedData("discord/openapi.json"), "utf8"));
  const ajv = new Ajv2020({
    strict: false,
    logger: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
    formats: { uri: URI },
  });
  return ajv.addSchema(spec, "discord");
}

let ajv: Ajv2020 | false | undefined;

/** Compiles an operation's schema on its first use, which takes a moment. */
export function compiled(operation: string) {
  ajv ??= haveSharedData() && load();
  if (!ajv) return undefined;
  const [method = "", path = ""] = operation.split(" ");
  const steps = [
    path,
    method.toLowerCase(),
    "requestBody",
    "content",
    "application/json",
    "schema",
  ];
  const pointer = steps.map((step) => encodeURIComponent(step.replaceAll("/", "~1"))).join("/");
  const check = ajv.getSchema(`discord#/paths/${pointer}`);
  if (!check) throw new Error(`${operation} takes no body`);
  return check;
}

/** What Discord's OpenAPI file finds wrong with a body. */
export function schemaFaults(operation: string, body: unknown): string[] {
  const check = compiled(operation);
  if (!check || check(body)) return [];
  // Each branch of a union complains. The deepest complaints come from the one that was meant.
  const depth = (error: { instancePath: string }) => error.instancePath.split("/").length;
  const errors = (check.errors ?? []).toSorted((a, b) => depth(b) - depth(a));
  const worst = errors.slice(0, 3).map((error) => `${error.instancePath} ${error.message}`);
  return [`${operation}: ${worst.join("; ")}`];
}
