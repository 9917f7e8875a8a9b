const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

/** The ways in which editors and shells save a text, besides plain UTF-8. */
export const savedForms: [name: string, save: (text: string) => Buffer][] = [
  ["UTF-8 with a BOM", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16LE", utf16],
  ["UTF-16BE", (text) => utf16(text).swap16()],
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
];
