/** A file's text. Adapters import the code that runs inside their CLI this way. */
declare module "*?raw" {
  const text: string;
  export default text;
}
