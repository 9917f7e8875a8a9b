/** A way to save a file that only some CLIs read. Comments and trailing commas are those in JSON. */
export type SettingsVariant = "BOM" | "UTF-16LE" | "comments" | "trailing commas";

/** A file of settings that a CLI loads. Its name tells its format, and it may be missing or empty. */
export interface SettingsFile {
  path: string;
  /** What the CLI reads besides the format's own standard in plain UTF-8. */
  takes?: readonly SettingsVariant[];
  /** The text that the CLI parses, if it first fills in placeholders. */
  fill?(text: string): string;
}
