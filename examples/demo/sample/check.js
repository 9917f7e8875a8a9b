import { total } from "./cart.js";

const sum = total([
  { price: 3, quantity: 2 },
  { price: 5, quantity: 1 },
]);
console.log(sum === 11 ? "ok: the total is 11" : `not ok: the total is ${sum}, expected 11`);
process.exitCode = sum === 11 ? 0 : 1;
