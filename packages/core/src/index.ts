export { AnyAgentError } from "./errors.js";
