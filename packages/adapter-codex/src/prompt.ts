import { isRecord, type JsonSchema, words } from "@anyagent/core/adapter";

const strictKeywords = new Set(
  words(`type properties required additionalProperties items enum const anyOf title description
   minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems`),
);
// Well inside the API's limits on nesting, and on the number of properties and enum values.
const deepest = 5;
const longest = 4000;

function isStrict(schema: unknown, depth: number): boolean {
  if (!isRecord(schema) || depth > deepest) return false;
  if (!Object.keys(schema).every((keyword) => strictKeywords.has(keyword))) return false;
  const { type, anyOf, items, properties, required, additionalProperties } = schema;
  if (Array.isArray(anyOf)) return !type && anyOf.every((option) => isStrict(option, depth));
  const types = [type ?? []].flat();
  if (types.includes("array") && !isStrict(items, depth + 1)) return false;
  if (!types.includes("object")) return types.length > 0;
  if (additionalProperties !== false || !isRecord(properties) || !Array.isArray(required)) {
    return false;
  }
  const fields = Object.entries(properties);
  return (
    fields.length === required.length &&
    fields.every(([name, field]) => required.includes(name) && isStrict(field, depth + 1))
  );
}

/** Codex always asks for strict mode, which takes only closed objects with no optional field. */
export function nativeSchema({ $schema: _dialect, ...schema }: JsonSchema): JsonSchema | undefined {
  const fits = schema.type === "object" && JSON.stringify(schema).length <= longest;
  return fits && isStrict(schema, 0) ? schema : undefined;
}
